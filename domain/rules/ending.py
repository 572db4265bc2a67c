"""G2 and G3: the places."""

from domain.events import EndReason, GameEnded
from domain.state import Player, State
from domain.table import Table


def end_game(table: Table, rule: str, reason: EndReason) -> None:
    table.emit(GameEnded(rule, places(table.state), reason))


def places(state: State) -> tuple[int, ...]:
    ranks = [_rank(state, player) for player in state.players]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def _rank(state: State, player: Player) -> tuple[int, ...]:
    """Smaller is better: the standing, then the fallen, then those who resigned."""
    knights = -player.knights_beaten if state.options.tie_break == "knights" else 0
    if player.seat in state.resigned:
        return 2, -state.resigned.index(player.seat)
    if player.fell_in:
        return 1, -player.fell_in[0], -player.fell_in[1], knights
    return 0, player.damage, knights
