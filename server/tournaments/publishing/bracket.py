"""A knockout's or a play-off's rounds as the columns of its bracket."""

from typing import NamedTuple

from server.tournaments.publishing.publication import Part
from server.tournaments.schemas import TableView


class Column(NamedTuple):
    round: int
    tables: list[TableView]


class Bracket(NamedTuple):
    columns: list[Column]
    for_third_place: TableView | None


def bracket_of(part: Part) -> Bracket:
    """Rounds that have not started show those who have gone through to them."""
    columns, for_third_place = [], None
    for round in part.bracket_rounds:
        tables = list(round.tables)
        if tables[-1].stage == "third_place":
            for_third_place = tables.pop()
        columns.append(Column(round.number, tables))
    while len(columns[-1].tables) > 1:
        number, tables = columns[-1]
        feeders = zip(tables[::2], tables[1::2], strict=True)
        columns.append(Column(number + 1, [_to_come(n, pair) for n, pair in enumerate(feeders, 1)]))
    return Bracket(columns, for_third_place)


def _to_come(number: int, feeders: tuple[TableView, TableView]) -> TableView:
    players = tuple(each.result.advances for each in feeders if each.result and each.result.advances)
    return TableView(number, players, (), None, False, False, False, False, result=None, stage=None)
