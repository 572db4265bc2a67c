import gzip
import json
import re
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest

from domain import annotations as a
from domain import events as e
from domain.commands import Swap
from projections.explain import Explainer, Selection
from projections.explain.complaints import case_for
from projections.explain.explainer import TELLERS
from projections.explain.text import as_text
from replays.game_records import EVENT_TYPES
from replays.history import moments
from replays.scenario_file import read_scenario_file, run_scenario
from tests.domain.kit import given, program
from tests.domain.random_games import random_game

ARBITER = a.Official("id", "Сова")
TYPED = a.VaultRef("id", "00")
NOTES = [
    a.SeatArrived(1),
    a.ClockStarted("all_arrived"),
    a.ClockRestarted(),
    a.ClockShifted(2500),
    a.DeviceShared((1, 2)),
    a.RematchOffered(1, "next"),
    a.Paused(ARBITER),
    a.Resumed(ARBITER),
    a.StoppedBy(ARBITER),
    a.TimeAdded(ARBITER, 60),
    a.Flagged(1, 3, TYPED, ARBITER, "move"),
    a.Ruled(ARBITER, "changed", TYPED, 9, (2, 1)),
    a.ResultEntered((2, 1)),
    a.SecretsOpened(ARBITER),
]
# Names, hashes, cards' ids and an option's name are the only Latin words in a Russian explanation.
NOT_TRANSLATED = re.compile(r"Otter|[0-9a-f]{16,}|[a-z0-9 -]+#\d+|stunned_knights=supply|card \d|«[^»]*»")


@pytest.fixture(scope="module")
def games():
    with gzip.open(Path(__file__).parents[2] / "cases" / "games.jsonl.gz") as lines:
        scenarios = [json.loads(next(lines))["scenario"] for _ in range(15)]
    for scenario in scenarios:
        scenario["players"] = [{**player, "name": "Otter"} for player in scenario["players"]]
    rare = [run_scenario(*read_scenario_file(json.dumps(scenario).encode())) for scenario in scenarios]
    rare.append(given("| 1>   B         <2 |").when(seat1="forward / attack"))
    return [list(moments(game.records())) for game in [*rare, *map(random_game, range(25))]]


def test_every_type_of_event_has_a_teller_and_occurs_below(games):
    assert set(TELLERS) == set(EVENT_TYPES) == {type(moment.event) for game in games for moment in game}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_event_is_explained(games, language):
    for game in games:
        explanations = Explainer(game, language).select(Selection())
        assert {why.seq for why in explanations} == set(range(1, len(game) + 1))
        for why in explanations:
            event = game[why.seq - 1].event
            assert why.causes and why.rules
            assert all(cause.seq is None or cause.seq <= len(game) for cause in why.causes)
            if isinstance(event, e.Consequence) and why.kind == game[why.seq - 1].record.type:
                assert why.rules[0].id == event.rule
            for text in [why.verdict, *(cause.text for cause in why.causes)]:
                assert "{" not in text and "None" not in text
                assert language == "en" or not re.search("[a-z]{3}", NOT_TRANSLATED.sub("", text)), text


def test_the_arithmetic_is_true_and_picks_the_card_that_was_drawn(games):
    draws = 0
    for game in games:
        for why in Explainer(game, "en").select(Selection(rule="D1")):
            event = game[why.seq - 1].event
            assert all(row.sha256 == sha256(row.text.encode()).hexdigest() for row in why.arithmetic)
            if isinstance(event, e.CardDrawn | e.BarrelBroken | e.TileDrawn):
                [chosen] = [row for row in why.arithmetic if row.chosen]
                assert f"/{event.card}#" in chosen.text
                draws += 1
    assert draws > 100


def test_any_complaint_about_any_moment_has_an_answer(games):
    random = Random(1)
    for game in games:
        known = game[: random.choice([m.record.seq for m in game if m.state.waiting or m.state.over])]
        explainer = Explainer(known, "ru", "spectator")
        for complaint in get_args(a.Complaint):
            case = case_for(explainer, complaint, random.randint(1, 2), random.randint(1, len(known)))
            assert case.answers and 1 <= case.before <= case.after <= len(known)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_kind_of_note_is_explained(language):
    assert set(map(type, NOTES)) == set(get_args(a.KnownAnnotation))
    game = given("| 1>   <2 |")
    for note in [*NOTES, a.Flagged(9, 1)]:
        game.annotate(note)
    *known, strange = Explainer(moments(game.records()), language).select(Selection())[-len(NOTES) - 1 :]
    assert not any(why.kind in why.verdict for why in known if why.kind not in ("paused", "resumed", "ruled"))
    assert len({why.verdict for why in known}) == len(NOTES)
    assert "flagged" in strange.verdict


def running_game(seed, barrel, hidden_lines, swapped_in):
    """Stops in line 1, after a secret swap, with a Thief's question open."""
    board = "| 1>   K  | B  | K    <2 |"
    game = given(board, seed=seed, event=["market", "thief"], luck=["none"], barrel=[barrel])
    game.give(1, program(f"forward / {hidden_lines}"))
    game.give(2, program(f"forward / {hidden_lines}"))
    return game.say(1, Swap(2, 1, swapped_in))


def public_account(game, viewer):
    explainer = Explainer(moments(game.records()), "en", viewer)
    cases = [
        case_for(explainer, kind, seat, game.state.seq) for kind in get_args(a.Complaint) for seat in (1, 2)
    ]
    account = msgspec.json.encode([explainer.select(Selection()), cases]).decode()
    return account.replace(game.created.seed_hash, "")


def test_games_that_differ_only_in_their_secrets_are_explained_alike():
    one = running_game("first seed", "bomb", "left / right / wait", "back")
    other = running_game("second seed", "tools", "attack / defend / back", "left")
    assert public_account(one, "spectator") == public_account(other, "spectator")
    same_for_seat_2 = running_game("second seed", "tools", "left / right / wait", "attack")
    assert public_account(one, 2) == public_account(same_for_seat_2, 2)
    reseeded = running_game("second seed", "bomb", "left / right / wait", "back")
    assert public_account(one, "arbiter") == public_account(reseeded, "arbiter")
    assert public_account(one, "all") != public_account(other, "all")


def test_a_seat_is_told_its_own_cards_and_no_others():
    game = running_game("a seed", "bomb", "left / right / wait", "back")
    text = as_text(Explainer(moments(game.records()), "en", 2).select(Selection()), "en", with_rules=False)
    assert "Otter (2)'s program: 1) “Forward”; 2) “Left”" in text
    assert not any(secret in text for secret in ("Otter (1)'s program: 1)", "“Back”", "“Bomb”", "a seed"))
