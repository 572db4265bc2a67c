"""Text for people to read. `projections.language` translates it."""

from collections.abc import Callable
from typing import Literal

Language = Literal["en", "ru"]
# A message with its values, which waits for its reader's language. `projections.phrases` makes them.
Phrase = Callable[[Language], str]


def N_(message: str) -> str:
    """Marks a message in a table, so that it gets into the catalogues."""
    return message


def said(value: object, language: Language) -> str:
    """A phrase in that language, and anything else as it is."""
    return str(value(language) if callable(value) else value)
