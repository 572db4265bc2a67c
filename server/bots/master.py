"""The strongest bot. It guesses what its rivals may write, and draws lots among its best answers."""

from random import Random
from typing import Any, cast

from msgspec.structs import replace

from domain.cards import Program
from domain.commands import Command, HandIn, Pass, PlaceGolem, Swap
from projections.view import View
from server.bots.engine.chances import chances, odds_of
from server.bots.engine.forecast import Effort, by_worth, forecast_of
from server.bots.hunter import choose_by_looking_ahead, swapped_programs
from server.bots.imagination import seen_world
from server.bots.routes import Routes

EFFORT = Effort(simple_programs=4, plans=6, width=4, guesses_in_a_draft=6, guesses=24)
# A program that is worth this much less than the best is played 2.7 times less often.
SLACK = 0.02
# With each round that passes without a fight, rivals are so much likelier to stand still.
IMPATIENCE = 0.2
MOST_IDLING = 0.8


def choose_by_the_odds(view: View, seat: int, random: Random) -> Command:
    if not view.legal:
        return HandIn(cast(Any, _program(view, seat, random)))
    if swaps := [answer for answer in view.legal if isinstance(answer, Swap)]:
        return _swap(view, seat, swaps, random)
    placements = [answer for answer in view.legal if isinstance(answer, PlaceGolem)]
    if placements and any(player.at for player in view.players):
        return _placement(view, seat, placements, random)
    return choose_by_looking_ahead(view, seat, random)


def _program(view: View, seat: int, random: Random) -> Program:
    forecast = forecast_of(view, EFFORT, random)
    answers = forecast.answers(seat, forecast.guesses(seat))
    if idle := _odds_of_idling(view, seat):
        search = forecast.searches[seat]
        answers = [(each, (1 - idle) * worth + idle * search.headway(each)) for each, worth in answers]
    programs, odds = zip(*by_worth(answers, SLACK), strict=True)
    return cast(Program, random.choices(programs, odds)[0])


def _odds_of_idling(view: View, seat: int) -> float:
    """Rivals who have not come for it yet may never come, so it stops lying in wait for them."""
    by_knights = view.options.tie_break == "knights"
    ranks = {p.seat: (p.damage, -p.knights_beaten * by_knights) for p in view.players if not p.out}
    leads = ranks.pop(seat) < min(ranks.values())
    # One life may be lost to a Knight or a bomb.
    if leads or view.players[seat - 1].damage > 1:
        return 0
    return min(IMPATIENCE * (view.round - 1), MOST_IDLING)


def _swap(view: View, seat: int, swaps: list[Swap], random: Random) -> Swap | Pass:
    random.shuffle(swaps)
    answers = {
        program[view.line :]: answer for program, answer in swapped_programs(view, seat, swaps).items()
    }
    forecast = forecast_of(view, EFFORT, random)
    guesses = forecast.guesses(seat, levels=(0.3, 0.7), count=EFFORT.guesses_in_a_draft)
    return answers[forecast.searches[seat].ranked(answers, guesses)[0][0]]


def _placement(view: View, seat: int, placements: list[PlaceGolem], random: Random) -> PlaceGolem:
    """With the best chance against the Golems that stand already."""
    world, routes = seen_world(view), Routes(view)
    luck = odds_of(world.box.cards("luck"))

    def chance(answer: PlaceGolem) -> float:
        me = replace(world.player(seat), at=answer.at, facing=answer.facing, golem=answer.golem or None)
        players = (*world.players[: seat - 1], me, *world.players[seat:])
        return chances(replace(world, players=players), routes, view.options.rounds, luck)[seat - 1]

    random.shuffle(placements)
    return max(placements, key=chance)
