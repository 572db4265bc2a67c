"""The bot that looks ahead. It goes for Golems and Knights alike."""

from collections.abc import Callable
from random import Random
from typing import Any, cast

from domain.cards import Program
from domain.commands import Command, HandIn, LayTile, Pass, PlaceGolem, PlaceKnight, PlaceToken, Steal, Swap
from domain.dungeon import Tile, through_passage
from domain.geometry import DIRECTIONS, Place, half_turned, within_one
from projections.view import PlayerView, View
from server.bots.planning import Planner
from server.bots.routes import Routes

MOST_SWAPS_TRIED = 24


def choose_by_looking_ahead(view: View, seat: int, random: Random) -> Command:
    if not view.legal:
        return HandIn(cast(Any, Planner(view, seat, random).write_program()))
    answers = list(view.legal)
    random.shuffle(answers)
    if swaps := [answer for answer in answers if isinstance(answer, Swap)]:
        return _best_swap(view, seat, swaps, random)
    taste = Taste(view, seat)
    return max(answers, key=lambda answer: _APPEAL[type(answer)](taste, answer))


def _best_swap(view: View, seat: int, swaps: list[Swap], random: Random) -> Swap | Pass:
    answers = swapped_programs(view, seat, swaps)
    return answers[Planner(view, seat, random).best_of(list(answers))]


def swapped_programs(view: View, seat: int, swaps: list[Swap]) -> dict[Program, Swap | Pass]:
    """The seat's program after a pass, and after each of the swaps that come soonest."""
    program = cast(Program, view.players[seat - 1].program)
    answers: dict[Program, Swap | Pass] = {program: Pass()}
    for swap in sorted(swaps, key=lambda swap: swap.line)[:MOST_SWAPS_TRIED]:
        lines = [list(line) for line in program]
        lines[swap.line - 1][swap.card - 1] = swap.replacement
        answers[tuple(map(tuple, lines))] = swap
    return answers


class Taste:
    """Rules of thumb for the questions that need no look-ahead. Higher is better, and a pass is 0."""

    def __init__(self, view: View, seat: int) -> None:
        self._view = view
        self._routes = Routes(view)
        self._me = view.players[seat - 1]
        self._rivals = [player for player in view.players if player.at and player is not self._me]

    def tile(self, answer: LayTile) -> int:
        """Many passages make a dungeon in which nobody hides for long."""
        assert self._view.drawn_tile is not None
        exits = self._view.drawn_tile.exits
        dungeon = {tile.at: Tile(tile.exits) for tile in self._view.tiles}
        dungeon[answer.at] = Tile(half_turned(exits) if answer.turned else exits)
        return sum(through_passage(dungeon, answer.at, side) is not None for side in DIRECTIONS)

    def golem(self, answer: PlaceGolem) -> int:
        """A strong Golem, with room ahead, and not where a rival can strike it at once."""
        golem = self._view.golems[answer.golem or "sword"]
        strength = golem.lives * golem.lines * golem.strike * min(golem.reach, 2)
        room = "forward" in self._routes.steps[answer.at, answer.facing]
        safety = min([self._distance(rival, answer.at) for rival in self._rivals], default=0)
        return 10 * strength + 2 * min(safety, 3) + room

    def knight(self, answer: PlaceKnight) -> int:
        """Where a rival may blunder into it."""
        return -min([self._distance(rival, answer.at) for rival in self._rivals], default=0)

    def token(self, answer: PlaceToken) -> int:
        """A Barrel may hold a bomb, so it goes beside rivals only. A Logic token just gets in the way."""
        if answer.token == "logic" or within_one(answer.at, self._me.at or answer.at):
            return -1
        return 1 + sum(within_one(answer.at, rival.at or answer.at) for rival in self._rivals)

    def steal(self, answer: Steal) -> int:
        """A Bonus takes its whole line with it. Failing that, the soonest card of the healthiest rival."""
        victim = self._view.players[answer.victim - 1]
        is_bonus = answer.card == 1 and len((victim.program or ())[answer.line - 1]) > 1
        return 100 * is_bonus - 10 * answer.line - victim.damage

    def _distance(self, player: PlayerView, target: Place) -> int:
        assert player.at and player.facing and player.golem
        return self._routes.distance(
            (player.at, player.facing), target, self._view.golems[player.golem].reach
        )


_APPEAL: dict[type, Callable[[Taste, Any], int]] = {
    LayTile: Taste.tile,
    PlaceGolem: Taste.golem,
    PlaceKnight: Taste.knight,
    PlaceToken: Taste.token,
    Steal: Taste.steal,
    Pass: lambda taste, answer: 0,
}
