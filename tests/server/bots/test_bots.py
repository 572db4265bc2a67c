import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from domain.commands import Default
from domain.events import GolemMoved, GolemStruck
from domain.scenario import Entrant, Scenario
from server.bots import BOTS, choose
from server.bots.match import play_out
from tests.domain.kit import Game, given, program
from tests.domain.random_games import random_scenario

MASTER = pytest.param("master", 25, marks=pytest.mark.slow)


def match(seed, *bots):
    return play_out(Scenario(tuple(Entrant(bot, bot=bot) for bot in bots), str(seed)))


def results(bot, rival, seeds):
    """The bot's places and its rival's, from both seats."""
    first = [match(seed, bot, rival).state.places for seed in seeds]
    second = [match(seed, rival, bot).state.places[::-1] for seed in seeds]
    return Counter(first + second)


@pytest.mark.parametrize(("bot", "games"), [("random", 60), ("easy", 60), ("hunter", 25), MASTER])
def test_a_bot_has_a_legal_answer_to_every_question_of_any_game(bot, games):
    """Its rivals play at random, so that it meets all that can happen."""
    asked = set()
    for seed in range(games):
        game = Game.local(random_scenario(Random(seed)))
        while not game.state.over:
            seat = game.state.waiting[0]
            playing = bot if seat == 1 or game.state.ask != "program" else "random"
            asked.add(game.state.ask)
            game.say(seat, choose(playing, game.view(seat), seat, str(seed), live=seed % 2 == 0))
    assert asked == {"tile", "golem", "knight", "token", "program", "chest", "market", "thief"}


@pytest.mark.slow
def test_the_hunter_wins_at_least_85_in_100_decided_games_against_the_random_bot():
    tally = results("hunter", "random", range(15))
    assert tally[1, 2] >= 0.85 * (tally[1, 2] + tally[2, 1])
    assert tally[1, 1] <= 3


def test_the_easy_bot_runs_about_and_beats_knights_but_strikes_once_a_round_at_most():
    games = [match(seed, "easy", "easy") for seed in range(20)]
    moves = [event for game in games for event in game.events if isinstance(event, GolemMoved)]
    strikes = [event for game in games for event in game.events if isinstance(event, GolemStruck)]
    programs = 2 * sum(game.state.round for game in games)
    assert len(moves) > programs >= sum(strike.times for strike in strikes)
    assert sum(player.knights_beaten for game in games for player in game.state.players) > len(games)


def spins(seed, live):
    """Whether the easy bot's Golem goes three rounds in a row without a step."""
    game, active = Game.local(Scenario((Entrant("A"), Entrant("B")), str(seed))), set()
    while not game.state.over:
        seat, round, seen = game.state.waiting[0], game.state.round, len(game.events)
        game.say(seat, choose("easy" if seat == 1 else "random", game.view(seat), seat, str(seed), live))
        if any(isinstance(event, GolemMoved) and event.seat == 1 for event in game.events[seen:]):
            active.add(round)
    return any(not active & {round, round + 1, round + 2} for round in range(1, game.state.round - 1))


@pytest.mark.slow
def test_in_a_live_game_the_easy_bot_seldom_stays_on_one_tile():
    seeded, live = (sum(spins(seed, live) for seed in range(200)) for live in (False, True))
    assert live < 0.07 * 200 < seeded / 2


def test_the_easy_bot_loses_to_a_player_who_only_marches_and_strikes():
    places, marching = Counter(), program("forward / attack / forward / attack")
    for seed in range(30):
        game = given("| 1>             K         <2 |", golems=["sword", "spear"], seed=str(seed))
        while not game.state.over:
            if 2 in game.state.waiting:
                game.say(2, choose("easy", game.view(2), 2, str(seed)))
            else:
                game.say(1, marching if game.state.ask == "program" else Default())
        places[game.state.places] += 1
    assert places[1, 2] > 2 * places[2, 1]


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_does_not_know_a_program_that_was_handed_in_before_its_own(bot):
    def answer(rivals_program):
        game = given("| 1>        <2 |").say(2, program(rivals_program))
        return choose(bot, game.view(1), 1, "seed")

    assert answer("forward / attack / attack / wait") == answer("back / wait / left / right")


@pytest.mark.parametrize("bot", ["easy", "hunter"])
def test_a_game_is_the_same_in_every_process(bot):
    def played(hash_seed):
        command = [sys.executable, "-c", "from server.cli import main; main()", "play", "--seed", "7"]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([*command, "--players", "3", "--bot", bot], env=environment)

    assert played("1") == played("2") != b""
