"""Whole games and refusals from a second program, written to the same rules apart from this one."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from domain.refusal import Refusal
from projections.view import view_of
from replays.recording import Recording
from replays.scenario_file import read_scenario_file, run_scenario
from replays.verify import verify

CASES = Path(__file__).parents[1] / "cases"
GAMES = {
    f"{name}-{number}": line
    for name in ("games", "readings")
    for number, line in enumerate(gzip.decompress((CASES / f"{name}.jsonl.gz").read_bytes()).splitlines())
}
REFUSALS = [json.loads(line) for line in (CASES / "refusals.jsonl").read_bytes().splitlines()]


def assert_shows(game, expected):
    view = json.loads(msgspec.json.encode(view_of(game.state)))
    view["players"] = [{name: p[name] for name in expected["players"][0]} for p in view["players"]]
    view["tokens"] = [{"at": token["at"], "token": token["token"]} for token in view["tokens"]]
    assert {name: view[name] for name in expected} == expected


@pytest.mark.parametrize("name", GAMES)
def test_each_command_gives_the_expected_view(name):
    case = json.loads(GAMES[name])
    scenario, commands = read_scenario_file(json.dumps(case["scenario"]).encode())
    expected, *changes = case["views"]
    game = Recording.local(scenario)
    assert_shows(game, expected)
    for (seat, command), change in zip(commands, changes, strict=True):
        game.give(seat, command)
        expected |= change
        assert_shows(game, expected)
    assert verify(game.records()).state == game.state


@pytest.mark.parametrize("case", REFUSALS, ids=lambda case: case["name"])
def test_the_last_command_is_refused_by_its_rule(case):
    scenario, (*legal, last) = read_scenario_file(json.dumps(case["scenario"]).encode())
    game = run_scenario(scenario, legal)
    before = game.records()
    with pytest.raises(Refusal) as refusal:
        game.give(*last)
    assert refusal.value.code == "illegal"
    assert refusal.value.rule in case["rules"]
    assert game.records() == before
