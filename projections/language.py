"""English and Russian text, from gettext catalogues that are read as they are written.

An area of the product keeps its Russian beside its code, in `<feature>/ru.po` or `<module>.ru.po`.
Its own catalogue is asked first, so "Round" may be a game's round here and a tournament's there.
"""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from domain.messages import N_ as N_
from domain.messages import Language as Language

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

    @cached_property
    def translations(self) -> Translations:
        return _compiled(self.catalogue) if self.catalogue else Translations()

    def gettext(self, message: str, /, **values: object) -> str:
        # gettext answers the empty message with the catalogue's header.
        return message and fill(self.translations.gettext(message), values)

    __call__ = gettext

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return fill(str(self.translations.pgettext(context, message)), values)

    def ngettext(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        # gettext counts in natural numbers. A fraction reads like two: 1.5 points, 1,5 очка.
        count = 2 if n % 1 else abs(int(n))
        return fill(self.translations.ngettext(singular, plural, count), {"n": n, **values})


@dataclass(frozen=True)
class _AreaTranslator(Translator):
    """Shares the compiled catalogues with the other areas. A later one in `areas` wins."""

    areas: tuple[str, ...]

    @cached_property
    def translations(self) -> Translations:
        merged = _compiled({})
        for area in self.areas:
            merged.merge(_compiled_area(area))
        return merged


@cache
def translator(language: Language, module: str = "") -> Translator:
    """Translates for the code in `module`, which is usually `__name__`."""
    if language != "ru":
        return Translator(language, {})
    areas = sorted(catalogues(), key=lambda area: (belongs_to(module, area), area))
    merged = {key: forms for area in areas for key, forms in catalogues()[area].items()}
    return _AreaTranslator(language, merged, tuple(areas))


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


@cache
def _compiled_area(area: str) -> Translations:
    return _compiled(catalogues()[area])


def _compiled(catalogue: Catalogue) -> Translations:
    """Compiles in memory, so that there is no build step. Babel supplies Russian's plural rule."""
    catalog = Catalog(locale="ru")
    for key, forms in catalogue.items():
        if len(forms) == len(RUSSIAN_PLURAL_FORMS):
            catalog.add((key, key), forms)
        else:
            catalog.add(key, forms[0])
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    compiled.seek(0)
    return Translations(compiled)
