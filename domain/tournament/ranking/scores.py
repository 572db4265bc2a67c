"""Each player's rounds, one line each: the crosstable that all tie-breaks are worked out from."""

from typing import Literal

from msgspec import Struct

from domain.tournament.scoring import points_at, share, win_points
from domain.tournament.state import Round, Table, Tournament

Kind = Literal["played", "forfeit_win", "forfeit_loss", "void", "bye", "missed", "pending"]


class Meeting(Struct, frozen=True):
    opponent: int
    # What the player would have scored against this opponent alone.
    points: float


class Score(Struct, frozen=True):
    round: int
    kind: Kind
    points: float = 0.0
    meetings: tuple[Meeting, ...] = ()
    table: int | None = None
    seat: int | None = None
    place: int | None = None
    games: tuple[str, ...] = ()


Crosstable = dict[int, list[Score]]


def crosstable(state: Tournament) -> Crosstable:
    return {player.number: state.regulations.scores(state, player.number) for player in state.players}


def scores_of(state: Tournament, player: int) -> list[Score]:
    return [_score(state, round, player) for round in state.rounds]


def _score(state: Tournament, round: Round, player: int) -> Score:
    table = round.table_of(player)
    if table is None:
        return Score(round.number, "missed")
    seat = table.players.index(player) + 1
    kind = _kind(table, seat)
    place = table.result.outcome.places[seat - 1] if table.result and kind == "played" else None
    meetings = _meetings(state, table, seat)
    return Score(
        round.number, kind, points_at(state, table, seat), meetings, table.number, seat, place, table.games
    )


def _kind(table: Table, seat: int) -> Kind:
    if table.result is None:
        return "pending"
    outcome = table.result.outcome
    if len(table.players) == 1:
        return "missed" if outcome.absent else "bye"
    if outcome.void:
        return "void"
    if seat in outcome.absent:
        return "forfeit_loss"
    return "forfeit_win" if len(outcome.absent) == len(table.players) - 1 else "played"


def _meetings(state: Tournament, table: Table, seat: int) -> tuple[Meeting, ...]:
    others = [(other, player) for other, player in enumerate(table.players, 1) if other != seat]
    if table.result is None or table.result.outcome.void:
        return tuple(Meeting(player, points_at(state, table, seat)) for _, player in others)
    win = win_points(state.settings)
    return tuple(Meeting(player, win * share(table.result.outcome, seat, other)) for other, player in others)
