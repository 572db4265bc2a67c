"""Messages that are made before their reader's language is known."""

from collections.abc import Callable, Iterable

from projections.language import LANGUAGES, Language, translator

Phrase = Callable[[Language], str]


def _(message: str, /, **values: object) -> Phrase:
    """A value may be a Phrase itself."""

    def say(language: Language) -> str:
        said = {name: _said(value, language) for name, value in values.items()}
        return translator(language, __name__)(message, **said)

    return say


def joined(parts: Iterable[object], separator: str = " ") -> Phrase:
    kept = list(parts)
    return lambda language: separator.join(_said(part, language) for part in kept)


def settled(phrase: Phrase) -> Phrase:
    """The same words in a form that pickles, so that an error can leave a worker process."""
    return {language: phrase(language) for language in LANGUAGES}.__getitem__


def _said(value: object, language: Language) -> str:
    return str(value(language) if callable(value) else value)
