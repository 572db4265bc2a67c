"""Seeded games of every kind: options, a club's box, a position, defaults and resignations."""

from random import Random

from domain.commands import Default, Resign, Stop
from domain.refusal import Refusal
from domain.scenario import READINGS
from server.bots.random_bot import choose_at_random
from tests.domain.kit import Game, scenario

GOLEMS = ["sword", "spear", "armoured"]
EVENT_CARDS = ["rock", "scissors", "paper", "knight", "dragon", "greed", "market", "thief"]
TERRAIN_CARDS = ["N", "W", "NS", "EW", "NE", "ES", "NES", "ESW", "NESW"]


def random_box(random):
    golem = {
        "lives": random.choice([1, 3, 9]),
        "lines": random.choice([1, 2, 6, 12, 13]),
        "strike": random.randint(0, 3),
        "reach": random.randint(1, 4),
        "broken_by": random.sample(EVENT_CARDS[:3], random.randint(0, 3)),
    }
    parts = {
        "golems": {random.choice(GOLEMS): golem},
        "event": {card: random.randint(0, 2) for card in random.sample(EVENT_CARDS, 4)},
        "luck": dict.fromkeys(random.sample(["loop2", "loop3", "condition", "subroutine", "none"], 2), 7),
        "terrain": {f"card {n}": {"exits": random.choice(TERRAIN_CARDS), "chest": n < 3} for n in range(9)},
    }
    return {name: part for name, part in parts.items() if random.random() < 0.6}


def random_position(random, players):
    """Crowded, and with few walls, so that pieces meet."""
    places = [[x, y] for x in range(random.randint(3, 4)) for y in range(3)]
    tiles = [
        {
            "at": at,
            "exits": "".join(side for side in "NESW" if random.random() < 0.9),
            "chest": random.random() < 0.2,
        }
        for at in places
    ]
    random.shuffle(places)
    already_out = random.randrange(2 * players) if players > 2 else None
    return {
        "tiles": tiles,
        "golems": [
            None
            if index == already_out
            else {"at": places.pop(), "facing": random.choice("NESW"), "golem": random.choice(GOLEMS)}
            for index in range(players)
        ],
        "knights": [places.pop() for _ in range(random.randint(1, 4))],
        "tokens": [{"at": at, "token": random.choice(["barrel", "barrel", "logic"])} for at in places[:3]],
    }


def random_readings(seed):
    """Half of the games have none. The others name all five, each either way."""
    random = Random(seed)
    readings = {name: random.choice([each.usual, each.other, each.other]) for name, each in READINGS.items()}
    return readings if random.random() < 0.5 else {}


def random_scenario(random):
    while True:
        players, box = random.randint(2, 4), random_box(random) if random.random() < 0.6 else {}
        drawn = scenario(
            players,
            seed=(seed := str(random.getrandbits(64))),
            box=box or None,
            # The cards that ask a question are rare, so they go on top.
            decks=None if "event" in box else {"event": random.sample(EVENT_CARDS[3:], random.randint(0, 5))},
            position=random_position(random, players) if random.random() < 0.6 else None,
            rounds=random.choice([1, 3, 8, 14]),
            tokens=random.randint(0, 2),
            setup=random.choice(["players", "players", "quick"]),
            stunned_knights=random.choice(["gone", "supply"]),
            tie_break=random.choice(["none", "knights"]),
            **random_readings(seed),
        )
        try:
            Game.local(drawn)
        except Refusal:  # terrain cards that cannot all be laid
            continue
        return drawn


def random_command(game, random):
    seat, luck = random.choice(game.state.waiting), random.random()
    if luck < 0.003:
        return None, Stop()
    if game.state.ask == "thief" and luck < 0.3:  # so that the question sometimes lapses
        return random.choice(game.legal()).victim, Resign()
    if luck < 0.02:
        return random.choice(game.state.standing()).seat, Resign()
    if luck < 0.15:
        return seat, Default()
    return seat, choose_at_random(game.view(seat), seat, random)


def each_question(seed, ruleset=None):
    """The same game at each of its questions, and at its end."""
    random = Random(seed)
    game = Game.local(random_scenario(random), ruleset)
    yield game
    while not game.state.over:
        yield game.say(*random_command(game, random))


def random_game(seed, ruleset=None):
    *_, game = each_question(seed, ruleset)
    return game
