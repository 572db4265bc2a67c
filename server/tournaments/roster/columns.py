"""Finds the table in a sheet, and what each of its columns holds."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from xlsxwriter.utility import xl_col_to_name

from projections.language import N_
from server.tournaments.roster import looks
from server.tournaments.roster.cells import Row
from server.tournaments.roster.headers import NAME_ROLES, Role, header_roles, title_meaning
from server.tournaments.roster.notes import Notes

ROWS_ABOVE_HEADER = 30
CLASS_LETTER_TITLES = ("литера", "литер", "буква")


class Column(Struct, frozen=True):
    letter: str
    # The header's words, or else the column's first value.
    title: str
    role: Role


class Table(NamedTuple):
    columns: list[Column]
    header: Row | None
    rows: list[Row]


def header_position(rows: Sequence[Row]) -> int | None:
    """The row that titles most columns: a lone "Players" above it is only a heading."""
    counts = [len(header_roles(row.cells)) for row in rows[:ROWS_ABOVE_HEADER]]
    counts = [
        0 if count == 1 and _is_among_names(rows, index) else count for index, count in enumerate(counts)
    ]
    return counts.index(max(counts)) if any(counts) else None


def _is_among_names(rows: Sequence[Row], index: int) -> bool:
    """Under "Smith, Ann", the row "Child, Lee" is a pupil, whatever the word could title."""
    row, above = rows[index], rows[index - 1]
    if index == 0 or len(row.filled) < 2 or len(row.filled) != len(above.filled):
        return False
    return looks.is_name(above.text) and not looks.is_remark(above.text) and not header_roles(above.cells)


def find_table(rows: list[Row], chosen: Sequence[Role], notes: Notes) -> Table:
    header, body = _header_and_body(rows, notes)
    if header is None:
        body = _as_column(body, notes)
    width = max(len(row.cells) for row in [*body, header or body[0]])
    roles = dict(enumerate(chosen)) or _titled_roles(header or Row(0, ()))
    guessed = not chosen and not any(role in NAME_ROLES for role in roles.values())
    if guessed:
        _guess_roles(roles, [row for row in body if not looks.class_in(row.text)], width)
    columns = [
        Column(xl_col_to_name(index), _title(header, body, index), roles.get(index, "unused"))
        for index in range(width)
    ]
    if not chosen:
        _note_doubts(columns, body, not guessed, notes)
    return Table(columns, header, body)


def _titled_roles(header: Row) -> dict[int, Role]:
    found = header_roles(header.cells)
    roles = {index: role for role, index in found.items()}
    if "group" in found and header.cell(found["group"] + 1).lower() in CLASS_LETTER_TITLES:
        roles[found["group"] + 1] = "group"
    return roles


def _header_and_body(rows: list[Row], notes: Notes) -> tuple[Row | None, list[Row]]:
    position = header_position(rows)
    if position is None:
        return None, rows
    header, above, body = rows[position], rows[:position], rows[position + 1 :]
    # A header two rows deep has "Name" over "Surname" and "First name", and "Class" beside it.
    if above and len(above[-1].filled) > 1 and header_roles(above[-1].cells):
        header = _stacked(above.pop(), header)
    elif body and header_roles(body[0].cells):
        header = _stacked(header, body.pop(0))
    if above:
        message = N_("Above the header, and not read: “{text}” (rows: {rows}).")
        notes.add("above_header", message, [row.number for row in above], text=above[0].text)
    headings = [row for row in above if looks.class_in(row.text)]
    return header, headings + body


def _stacked(upper: Row, lower: Row) -> Row:
    pairs = zip_longest(upper.cells, lower.cells, fillvalue="")
    return Row(lower.number, tuple(below or over for over, below in pairs))


def _as_column(rows: list[Row], notes: Notes) -> list[Row]:
    if not _is_run_of_names(rows):
        return rows
    notes.add("names_in_line", N_("Several names on one line were read as several players."))
    return [Row(row.number, (name,)) for row in rows for name in row.filled]


def _is_run_of_names(rows: list[Row]) -> bool:
    """Names typed with commas between them, as opposed to one name in parts to a row."""
    cells = [cell for row in rows for cell in row.filled]
    if not all(
        looks.is_name(cell) and not looks.is_club(cell) and not looks.is_patronymic(cell) for cell in cells
    ):
        return False
    if len(rows) == 1:
        return len(cells) > 2 or (len(cells) == 2 and any(map(looks.is_full_name, cells)))
    widths = {len(row.cells) for row in rows}
    return len(widths) > 1 and max(widths) > 2 and all(len(row.filled) > 1 for row in rows[:-1])


def _title(header: Row | None, body: list[Row], index: int) -> str:
    rows = [header, *body] if header else body
    return next((row.cell(index) for row in rows if row.cell(index)), "")


def _mostly(rows: list[Row], index: int, test: Callable[[str], object]) -> bool:
    values = [row.cell(index) for row in rows if row.cell(index)]
    return sum(bool(test(value)) for value in values) * 2 > len(values)


def _guess_roles(roles: dict[int, Role], rows: list[Row], width: int) -> None:
    """Adds to `roles` what the columns' values suggest."""

    def first(test: Callable[[str], object]) -> int | None:
        return next(
            (index for index in range(width) if index not in roles and _mostly(rows, index, test)), None
        )

    tests: dict[Role, Callable[[str], object]] = {"group": looks.class_in, "club": looks.is_club}
    for role, test in tests.items():
        if width > 1 and role not in roles.values() and (index := first(test)) is not None:
            roles[index] = role
    start = first(lambda text: looks.is_name(text) and len(text) > 1)
    if start is None:
        start = first(lambda text: sum(map(str.isalpha, text)) > 1)
    if start is None:
        return
    roles[start] = "name"
    if _mostly(rows, start, lambda text: " " not in looks.unnumbered(text)):
        if start + 1 not in roles and _mostly(rows, start + 1, looks.is_name):
            roles[start + 1] = "name"
        if _mostly(rows, start + 2, looks.is_patronymic):
            roles[start + 2] = "name"


def _note_doubts(columns: list[Column], body: list[Row], has_header: bool, notes: Notes) -> None:
    filled = [column for column in columns if column.title]
    names = " + ".join(column.letter for column in columns if column.role in NAME_ROLES)
    if names and not has_header and len(filled) > 1:
        message = N_("No header says where the names are, so they were taken from column {columns}.")
        notes.add("no_header", message, columns=names)
    for index, column in enumerate(columns):
        if column.role != "unused":
            continue
        if has_header and title_meaning(column.title):
            message = N_("Column {letter}, “{title}”, was not read: another is used in its place.")
            notes.add("rival_column", message, letter=column.letter, title=column.title)
        elif _mostly(body, index, looks.class_in if has_header else looks.is_full_name):
            message = N_(
                "Column {letter}, “{title}”, was not read, though it seems to hold names or classes."
            )
            notes.add("unread_column", message, letter=column.letter, title=column.title)
