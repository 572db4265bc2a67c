"""Players that are programs. Each sees one seat's view and nothing else."""

from collections.abc import Callable
from random import Random

from domain.commands import Command
from projections.view import View
from server.bots.easy import choose_playfully
from server.bots.hunter import choose_by_looking_ahead
from server.bots.master import choose_by_the_odds
from server.bots.random_bot import choose_at_random
from server.bots.way_out import choose_without_spinning

Bot = Callable[[View, int, Random], Command]

BOTS: dict[str, Bot] = {
    "random": choose_at_random,
    "easy": choose_playfully,
    "hunter": choose_by_looking_ahead,
    "master": choose_by_the_odds,
}
# A seed gives the same game for good, so BOTS never change. A live game's bots are free to improve.
LIVE_BOTS: dict[str, Bot] = {**BOTS, "easy": choose_without_spinning}


def choose(bot: str, view: View, seat: int, seed: str, live: bool = False) -> Command:
    """The same arguments give the same answer; unless `live`, in every release."""
    return (LIVE_BOTS if live else BOTS)[bot](view, seat, Random(f"{seed}/bot/{seat}/{view.turn}"))
