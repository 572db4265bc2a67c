from random import Random

import msgspec
import pytest

from domain.commands import Default, Resign, Stop
from domain.scenario import Scenario
from projections.view import view_of
from replays.recording import Recording
from server.bots.random_bot import choose_at_random
from tests.domain.random_games import random_readings

NAMES = [
    "Лиса",
    "Otter",
    "Zoë Müller",
    "2",
    "Раунд",
    ' "x" # y ',
    "a\nb",
    "—",
    "е\u0308ж",
    "«Ёж», // 🦔",
    ":)",
]
TWIN_TERRAIN = {
    "crypt": {"exits": "NS", "chest": True},
    "склеп": {"exits": "SN", "chest": True},
    "a": {"exits": "NE"},
    "b": {"exits": "SW"},
    "c": {"exits": "E"},
    "d": {"exits": "W"},
    "e": {"exits": "NESW"},
    "f": {"exits": "EW"},
    'g "1"': {"exits": "N"},
}


def random_box(random):
    parts = {
        "golems": {"spear": {"lives": 9, "lines": 6, "broken_by": []}, "sword": {"reach": 3, "strike": 0}},
        "terrain": TWIN_TERRAIN,
        "event": random.choice([{"thief": 2, "market": 1, "knight": 2, "greed": 1}, {"rock": 1}, {}]),
        "luck": {"loop3": 7, "condition": 7, "none": 0},
    }
    return {name: part for name, part in parts.items() if random.random() < 0.6}


def random_position(random, players, rounds):
    places = [[x, y] for x in range(-1, 3) for y in range(-1, 2)]
    tiles = [
        {"at": at, "exits": random.choice(["NESW"] * 6 + ["WE", ""]), "chest": random.random() < 0.3}
        for at in places
    ]
    random.shuffle(places)
    golems = [
        {
            "at": places.pop(),
            "facing": random.choice("NESW"),
            "golem": random.choice(["sword", "spear", "armoured"]),
            "damage": random.randrange(3),
            "knights_beaten": random.randrange(2),
            "greed": random.random() < 0.3,
        }
        for _ in range(players)
    ]
    if players > 2 and random.random() < 0.5:
        golems[random.randrange(players)] = None
    return {
        "tiles": tiles,
        "golems": golems,
        "knights": [places.pop() for _ in range(3)],
        "tokens": [{"at": places.pop(), "token": token} for token in ("barrel", "barrel", "barrel", "logic")],
        "round": random.randint(1, rounds),
        "knights_gone": random.randrange(2),
    }


def random_scenario(random):
    players, rounds = random.randint(2, 4), random.randint(1, 6)
    scenario = {
        "seed": str(random.random()),
        "players": [{"name": name} for name in random.sample(NAMES, players)],
        "options": {
            "rounds": rounds,
            "tokens": random.randrange(3),
            "setup": random.choice(["players", "quick"]),
            "stunned_knights": random.choice(["gone", "supply"]),
            "tie_break": random.choice(["none", "knights"]),
        },
    }
    scenario["options"] |= random_readings(scenario["seed"])
    if random.random() < 0.5:
        scenario["box"] = random_box(random)
    if random.random() < 0.4:
        scenario["position"] = random_position(random, players, rounds)
    return msgspec.convert(scenario, Scenario)


def play_at_random(seed):
    """A game with defaults and resignations, which may be stopped or left unfinished at any question."""
    random = Random(seed)
    game = Recording.local(random_scenario(random))
    while not game.state.over:
        seat = random.choice(game.state.waiting)
        # The rare questions are the ones that an interruption is most likely to confuse.
        is_rare = game.state.round > 0 and game.state.ask != "program"
        chance = random.random() / (4 if is_rare else 1)
        if chance < 0.01:
            break
        if chance < 0.02:
            game.give(None, Stop(), "arbiter")
        elif chance < 0.04:
            game.give(random.choice(game.state.standing()).seat, Resign())
        elif random.random() < 0.1:
            game.give(seat, Default(), "clock")
        else:
            game.give(seat, choose_at_random(view_of(game.state, seat), seat, random))
    return game


@pytest.fixture(scope="session")
def random_games():
    return [play_at_random(seed) for seed in range(200)]
