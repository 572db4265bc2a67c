"""G2 and G3: who ranks above whom."""

from domain.state import Player, State


def rank(state: State, player: Player) -> tuple[int, ...]:
    """Smaller is better: the standing, then the fallen, then those who resigned."""
    knights = -player.knights_beaten if state.options.tie_break == "knights" else 0
    if player.seat in state.resigned:
        return 2, -state.resigned.index(player.seat)
    if player.fell_in:
        return 1, -player.fell_in[0], -player.fell_in[1], knights
    return 0, player.damage, knights
