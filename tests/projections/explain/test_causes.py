"""Each explanation names the fact that decided the matter, and says when the rule is our own."""

from hashlib import sha256

import pytest

from domain.commands import Default, PlaceKnight, Steal, Swap
from projections.explain import Explainer, Selection
from projections.explain.complaints import case_for
from replays.history import moments
from tests.domain.kit import Game, given, new_game, read_board, scenario


def explainer(game, language="en", viewer="all"):
    return Explainer(moments(game.records()), language, viewer)


def first(game, kind, **wanted):
    return explainer(game).select(Selection(kind=kind, **wanted))[0]


def told(explanation):
    return " ".join([explanation.verdict, *(cause.text for cause in explanation.causes)])


@pytest.mark.parametrize(
    ("board", "seat2", "rule", "house", "fact"),
    [
        ("| 1> |      <2 |", "wait", "M2", (), "[0, 0] has a wall to the east"),
        ("| 1>   L    <2 |", "wait", "M3", ("M3",), "A Logic token lay at [1, 0]"),
        ("| 1>   B  | <2 |", "wait", "M4", (), "[1, 0] has a wall to the east"),
        ("| 1>   B    <2 |", "wait", "M4", (), "Otter (2)'s Golem stood behind it, at [2, 0]"),
        ("| 1>   B    K  | <2 |", "wait", "M4", ("M4",), "[2, 0], was taken: Knight"),
        ("| 1>        <2 |", "forward", "M5", (), "aimed from [2, 0] at [1, 0]"),
        ("| 1>   B         <2 |", "forward", "M5", ("M5",), "where the Barrel would land"),
        ("| 1>   <2 |", "forward", "M6", ("M6",), "aimed the other way, from [1, 0]"),
        ("| 1>   <2 |", "wait", "M7", (), "stood at [1, 0], and did not leave it"),
    ],
)
def test_a_blocked_step(board, seat2, rule, house, fact):
    why = first(given(board).when(seat1="forward", seat2=seat2), "golem_blocked", seat=1)
    assert (why.rules[0].id, why.house_rules) == (rule, house)
    assert fact in told(why)
    assert "sent: the program 1) “Forward”" in why.causes[0].text


def test_a_door_on_one_side_only_is_no_passage():
    position = read_board("| 1>   <2 |")
    position["tiles"][1]["exits"] = ""
    game = Game.local(scenario(["sword", "sword"], position=position)).when(seat1="attack")
    why = first(game, "golem_struck")
    assert "struck a wall" in why.verdict
    assert "[1, 0] has none to the west" in told(why)


@pytest.mark.parametrize(
    ("piece", "chosen", "house"),
    [
        (" ", "second card, “Forward”", ()),
        ("K", "first card, “Left”", ()),
        ("L", "first card, “Left”", ("L2",)),
    ],
)
def test_a_conditions_branch(piece, chosen, house):
    game = given(f"| 1>   {piece}    <2 |", luck=["condition"]).when(seat1="condition left forward")
    why = first(game, "condition_decided")
    assert chosen in why.verdict
    assert why.house_rules == house


@pytest.mark.parametrize(
    ("board", "seat2", "house"),
    [
        ("| 1>   B    2^ |", "wait", False),
        ("| 1>   B  | 2^ |", "wait", True),
        ("| 1>   B    2^ |", "defend", True),
    ],
)
def test_a_bomb_rests_on_a_house_ruling_only_past_a_wall_or_a_defend(board, seat2, house):
    why = first(given(board, barrel=["bomb"]).when(seat1="attack", seat2=seat2), "damage_summed", seat=2)
    assert "Each Bomb does 1 damage" in told(why)
    assert ("F5" in why.house_rules) == house


def test_a_knight_card_with_an_empty_supply_names_the_knight_who_was_stunned():
    game = given("| 1>   K    K    K    K    <2 |", event=["knight"])
    why = first(game.when(seat1="attack / forward / forward"), "nothing_happened")
    assert "no Knight was left in the supply" in why.verdict
    assert "[1, 0] was stunned in round 1, line 1" in told(why)
    assert why.house_rules == ("E2",)


