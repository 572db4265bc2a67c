"""Scoresheets: a game as short text, typed at a cardboard table. docs/scoresheets.md has the notation."""

from domain.limits import MAX_SHEET_BYTES
from replays.scoresheet.errors import IllegalSheet, SheetError, UnreadableSheet
from replays.scoresheet.reader import read_scoresheet
from replays.scoresheet.writer import write_scoresheet

__all__ = [
    "MAX_SHEET_BYTES",
    "IllegalSheet",
    "SheetError",
    "UnreadableSheet",
    "read_scoresheet",
    "write_scoresheet",
]
