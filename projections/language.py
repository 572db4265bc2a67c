"""English and Russian text, from gettext catalogues that are read as they are written.

An area of the product keeps its Russian beside its code, in `<feature>/ru.po` or `<module>.ru.po`.
Its own catalogue is asked first, so "Round" may be a game's round here and a tournament's there.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.messages.pofile import read_po

from domain.messages import N_ as N_

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")

ROOT = Path(__file__).parents[1]
PACKAGES = ("domain", "projections", "replays", "server")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
RUSSIAN_PLURAL_FORMS = ("one", "few", "many")

# A message's key gives its translation, or its three plural forms.
Catalogue = Mapping[str, tuple[str, ...]]


def message_key(message: str, context: str | None = None) -> str:
    return f"{context}\x04{message}" if context else message


def fill(text: str, values: Mapping[str, object]) -> str:
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


@dataclass(frozen=True)
class Translator:
    language: Language
    catalogue: Catalogue

    def gettext(self, message: str, /, **values: object) -> str:
        return fill(self.catalogue.get(message, (message,))[0], values)

    __call__ = gettext

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return fill(self.catalogue.get(message_key(message, context), (message,))[0], values)

    def ngettext(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        forms = self.catalogue.get(singular, ())
        if len(forms) == len(RUSSIAN_PLURAL_FORMS):
            text = forms[_russian_plural_form(n)]
        else:
            text = singular if n == 1 else plural
        return fill(text, {"n": n, **values})


@cache
def translator(language: Language, module: str = "") -> Translator:
    """Translates for the code in `module`, which is usually `__name__`."""
    merged: dict[str, tuple[str, ...]] = {}
    if language == "ru":
        for area in sorted(catalogues(), key=lambda area: (belongs_to(module, area), area)):
            merged.update(catalogues()[area])
    return Translator(language, merged)


def belongs_to(module: str, area: str) -> bool:
    return f"{module}.".startswith(f"{area}.")


@cache
def catalogues() -> dict[str, Catalogue]:
    """Every Russian catalogue, by the dotted name of its area."""
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*ru.po"))
    return {_area_of(path): _read_catalogue(path) for path in paths}


def _area_of(path: Path) -> str:
    return ".".join(path.relative_to(ROOT).parts).removesuffix(".ru.po")


def _read_catalogue(path: Path) -> Catalogue:
    with path.open(encoding="utf-8") as file:
        messages = read_po(file, locale="ru", abort_invalid=True)
    catalogue = {}
    for message in messages:
        singular = message.id if isinstance(message.id, str) else message.id[0]
        forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        if singular and forms and all(forms):
            catalogue[message_key(singular, message.context)] = forms
    return catalogue


@lru_cache(256)
def _russian_plural_form(n: int) -> int:
    category = Locale("ru").plural_form(n)
    # "other" is for fractions, which read like "few": 1,5 очка.
    return RUSSIAN_PLURAL_FORMS.index("few" if category == "other" else category)
