"""Makes messages before their reader's language is known. They pickle, so they can leave a worker process."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from domain.messages import Language, Phrase, said
from projections.language import LANGUAGES, translator


@dataclass(frozen=True)
class Phrases:
    """`_ = Phrases(__name__)` is used like a translator, but gives a Phrase. A value may be one too."""

    module: str

    def __call__(self, message: str, /, **values: object) -> Phrase:
        return partial(self._say, message, values)

    def _say(self, message: str, values: Mapping[str, object], language: Language) -> str:
        words = {name: said(value, language) for name, value in values.items()}
        return translator(language, self.module)(message, **words)


def joined(parts: Iterable[object], separator: str = " ") -> Phrase:
    return partial(_join, tuple(parts), separator)


def settled(phrase: Phrase) -> Phrase:
    """The words of any function of the language, worked out at once."""
    return {language: phrase(language) for language in LANGUAGES}.__getitem__


def _join(parts: Iterable[object], separator: str, language: Language) -> str:
    return separator.join(said(part, language) for part in parts)
