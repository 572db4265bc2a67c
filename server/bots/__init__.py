"""Players that are programs. Each sees one seat's view and nothing else."""

from collections.abc import Callable
from random import Random

from domain.commands import Command
from projections.view import View
from server.bots.random_bot import choose_at_random

Bot = Callable[[View, int, Random], Command]

BOTS: dict[str, Bot] = {"random": choose_at_random}


def choose(bot: str, view: View, seat: int, seed: str) -> Command:
    """The same arguments give the same answer."""
    return BOTS[bot](view, seat, Random(f"{seed}/bot/{seat}/{view.turn}"))
