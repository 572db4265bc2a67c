from typing import NamedTuple

from domain.refusal import Refusal
from projections.language import Language
from projections.rulebook import rule as rule_of
from replays.errors import Unreadable
from replays.scoresheet.phrase import Phrase, _, joined, settled


class Source(NamedTuple):
    """A line of the sheet, from 1, as it was typed."""

    number: int
    text: str


START = Source(1, "")


class SheetError(Exception):
    """Where the sheet goes wrong, why, and what would most likely mend it."""

    def __init__(self, source: Source, cause: Phrase, fix: Phrase, rule: str | None = None) -> None:
        self.cause, self.fix = settled(cause), settled(fix)
        Exception.__init__(self, source, self.cause, self.fix, rule)
        self.line = source.number
        self.text = source.text.strip()
        self.rule = rule
        # The reader sets the sheet's own, for callers that know no other.
        self.language: Language = "en"

    def say(self, language: Language) -> str:
        parts = [_("Line {number} of the scoresheet:", number=self.line), self.cause]
        if self.rule:
            parts.append(
                _("See rule {id}, “{title}”.", id=self.rule, title=rule_of(self.rule, language).title)
            )
        return joined([*parts, self.fix])(language)

    def __str__(self) -> str:
        return self.say(self.language)


class UnreadableSheet(SheetError, Unreadable):
    """Not in the notation, or open to two readings."""


class IllegalSheet(SheetError, Refusal):
    """Read, but against the rules."""

    code = "illegal"

    @property
    def message(self) -> str:  # type: ignore[override]
        return str(self)
