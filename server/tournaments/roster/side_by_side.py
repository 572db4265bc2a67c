"""Lists printed next to each other to save paper, put one under another."""

from projections.language import N_
from server.tournaments.roster import looks
from server.tournaments.roster.cells import Row
from server.tournaments.roster.columns import ROWS_ABOVE_HEADER, header_position
from server.tournaments.roster.headers import NAME_ROLES, header_roles, names_adult
from server.tournaments.roster.notes import Notes


def one_under_another(rows: list[Row], notes: Notes) -> list[Row]:
    position = header_position(rows)
    lists = _under_class_headings(rows) if position is None else _under_equal_headers(rows, rows[position])
    if len(lists) < 2:
        return rows
    notes.add("side_by_side", N_("Lists that stand side by side were read one after another."))
    return [row for each in lists for row in each if row.filled]


def _cut(rows: list[Row], start: int, end: int) -> list[Row]:
    return [Row(row.number, row.cells[start:end]) for row in rows]


def _under_equal_headers(rows: list[Row], header: Row) -> list[list[Row]]:
    first = min(
        (index for role, index in header_roles(header.cells).items() if role in NAME_ROLES), default=None
    )
    if first is None or header.cell(first) not in header.cells[first + 1 :]:
        return []
    above = rows[: rows.index(header)][-1:]
    if any(len(row.filled) > 1 and names_adult(row.text) and ":" not in row.text for row in above):
        return []
    width = header.cells.index(header.cell(first), first + 1) - first
    lists = [_cut(rows, start, start + width) for start in range(0, len(header.cells), width)]
    titles = {each[rows.index(header)].text for each in lists} - {""}
    # A lone second "Name" may be a parent's.
    return lists if len(titles) == 1 and width > 1 else []


def _under_class_headings(rows: list[Row]) -> list[list[Row]]:
    for position, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        columns = [index for index, cell in enumerate(row.cells) if looks.class_in(cell)]
        lists = [_cut(rows[position:], index, index + 1) for index in columns]
        if len(lists) > 1 and all(len(each) > 1 and looks.is_name(each[1].text) for each in lists):
            return lists
    return []
