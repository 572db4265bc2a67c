"""Rows of tidy text, whatever kind of file they came from."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from domain.limits import MAX_ROSTER_CELLS, MAX_ROSTER_COLUMNS, MAX_ROSTER_ROWS
from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster.looks import most

_ = Phrases(__name__)

# ="5А" and '5А are how exports keep a spreadsheet from changing a value.
KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(.*)'|'([-+=@\d].*)""")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
ENTITY = re.compile(r"&(?:nbsp|quot|amp|apos|laquo|raquo|#39);")
ZERO_WIDTH_JOINER = "\u200d"
PLACEHOLDERS = {"-", "–", "—", "n/a", "na", "null", "none", "nan", "н/д", "нет", "#n/a", "#н/д", "\\n"}


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


def values_in(rows: Iterable[Row], index: int) -> list[str]:
    return [value for row in rows if (value := row.cell(index))]


def mostly(rows: Iterable[Row], index: int, test: Callable[[str], object]) -> bool:
    return most(values_in(rows, index), test)


def too_big() -> Unreadable:
    return Unreadable(
        _(
            "The table is too big: the limit is {rows} rows, {columns} columns and {cells} cells. "
            "Copy the names alone into a new file.",
            rows=MAX_ROSTER_ROWS,
            columns=MAX_ROSTER_COLUMNS,
            cells=MAX_ROSTER_CELLS,
        )
    )


def tidy_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Leaves out the rows that hold no letter or digit."""
    rows: list[Row] = []
    count = 0
    for number, cells in numbered:
        if not any(char.isalnum() or char in "?\ufffd" for char in "".join(cells)):
            continue
        count += sum(map(bool, cells))
        if len(rows) >= MAX_ROSTER_ROWS or count > MAX_ROSTER_CELLS or any(cells[MAX_ROSTER_COLUMNS:]):
            raise too_big()
        rows.append(Row(number, tuple(map(tidy, cells[:MAX_ROSTER_COLUMNS]))))
    return rows


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = _unscrambled(cell)
    if not cell.isprintable():
        cell = "".join(filter(_is_kept, TERMINAL_COLOUR.sub("", cell)))
    cell = ENTITY.sub(lambda found: html.unescape(found[0]), cell)
    cell = " ".join(unicodedata.normalize("NFC", cell).split())
    if kept := KEPT_AS_TEXT.fullmatch(cell):
        cell = "".join(kept.groups("")).strip()
    return "" if cell.lower() in PLACEHOLDERS and not cell.istitle() else cell


def _unscrambled(cell: str) -> str:
    """Undoes the "РРІР°РЅ" that Excel makes of UTF-8 when it takes it for a Windows code page."""
    # Imported late, so that the server's start does not wait for it.
    import ftfy

    return ftfy.fix_encoding(cell)


def _is_kept(char: str) -> bool:
    return char.isspace() or char == ZERO_WIDTH_JOINER or unicodedata.category(char)[0] != "C"
