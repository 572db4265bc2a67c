"""A knockout's rounds as the columns of its bracket."""

from typing import NamedTuple

from server.tournaments.publishing.publication import Part
from server.tournaments.schemas import TableView


class Column(NamedTuple):
    round: int
    tables: list[TableView]


def bracket_of(part: Part) -> list[Column]:
    """Rounds that have not started show those who have gone through to them."""
    columns = [Column(round.number, round.tables) for round in part.rounds if part.format.has_bracket]
    while columns and len(columns[-1].tables) > 1:
        round, tables = columns[-1]
        feeders = zip(tables[::2], tables[1::2], strict=True)
        columns.append(Column(round + 1, [_to_come(n, pair) for n, pair in enumerate(feeders, 1)]))
    return columns


def _to_come(number: int, feeders: tuple[TableView, TableView]) -> TableView:
    players = tuple(each.result.advances for each in feeders if each.result and each.result.advances)
    return TableView(number, players, (), None, False, False, False, False, None)
