"""The rules page's pictures. Each is a small game that the rules really play, so none can be wrong."""

from typing import Any, NamedTuple

import msgspec

from domain.cards import Card
from domain.commands import HandIn
from domain.scenario import Scenario
from domain.value import given
from projections.rulebook.differences import FullRules
from projections.view import View, view_of
from replays.recording import Recording

FACINGS = {"^": "N", ">": "E", "v": "S", "<": "W"}
TOKENS = {"B": "barrel", "L": "logic"}


class Sketch(NamedTuple):
    """A corridor from west to east, and one line for each seat.

    In `row`, `1>` is seat 1 facing east, K a Knight, B a Barrel, L a Logic token, and `|` a wall.
    """

    row: str
    lines: tuple[str, ...]
    golem: str = "sword"
    decks: dict[str, list[str]] | None = None


class Example(NamedTuple):
    before: View
    lines: list[tuple[Card, ...]]
    after: View


SKETCHES = {
    "R3": Sketch("1> . . | 2<", ("loop2 forward", "wait"), decks={"luck": ["loop2"]}),
    "L2": Sketch("1> K | 2<", ("condition attack forward", "wait"), decks={"luck": ["condition"]}),
    "M1": Sketch("1> . 2< .", ("right", "back")),
    "M2": Sketch("1> | . 2<", ("forward", "forward")),
    "M3": Sketch("1> L . 2<", ("forward", "wait")),
    "M4": Sketch("1> B . 2<", ("forward", "wait")),
    "M5": Sketch("1> . 2<", ("forward", "forward")),
    "M6": Sketch("1> 2< .", ("forward", "forward")),
    "M7": Sketch("1> 2> .", ("forward", "forward")),
    "M8": Sketch("1> K . 2<", ("forward", "wait"), decks={"event": ["rock"]}),
    "F1": Sketch("1> . 2< .", ("attack", "attack"), golem="spear"),
    "F2": Sketch("1> 2< .", ("attack", "defend")),
    "F3": Sketch("1> K K | 2<", ("attack", "attack")),
    "F5": Sketch("1> B | 2<", ("attack", "defend"), decks={"barrel": ["bomb"]}),
}


def examples_under(rules: FullRules) -> dict[str, Example]:
    """With that game's Golems and readings. The decks stay standard, since a picture needs its cards."""
    return {rule_id: _play(sketch, rules) for rule_id, sketch in SKETCHES.items()}


def _play(sketch: Sketch, rules: FullRules) -> Example:
    game = Recording.local(_scenario(sketch, rules), rules.ruleset)
    before = view_of(game.state)
    lines = [msgspec.convert(line.split(), tuple[Card, ...]) for line in sketch.lines]
    for seat, line in enumerate(lines, start=1):
        game.give(seat, HandIn((line,)))
    return Example(before, lines, view_of(game.state))


def _scenario(sketch: Sketch, rules: FullRules) -> Scenario:
    scenario = {
        "players": [{"name": "1", "golem": sketch.golem}, {"name": "2", "golem": "sword"}],
        "options": given(rules.options) | {"rounds": 1},
        "box": {"golems": {kind: given(golem) | {"lines": 1} for kind, golem in rules.box.golems.items()}},
        "decks": sketch.decks or {},
        "position": _position(sketch.row),
    }
    return msgspec.convert(scenario, Scenario)


def _position(row: str) -> dict[str, Any]:
    cells, exits = [], []
    for room in map(str.split, row.split("|")):
        cells += room
        exits += ["E" * (index < len(room) - 1) + "W" * (index > 0) for index in range(len(room))]
    placed = [([x, 0], cell) for x, cell in enumerate(cells)]
    return {
        "tiles": [{"at": [x, 0], "exits": sides} for x, sides in enumerate(exits)],
        "golems": [{"at": at, "facing": FACINGS[cell[1]]} for at, cell in placed if cell[0].isdigit()],
        "knights": [at for at, cell in placed if cell == "K"],
        "tokens": [{"at": at, "token": TOKENS[cell]} for at, cell in placed if cell in TOKENS],
    }
