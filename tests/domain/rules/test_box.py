"""A club's own numbers, in place of C2, C3, C4 and C7, and a position in place of the set-up."""

from domain.commands import Swap
from domain.events import CardDrawn, NothingHappened
from tests.domain.kit import given, new_game, program, read_board


def with_swords(**figures):
    return {"golems": {"sword": figures}}


def test_a_golems_figures_change_field_by_field():
    golems = given("| 1> | <2 |", box=with_swords(lives=6)).view().golems
    assert (golems["sword"].lives, golems["sword"].lines, golems["sword"].strike) == (6, 4, 2)
    assert golems["spear"].lives == 4


def test_lives_strike_and_reach():
    game = given("| 1>             <2 |", box=with_swords(lives=7, strike=3, reach=3))
    assert game.when(seat1="attack / attack").damage == [0, 6]
    assert (game.when(seat1="attack").damage, game.view().places) == ([0, 7], (1, 2))


def test_broken_by():
    game = given("| 1>   K  | <2 |", box=with_swords(broken_by=["paper"]), event=["paper", "rock"])
    game.when(seat1="forward / back / forward")
    assert (game.damage, game.knights_beaten) == ([1, 0], [1, 0])


def test_one_line():
    game = given("| 1>   <2 |", box=with_swords(lines=1))
    assert game.refusal(1, program("attack / wait")).rule == "R2"
    assert game.when(seat1="attack").damage == [0, 2]


def test_thirteen_lines_leave_no_card_to_swap_and_none_for_greed():
    game = given("| 1>   K$ | <2 |", box=with_swords(lines=13), event=["greed"])
    rest = " / ".join(["left", "right", "attack", "defend"] * 2)
    game.when(seat1=f"forward / forward / back / back / wait / {rest}")
    assert [event.reason for event in game.saw(NothingHappened)] == ["no_swap"]
    assert game.player(1).lines == (13,)


def test_the_event_and_luck_decks_are_replaced_whole():
    game = given("| 1>   K  | <2 |", box={"event": {"market": 1}, "luck": {"loop3": 2}}, rounds=2)
    assert game.view().bonus == "loop3"
    assert game.when(seat1="forward").say(1, Swap(2, 1, "back")).view().bonus == "loop3"
    assert [event.card for event in game.when(seat1="forward").saw(CardDrawn)] == ["market"]


def test_so_is_the_terrain_deck_with_any_number_of_chests_and_exits_in_any_order():
    terrain = {f"крипта #{number}": {"exits": "SN", "chest": number < 3} for number in range(9)}
    tiles = new_game(box={"terrain": terrain}, setup="quick").view().tiles
    assert [(tile.at[0], tile.exits) for tile in tiles] == [(0, "NS")] * 9
    assert sum(tile.chest for tile in tiles) == 3


def test_a_position_opens_at_round_one_and_turn_one():
    view = given("| 1> | <2 |").view()
    assert (view.round, view.turn) == (1, 1)


def test_or_takes_up_a_game_where_it_was_left():
    position = read_board("| 1>   K    <2 |") | {"round": 8, "knights_gone": 2}
    position["golems"][0] |= {"greed": True, "knights_beaten": 2}
    game = new_game(["sword", "spear"], position=position, tie_break="knights")
    assert (game.view().round, game.view().knights_in_supply, game.player(1).lines) == (8, 1, (4, 5))
    assert game.when().view().places == (1, 2)


def test_everyone_is_told_what_was_arranged():
    assert new_game(seed=None).view().arranged == ()
    assert given("| 1> | <2 |", box=with_swords(lives=1)).view().arranged == (
        "seed",
        "decks",
        "position",
        "box",
    )
