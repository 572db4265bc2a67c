"""Splits pasted text or a CSV file into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster.cells import Row, tidy_rows
from server.tournaments.roster.headers import header_roles

_ = Phrases(__name__)

# The likeliest first: a comma is also found inside names.
DELIMITERS = ("\t", ";", "|", ",")
LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x0b\x0c]")
DECLARED = re.compile(r'"?sep=(.)"?\W*', re.IGNORECASE)
ALIGNING_SPACES = re.compile(" {2,}")
SAMPLE_LINES = 60
SAMPLE_WIDTH = 2000


def rows_of_text(text: str) -> list[Row]:
    lines = LINE_END.split(text)
    if declared := DECLARED.fullmatch(lines[0]):
        return tidy_rows(_split(["", *lines[1:]], declared[1]))
    sample = _sample(lines)
    if _is_aligned_by_spaces(sample):
        return tidy_rows(enumerate((ALIGNING_SPACES.split(line.strip()) for line in lines), 1))
    return tidy_rows(_split(lines, max(DELIMITERS, key=lambda each: _fit(sample, each))))


def _sample(lines: Sequence[str]) -> list[str]:
    return [line[:SAMPLE_WIDTH] for line in lines if line.strip()][:SAMPLE_LINES]


def _is_aligned_by_spaces(sample: Sequence[str]) -> bool:
    plain = [line for line in sample if not any(each in line for each in DELIMITERS)]
    return any(len(header_roles(ALIGNING_SPACES.split(line))) > 1 for line in plain)


def _fit(sample: Sequence[str], delimiter: str) -> tuple[int, bool, int]:
    """The right delimiter uncovers a header, or else cuts most lines into equally many cells."""
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in sample]
    # A comma that only the header has, as in "Surname, name", divides nothing.
    divided = delimiter != "," or sum(len(row) > 1 for row in rows) > 1 or len(rows) == 1
    known_titles = max((len(header_roles(row)) for row in rows if divided or len(row) == 1), default=0)
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    # Under a lone title such as "Name", the comma of "Smith, Ann" is part of the name.
    single_column = any(len(row) == 1 and header_roles(row) for row in rows)
    if single_column and known_titles == 1 and delimiter == ",":
        alike = 0
    most = alike * 2 > len(rows)
    return known_titles, most, 0 if most or not divided else alike


def _split(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if _swallowed_rows(lines[number - 1 : reader.line_num], cells, delimiter):
                raise Unreadable(
                    _(
                        "Row {row} opens a quotation mark that is not closed. Remove it, or close it.",
                        row=number,
                    )
                )
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise Unreadable(_("Row {row} is too long for a list of names.", row=number)) from None


def _swallowed_rows(source: Sequence[str], cells: Sequence[str], delimiter: str) -> bool:
    """A cell may hold line breaks, but a stray quotation mark takes whole rows into one cell."""
    if not any("\n" in cell for cell in cells):
        return False
    closed = re.search(f'"[ ]*({re.escape(delimiter)}|$)', source[-1])
    return len(source) == 1 or not closed or "".join(source).count('"') % 2 == 1
