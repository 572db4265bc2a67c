from collections.abc import Callable, Mapping

from msgspec import UNSET

from domain.scenario import Scenario
from projections.view import view_of
from replays.recording import Recording
from server.bots import choose


def play_out(
    scenario: Scenario, guests: Mapping[int, Callable[[Recording, int], None]] | None = None
) -> Recording:
    """A whole game between the scenario's bots. For a seat that has a guest, the guest gives each command."""
    game = Recording.local(scenario)
    while not game.state.over:
        seat = game.state.waiting[0]
        if guests and seat in guests:
            guests[seat](game, seat)
            continue
        bot = scenario.players[seat - 1].bot
        assert bot is not UNSET, "every seat needs a bot"
        game.give(seat, choose(bot, view_of(game.state, seat), seat, str(game.created.seed)), "bot")
    return game
