"""What a result is worth. Every value is a multiple of a quarter, so floats hold it exactly."""

from collections import defaultdict

from domain.tournament.settings import Settings
from domain.tournament.state import Outcome, Round, Table, Tournament
from domain.value import Value


class Scale(Value, frozen=True):
    win: float
    draw: float
    loss: float
    bye: float
    void: float
    # For each size of table, the points of each place. Players who share places share their points.
    places: dict[int, tuple[float, ...]]


def win_points(settings: Settings) -> float:
    # Three divides evenly among the places at a table of two, three or four.
    return 1.0 if settings.table_size == 2 else 3.0


def scale(state: Tournament) -> Scale:
    win = win_points(state.settings)
    sizes = (2,) if state.settings.table_size == 2 else (2, 3, 4)
    places = {size: tuple(win * below / (size - 1) for below in reversed(range(size))) for size in sizes}
    return Scale(win, win / 2, 0.0, bye_points(state), void_points(state.settings), places)


def void_points(settings: Settings) -> float:
    return win_points(settings) / 2 if settings.void_counts_as == "draw" else 0.0


def bye_points(state: Tournament) -> float:
    return state.format.bye_points(state)


def share(outcome: Outcome, seat: int, other: int) -> float:
    """1, a half or 0: how one seat did against another. The absent lose to all, even to each other."""
    if seat in outcome.absent:
        return 0.0
    mine, theirs = outcome.places[seat - 1], outcome.places[other - 1]
    if other in outcome.absent or mine < theirs:
        return 1.0
    return 0.5 if mine == theirs else 0.0


def points_at(state: Tournament, table: Table, seat: int) -> float:
    if table.result is None:
        return 0.0
    outcome, size = table.result.outcome, len(table.players)
    if seat in outcome.absent:
        return 0.0
    if size == 1:
        return bye_points(state)
    if outcome.void:
        return void_points(state.settings)
    beaten = sum(share(outcome, seat, other) for other in range(1, size + 1) if other != seat)
    return win_points(state.settings) * beaten / (size - 1)


def points_without_table(state: Tournament, round: Round, player: int) -> float:
    return win_points(state.settings) / 2 if player in round.half_points else 0.0


def totals(state: Tournament) -> defaultdict[int, float]:
    points: defaultdict[int, float] = defaultdict(float)
    for round in state.rounds:
        for player in round.half_points:
            points[player] += points_without_table(state, round, player)
        for table in round.tables:
            for seat, player in enumerate(table.players, 1):
                points[player] += points_at(state, table, seat)
    return points