def test_with_all_four_on_the_field_the_printed_rule_decides():
    game = given("| 1>   K    K    K    K    <2 |", event=["knight"]).when(seat1="forward")
    assert first(game, "nothing_happened").house_rules == ()


def test_idleness_has_its_causes():
    game = given("| 1>   K  | <2 | <3 |", golems=["sword", "armoured"], event=["thief"])
    game.when(seat1="forward / wait", seat2="left / right / back").say(1, Steal(2, 2, 1))
    idle = {
        (why.seats[0], why.line): why.verdict for why in explainer(game).select(Selection(kind="golem_idled"))
    }
    assert "“Wait”" in idle[1, 2]
    assert "a Thief had taken its card" in idle[2, 2]
    assert "no such line" in idle[2, 4]
    assert "default program" in idle[3, 1]


def test_staying_with_a_knight_draws_no_card():
    game = given("| 1>   K  | <2 |", event=["rock"]).when(seat1="forward")
    assert first(game, "no_card_drawn").line == 2


def test_damage_is_added_up():
    game = given("| 1>   <2 |", luck=["loop2"]).when(seat1="loop2 attack", seat2="defend")
    why = first(game, "damage_summed")
    assert "Its strength, 2, times its Attacks, 2, is 4" in told(why)
    assert "it was 0, and is now 3" in why.verdict


def test_a_drawn_card_comes_with_arithmetic_that_anyone_can_repeat():
    why = first(given("| 1>   K  | <2 |", seed="s").when(seat1="forward"), "card_drawn")
    deck = [f"{kind}#{n}" for kind, count in new_game().state.box.event.items() for n in range(1, count + 1)]
    hashes = sorted(sha256(f"s/event/1/{card}".encode()).hexdigest() for card in deck)
    assert [(row.sha256, row.chosen) for row in why.arithmetic] == [(hashes[0], True), (hashes[1], False)]
    assert why.arithmetic[0].label in why.verdict


def test_a_stacked_card_is_not_passed_off_as_chance():
    why = first(given("| 1>   K  | <2 |", event=["dragon"]).when(seat1="forward"), "card_drawn")
    assert "This was not chance" in told(why)


def test_a_default_comes_with_its_lot():
    game = given("| 1>   K         <2 |", event=["knight"]).when(seat1="forward").say(1, Default())
    [why] = explainer(game).select(Selection(kind="knight_placed", round=1))
    x, y = why.places[0]
    assert why.arithmetic[0].text == f'rules/lot/2/{{"at":[{x},{y}],"type":"place_knight"}}'
    assert why.arithmetic[0].sha256 < why.arithmetic[1].sha256
    assert "D3" in why.house_rules


def test_filters_combine():
    game = given("| 1>   K         <2 |", event=["knight"]).when(seat1="forward", seat2="back")
    game.say(1, PlaceKnight((0, 0)))
    found = explainer(game).select(Selection(seat=2, round=1, rule="M2"))
    assert [(why.kind, why.line) for why in found] == [("golem_blocked", 1)]


@pytest.mark.parametrize(
    ("card", "answer", "seat", "verdict"),
    [
        ("thief", Steal(2, 2, 1), 2, "changed by a Thief, and by nothing else"),
        ("thief", Steal(2, 2, 1), 1, "Nothing changed"),
        ("market", Swap(2, 1, "back"), 1, "the player's own swap, and by nothing else"),
    ],
)
def test_what_became_of_a_program(card, answer, seat, verdict):
    game = given("| 1>   K  | <2 |", event=[card]).when(seat1="forward", seat2="left").say(1, answer)
    case = case_for(explainer(game), "program", seat, first(game, "line_started").seq)
    assert verdict in case.answers[0].verdict


def test_a_missed_knight_is_traced_to_the_round_in_which_he_left():
    game = given("| 1>   K  | <2 |").when(seat1="attack").when()
    [answer] = case_for(explainer(game), "knight", 1, game.state.seq).answers
    assert (answer.kind, answer.round) == ("knight_stunned", 1)
