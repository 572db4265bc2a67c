"""Finds the table in a sheet, and what each of its columns holds."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from xlsxwriter.utility import xl_col_to_name

from projections.language import N_
from server.tournaments.roster import looks
from server.tournaments.roster.cells import Row, mostly, values_in
from server.tournaments.roster.headers import (
    NAME_ROLES,
    Role,
    header_roles,
    names_adult,
    names_child,
    title_role,
)
from server.tournaments.roster.notes import Notes
from server.tournaments.roster.public_values import may_be_public
from server.tournaments.roster.remarks import is_remark, is_written_as_name
from server.tournaments.roster.roles import PUBLIC_ROLES, titled_roles
from server.tournaments.roster.sections import heads_other_people, pupils_rows

ROWS_ABOVE_HEADER = 30


class Column(Struct, frozen=True):
    letter: str
    # The header's words, or else the column's first value.
    title: str
    role: Role


class Table(NamedTuple):
    columns: list[Column]
    header: Row | None
    rows: list[Row]
    # No title says where the names are.
    guessed: bool


def header_position(rows: Sequence[Row]) -> int | None:
    """The row that titles most columns: a lone "Players" above it is only a heading."""
    counts = [len(header_roles(row.cells)) for row in rows[:ROWS_ABOVE_HEADER]]
    counts = [
        0 if count == 1 and _is_among_names(rows, index) else count for index, count in enumerate(counts)
    ]
    if not any(counts):
        return None
    first = next(index for index, count in enumerate(counts) if count)
    end = next((index for index in range(first + 1, len(counts)) if _ends_header(rows, counts, index)), None)
    return counts.index(max(counts[:end]))


def _ends_header(rows: Sequence[Row], counts: Sequence[int], index: int) -> bool:
    """The first table is the pupils', though a later one may have more titles."""
    is_first_pupil = (
        counts[index - 1] > 1 and not counts[index] and any(map(is_written_as_name, rows[index].filled))
    )
    return is_first_pupil or heads_other_people(rows[index])


def _is_among_names(rows: Sequence[Row], index: int) -> bool:
    """Under "Smith, Ann", the row "Child, Lee" is a pupil, whatever the word could title."""
    row, above = rows[index], rows[index - 1]
    if index == 0 or len(row.filled) < 2 or len(row.filled) != len(above.filled):
        return False
    return looks.is_name(above.text) and not is_remark(above.text) and not header_roles(above.cells)


def find_table(rows: list[Row], chosen: Sequence[Role], notes: Notes) -> Table:
    header, body = _header_and_body(rows, notes)
    if header is None:
        body = _as_column(body, notes)
    body = pupils_rows(header, body, notes)
    width = max((len(row.cells) for row in [*body, header] if row), default=0)
    entries = [row for row in body if not looks.class_in(row.text)]
    roles = dict(enumerate(chosen)) or (titled_roles(header, entries) if header else {})
    guessed = not chosen and not any(role in NAME_ROLES for role in roles.values())
    if guessed:
        _guess_roles(roles, header or Row(0, ()), entries, width)
    columns = [
        Column(xl_col_to_name(index), _title(header, body, index), roles.get(index, "unused"))
        for index in range(width)
    ]
    return Table(columns, header, body, guessed)


def _header_and_body(rows: list[Row], notes: Notes) -> tuple[Row | None, list[Row]]:
    position = header_position(rows)
    if position is None:
        return None, rows
    header, above, body = rows[position], rows[:position], rows[position + 1 :]
    # A header two rows deep has "Name" over "Surname" and "First name", and "Class" beside it.
    if above and _is_upper_tier(above[-1]):
        header = _stacked(above.pop(), header)
    elif body and _is_lower_tier(body[0], header):
        header = _stacked(header, body.pop(0))
    if above:
        message = N_("Above the header, and not read: “{text}” (rows: {rows}).")
        notes.add("above_header", message, [row.number for row in above], text=above[0].text)
    headings = [row for row in above if looks.class_in(row.text)]
    return header, headings + body


def _is_upper_tier(row: Row) -> bool:
    # "Teacher: Ann Lee" is a line of the list's title.
    if ":" in row.text:
        return False
    if len(row.filled) > 1 and header_roles(row.cells):
        return True
    others = [cell for cell in row.filled if not names_adult(cell)]
    over_adults = len(others) < len(row.filled) and (len(row.filled) > 1 or not row.cell(0))
    return over_adults and all(title_role(cell) or names_child(cell) for cell in others)


def _is_lower_tier(row: Row, header: Row) -> bool:
    """As opposed to a first pupil who is called Child."""
    titles = sum(title_role(cell) is not None for cell in row.filled)
    divides = any(
        cell and header.cell(at) in ("", header.cell(at - 1)) for at, cell in enumerate(row.cells) if at
    )
    return bool(header_roles(row.cells)) and (divides or titles > 1 or titles == len(row.filled))


def _stacked(upper: Row, lower: Row) -> Row:
    """Under "Parents", a "Name" is the parent's, and so are those to its right."""
    titles, whose = [], ""
    for over, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        whose = over or (whose if below else "")
        both = f"{whose} {below}"
        is_owned = title_role(below) in NAME_ROLES and below != whose
        owned = is_owned and (names_adult(whose) or (names_child(whose) and title_role(both)))
        titles.append(both if owned else below or over)
    return Row(lower.number, tuple(titles))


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


def _guess_roles(roles: dict[int, Role], header: Row, rows: list[Row], width: int) -> None:
    """Adds to `roles` what the columns' values suggest."""
    for role in PUBLIC_ROLES:
        untitled = (index for index in range(width) if index not in roles and not header.cell(index))
        fitting = [index for index in untitled if may_be_public(role, "", values_in(rows, index), ())]
        if width > 1 and fitting and role not in roles.values():
            roles[fitting[0]] = role
    free = [at for at in range(width) if at not in roles and title_role(header.cell(at)) not in PUBLIC_ROLES]
    free.sort(key=lambda index: (names_adult(header.cell(index)), not names_child(header.cell(index))))

    def first(test: Callable[[str], object]) -> int | None:
        return next((index for index in free if mostly(rows, index, test)), None)

    start = first(lambda text: looks.is_name(text) and len(text) > 1)
    if start is None:
        start = first(lambda text: sum(map(str.isalpha, text)) > 1)
    if start is None:
        return
    roles[start] = "name"
    if mostly(rows, start, lambda text: " " not in looks.unnumbered(text)):
        if start + 1 in free and mostly(rows, start + 1, looks.is_name):
            roles[start + 1] = "name"
        if mostly(rows, start + 2, looks.is_patronymic):
            roles[start + 2] = "name"
