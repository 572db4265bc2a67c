from functools import partial
from typing import NamedTuple

from domain.refusal import KnownError, Refusal
from projections.language import Language
from projections.rulebook import rule as rule_of
from replays.errors import Unreadable
from replays.scoresheet.phrase import Phrase, _, joined, settled


class Source(NamedTuple):
    """A line of the sheet, from 1, as it was typed."""

    number: int
    text: str


START = Source(1, "")


class SheetError(KnownError):
    """Where the sheet goes wrong, why, and what would most likely mend it."""

    def __init__(self, source: Source, cause: Phrase, fix: Phrase, rule: str | None = None) -> None:
        self.cause, self.fix = settled(cause), settled(fix)
        Exception.__init__(self, source, self.cause, self.fix, rule)
        self.line = source.number
        self.text = source.text.strip()
        self.rule = rule
        # The reader sets the sheet's own, for callers that know no other.
        self.language: Language = "en"
        parts = [_("Line {number} of the scoresheet:", number=self.line), self.cause]
        if rule:
            parts.append(_("See rule {id}, “{title}”.", id=rule, title=partial(_title_of, rule)))
        self.phrase = joined([*parts, self.fix])

    def __str__(self) -> str:
        return self.say(self.language)


def _title_of(rule: str, language: Language) -> str:
    return rule_of(rule, language).title


class UnreadableSheet(SheetError, Unreadable):
    """Not in the notation, or open to two readings."""

    line: int


class IllegalSheet(SheetError, Refusal):
    """Read, but against the rules."""

    code = "illegal"

    @property
    def message(self) -> str:  # type: ignore[override]
        return str(self)
