"""Players that are programs. Each sees one seat's view and nothing else."""

from collections.abc import Callable
from random import Random

from domain.commands import Command
from projections.view import View
from server.bots.easy import choose_playfully
from server.bots.hunter import choose_by_looking_ahead
from server.bots.random_bot import choose_at_random

Bot = Callable[[View, int, Random], Command]

BOTS: dict[str, Bot] = {
    "random": choose_at_random,
    "easy": choose_playfully,
    "hunter": choose_by_looking_ahead,
}


def choose(bot: str, view: View, seat: int, seed: str) -> Command:
    """The same arguments give the same answer."""
    return BOTS[bot](view, seat, Random(f"{seed}/bot/{seat}/{view.turn}"))
