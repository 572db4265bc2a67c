from collections import Counter

import pytest

from domain.cards import kind_of
from domain.commands import Swap
from domain.events import GolemMoved, KnightAttacked, RoundStarted
from domain.refusal import Refusal
from tests.domain.kit import given, new_game, program, read_board


def deck(name):
    shuffled = next(event for event in new_game().events if getattr(event, "deck", None) == name)
    return Counter(map(kind_of, shuffled.cards))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_c1_two_to_four_players_have_one_golem_each(players):
    view = new_game(players, setup="quick").view()
    assert len({player.at for player in view.players if player.golem}) == players


@pytest.mark.parametrize("players", [0, 1, 5])
def test_c1_no_other_number_plays(players):
    with pytest.raises(Refusal, match=r"players must be 2 to 4.*C1"):
        new_game(players)


@pytest.mark.parametrize(
    ("card", "exits"),
    {
        "cross": "NESW",
        "tee-a": "NES",
        "tee-b": "ESW",
        "hall-a": "NS",
        "hall-b": "EW",
        "bend-a": "NE",
        "bend-b": "ES",
        "dead-end": "N",
        "chest": "SW",
    }.items(),
)
def test_c2_the_nine_terrain_cards(card, exits):
    drawn = new_game(decks={"terrain": [card]}).view().drawn_tile
    assert (drawn.exits, drawn.chest) == (exits, card == "chest")
    assert deck("terrain").total() == 9


@pytest.mark.parametrize(
    ("golem", "lines", "next_door", "two_away"),
    [("sword", 4, 2, 0), ("spear", 4, 1, 1), ("armoured", 3, 2, 0)],
)
def test_c3_each_golem_has_four_lives_and_its_own_lines_strike_and_reach(golem, lines, next_door, two_away):
    game = given("| 1>   <2 |", golems=[golem])
    assert (game.view().golems[golem].lives, game.player(1).lines) == (4, (lines,))
    assert game.when(seat1="attack").damage == [0, next_door]
    assert given("| 1>        <2 |", golems=[golem]).when(seat1="attack").damage == [0, two_away]


@pytest.mark.parametrize(
    ("golem", "broken_by"), [("sword", ["rock", "scissors"]), ("spear", ["scissors"]), ("armoured", ["rock"])]
)
def test_c3_each_golem_is_broken_by_its_own_cards(golem, broken_by):
    def breaks(card):
        return (
            given("| 1>   K  | <2 |", golems=[golem], event=[card]).when(seat1="forward").saw(KnightAttacked)
        )

    assert [card for card in ("rock", "scissors", "paper") if breaks(card)] == broken_by


def test_c3_several_players_may_take_the_same_type():
    assert [p.golem for p in new_game(["spear"] * 4, setup="quick").view().players] == ["spear"] * 4


def test_c3_damage_weakens_nothing():
    game = given("| 1>   <2 |", damage=[3])
    assert game.player(1).lines == (4,)
    assert game.when(seat1="attack").damage == [3, 2]


def test_c4_the_event_deck():
    singles = dict.fromkeys(["dragon", "greed", "market", "thief"], 1)
    assert deck("event") == {"rock": 10, "scissors": 10, "paper": 10, "knight": 4, **singles}


def test_c5_the_supply_is_the_four_knights_less_those_on_the_field_or_out_of_the_game():
    game = given("| 1>   K    K    <2 |")
    assert game.view().knights_in_supply == 2
    view = game.when(seat1="attack").view()
    assert (len(view.knights), view.knights_in_supply) == (1, 2)


@pytest.mark.parametrize("card", ["forward", "back", "left", "right", "attack", "defend"])
def test_c6_a_player_has_two_of_each_card(card):
    game = given("| 1> | <2 |", golems=["armoured"])
    assert game.refusal(1, program(f"{card} / {card} / {card}")).rule == "C6"
    assert game.say(1, program(f"{card} / {card} / wait")).asked == [(2, "program")]


def test_c6_but_only_one_wait():
    assert given("| 1> | <2 |").refusal(1, program("wait / wait / left / right")).rule == "C6"


def test_c6_a_card_that_has_run_stays_out_of_the_hand_until_the_round_ends():
    game = given("| 1>   $  | <2 |").when(seat1="wait / forward / left / right")
    assert game.refusal(1, Swap(3, 1, "wait")).rule == "E6"


def test_c7_the_luck_deck_lasts_fourteen_rounds():
    game = given("| 1> | <2 |", rounds=14)
    for _ in range(14):
        game.when()
    bonuses = Counter(event.bonus for event in game.events if isinstance(event, RoundStarted))
    assert bonuses == {"loop2": 4, "loop3": 2, "condition": 4, "subroutine": 2, None: 2}


def test_c8_the_barrel_deck():
    assert deck("barrel") == {"splinters": 2, "bomb": 2, "tools": 1}


def test_c8_there_are_four_logic_tokens():
    assert len(given("| 1>   L    L    L    L    <2 |").view().tokens) == 4
    with pytest.raises(Refusal, match=r"Logic tokens.*C8"):
        given("| 1>   L    L    L    L    L    <2 |")


@pytest.mark.parametrize(
    ("west", "east", "joined"), [("E", "W", True), ("E", "NES", False), ("NSW", "W", False)]
)
def test_c9_a_passage_needs_both_tiles_open(west, east, joined):
    position = read_board("| 1>      | <2 |")
    position["tiles"][0]["exits"], position["tiles"][1]["exits"] = west, east
    game = new_game(["sword", "sword"], position=position).when(seat1="forward")
    assert bool(game.saw(GolemMoved)) == joined
