"""Each player's rounds, one line each: the crosstable that all tie-breaks are worked out from."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.scoring import points_at, points_without_table, share, win_points
from domain.tournament.state import Round, Table, Tournament

Kind = Literal["played", "forfeit_win", "forfeit_loss", "void", "bye", "missed", "pending", "annulled"]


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
    # Only in a game that was played.
    place: int | None = None
    games: tuple[str, ...] = ()
    # A round of the play-off, whose points are not added to the player's.
    play_off: bool = False


Crosstable = dict[int, list[Score]]


def crosstable(state: Tournament) -> Crosstable:
    return {player.number: state.regulations.scores(state, player.number) for player in state.players}


def scores_of(state: Tournament, player: int) -> list[Score]:
    return [_score(state, round, player) for round in state.rounds]


def has_played(scores: list[Score]) -> bool:
    return any(score.place for score in scores)


def has_a_game(scores: list[Score]) -> bool:
    """One that was played, or is being played."""
    return any(score.place or score.kind == "pending" for score in scores)


def has_come(scores: Iterable[Score]) -> bool:
    return any(score.place or score.kind in ("forfeit_win", "void") for score in scores)


def without_games_of(left_out: set[int], player: int, scores: list[Score]) -> list[Score]:
    """Those players' games stay in the crosstable, and are worth nothing to either side."""

    def is_annulled(score: Score) -> bool:
        if score.kind in ("pending", "missed", "forfeit_loss"):
            return False
        return player in left_out or any(meeting.opponent in left_out for meeting in score.meetings)

    return [replace(each, kind="annulled", points=0.0) if is_annulled(each) else each for each in scores]


def _score(state: Tournament, round: Round, player: int) -> Score:
    table = round.table_of(player)
    if table is None:
        return Score(round.number, "missed", points_without_table(state, round, player))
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
