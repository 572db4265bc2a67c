from hashlib import sha256

import pytest

from domain.commands import Pass, PlaceKnight, Steal, Swap
from domain.events import CardDrawn, CardStolen, DeckShuffled, LineStarted, NothingHappened
from tests.domain.kit import given, program

MEETING = "| 1>   K  | <2 |"


def why_nothing(game):
    return [event.reason for event in game.saw(NothingHappened)]


def test_e1_a_card_that_breaks_the_golem_deals_one_damage_past_a_defend_and_the_knight_stays():
    game = given(MEETING, event=["rock"], luck=["subroutine"]).when(
        seat1="subroutine forward defend / wait / left / right"
    )
    game.shows("|     1>K | <2 |")
    assert (game.damage, game.knights_beaten) == ([1, 0], [0, 0])


def test_e1_any_other_repels_the_knight_to_the_supply_and_it_counts_as_beaten():
    game = given(MEETING, event=["paper"]).when(seat1="forward")
    game.shows("|      1> | <2 |")
    assert (game.damage, game.knights_beaten, game.view().knights_in_supply) == ([0, 0], [1, 0], 4)


def test_e1_it_is_the_knight_that_was_met_though_the_golem_has_gone_on():
    game = given("| 1>   K    K  | <2 |", event=["paper", "rock"], luck=["loop2"]).when(seat1="loop2 forward")
    game.shows("|          1>K | <2 |")
    assert game.damage == [1, 0]


def test_e1_nothing_happens_if_that_knight_has_left():
    game = given("| 2>   1>   K       |", event=["paper", "rock"], luck=["loop2"])
    game.when(seat1="loop2 forward", seat2="loop2 forward")
    assert (why_nothing(game), game.damage) == (["knight_gone"], [0, 0])


def test_e1_even_if_another_stands_there_now():
    game = given("| 1>   K  | 2>   K  | 3>   K       |", event=["dragon", "knight", "rock"], luck=["loop2"])
    game.when(seat1="forward", seat2="forward", seat3="loop2 forward").say(2, PlaceKnight((5, 0)))
    assert (why_nothing(game), game.damage, game.view().knights) == (["knight_gone"], [0, 0, 0], [(5, 0)])


def test_e2_the_player_puts_a_knight_where_no_golem_barrel_or_knight_is():
    game = given("| 1>   K  | <2   B    K    L    $  |", event=["knight"]).when(seat1="forward")
    assert [command.at for command in game.legal()] == [(0, 0), (5, 0), (6, 0)]
    assert {game.refusal(1, PlaceKnight((x, 0))).rule for x in (1, 2, 3, 4, 9)} == {"E2"}
    assert game.refusal(1, Pass()).rule == "E2"
    game.say(1, PlaceKnight((5, 0))).shows("|     1>K | <2   B    K    KL   $  |")
    assert game.view().knights_in_supply == 1


def test_e2_with_all_four_on_the_field_nothing_happens():
    game = given("| 1>   K    K    K    K  | <2 |", event=["knight"])
    assert why_nothing(game.when(seat1="forward")) == ["no_supply"]


@pytest.mark.parametrize(("stunned_knights", "ask"), [("gone", "program"), ("supply", "knight")])
def test_e2_nor_with_an_empty_supply(stunned_knights, ask):
    game = given("| 1>   K    K    K    K    <2 |", event=["knight"], stunned_knights=stunned_knights)
    assert game.when(seat1="forward", seat2="attack").state.ask == ask


def test_e2_nor_with_no_tile_for_it():
    game = given("|1>K   K  | <2   B  |", event=["knight"])
    assert why_nothing(game.when(seat1="forward")) == ["no_free_tile"]


def test_e3_the_dragon_sends_all_knights_to_the_supply_beaten_by_nobody():
    game = given("| 1>   K  | K   <2K |", event=["dragon"]).when(seat1="forward")
    assert (game.view().knights, game.view().knights_in_supply, game.knights_beaten) == ([], 4, [0, 0])


def test_e3_but_brings_back_none_that_was_stunned():
    game = given("| 1>   K  | K    <2 |", event=["dragon"]).when(seat1="forward", seat2="attack")
    assert game.view().knights_in_supply == 3


def test_e4_greed_allows_one_line_more_in_the_next_round_only():
    game = given("| 1>   K$ | <2 |", event=["greed"]).when(seat1="forward").say(1, Pass())
    assert (game.player(1).lines, game.player(2).lines) == ((4, 5), (4,))
    game.when(seat1="wait / defend / defend / attack / left").shows("|     1^K | <2 |")
    assert game.refusal(1, program("wait / defend / defend / attack / left")).rule == "R2"


def test_e4_the_line_need_not_be_used_and_is_not_kept():
    game = given(MEETING, event=["greed"]).when(seat1="forward")
    assert game.when(seat1="wait").player(1).lines == (4,)


def test_e4_it_does_not_add_up():
    game = given(MEETING, box={"event": {"greed": 3}}).when(seat1="forward / back / forward / back")
    assert game.player(1).lines == (4, 5)
    assert game.when(seat1="forward").player(1).lines == (4, 5)


def robbery(victim, luck="none"):
    return given("| 1>   K    <2 |", event=["thief"], luck=[luck]).when(seat1="forward / wait", seat2=victim)


def test_e5_the_thief_empties_a_place_and_nothing_moves_up():
    game = robbery("wait / attack / left / right").say(1, Steal(2, 2, 1))
    assert game.saw(CardStolen)[0].removed == ("attack",)
    assert [event.cards[1] for event in game.saw(LineStarted)] == [(None,), ("left",), ("right",)]
    assert game.damage == [0, 0]


def test_e5_only_from_a_line_not_yet_run_of_an_opponent_and_never_a_pass():
    game = robbery("wait / attack / left / right")
    assert game.legal() == [Steal(2, 2, 1), Steal(2, 3, 1), Steal(2, 4, 1)]
    for command in [
        Steal(2, 1, 1),
        Steal(2, 5, 1),
        Steal(2, 2, 2),
        Steal(2, 0, 0),
        Steal(1, 2, 1),
        Steal(3, 2, 1),
        Pass(),
    ]:
        assert game.refusal(1, command).rule == "E5"


def test_e5_the_pick_is_blind():
    assert robbery("wait / attack / left / right").view(1).players[1].program[1:] == (("?",),) * 3


def test_e5_removing_a_bonus_removes_its_action_cards():
    game = robbery("wait / subroutine attack left", "subroutine").say(1, Steal(2, 2, 1))
    assert game.saw(CardStolen)[0].removed == ("subroutine", "attack", "left")
    game.shows("|     1>K   <2 |")


@pytest.mark.parametrize(
    ("line", "stolen", "facing"),
    [
        ("subroutine left right", 2, "N"),
        ("subroutine left right", 3, "S"),
        ("condition left right", 2, "W"),
        ("condition left right", 3, "S"),
        ("loop3 left", 2, "W"),
    ],
)
def test_e5_removing_an_action_card_leaves_the_rest_of_its_line(line, stolen, facing):
    game = robbery(f"wait / {line}", line.split()[0]).say(1, Steal(2, 2, stolen))
    assert game.player(2).facing == facing


def test_e5_the_card_returns_to_its_owners_hand_and_the_empty_place_cannot_be_swapped():
    game = given("| 1>   K  | 2>   $  |", event=["thief"])
    game.when(seat1="forward", seat2="forward / wait / left / right").say(1, Steal(2, 2, 1))
    assert Swap(3, 1, "wait") in game.legal()
    assert game.refusal(2, Swap(2, 1, "attack")).rule == "E6"


def test_e5_a_fallen_opponent_cannot_be_robbed():
    game = given("| 1>   K  | 2>   <3 |", event=["thief"], damage=[0, 3])
    game.when(seat1="forward", seat2="wait", seat3="attack")
    assert {command.victim for command in game.legal()} == {3}


@pytest.mark.parametrize(
    "programs", [{"seat1": "forward"}, {"seat1": "wait / left / right / forward", "seat2": "wait"}]
)
def test_e5_with_no_card_to_take_nothing_happens(programs):
    assert why_nothing(given(MEETING, event=["thief"]).when(**programs)) == ["no_card_to_steal"]


def market(written="forward / loop2 left / left / wait"):
    return given(MEETING, event=["market"], luck=["loop2"]).when(seat1=written)


def test_e6_the_player_may_swap_a_card_of_a_line_not_yet_run_or_pass():
    assert market().say(1, Swap(2, 2, "attack")).player(1).facing == "N"
    assert market().say(1, Pass()).player(1).facing == "S"


@pytest.mark.parametrize(
    "swap",
    [
        pytest.param(Swap(1, 1, "attack"), id="a line that has run"),
        pytest.param(Swap(2, 1, "attack"), id="the Bonus"),
        pytest.param(Swap(4, 1, "loop2"), id="for a Bonus"),
        pytest.param(Swap(4, 1, "left"), id="for a card that is not in the hand"),
        pytest.param(Swap(4, 1, "wait"), id="for the same card"),
        pytest.param(Swap(5, 1, "attack"), id="no such line"),
        pytest.param(Swap(-1, 1, "attack"), id="counted from the end"),
    ],
)
def test_e6_what_cannot_be_swapped(swap):
    assert market().refusal(1, swap).rule == "E6"


def test_e6_the_card_taken_out_goes_to_the_hand():
    game = given("| 1>   K$ | <2 |", event=["market"]).when(seat1="forward / wait / left / right")
    assert Swap(3, 1, "wait") not in game.legal()
    assert Swap(3, 1, "wait") in game.say(1, Swap(2, 1, "attack")).legal()


def test_e6_with_no_swap_to_make_nobody_is_asked():
    assert why_nothing(market("wait / left / right / forward")) == ["no_swap"]


def test_e7_when_a_card_must_be_drawn_from_an_empty_deck_the_discards_are_shuffled():
    game = given(MEETING, box={"event": {"greed": 2}}, seed="again").when(
        seat1="forward / back / forward / back"
    )
    assert (game.state.decks["event"], len(game.state.discards), game.saw(DeckShuffled)) == ((), 2, [])
    (shuffled,) = game.when(seat1="forward").saw(DeckShuffled)
    order = sorted(
        ["greed#1", "greed#2"], key=lambda card: sha256(f"again/event/2/{card}".encode()).hexdigest()
    )
    assert (shuffled.number, list(shuffled.cards)) == (2, order)
    assert (game.state.discards, game.state.decks["event"]) == ((order[0],), (order[1],))


def test_e7_a_card_not_yet_settled_is_not_shuffled_in_and_with_no_discards_nothing_is_drawn():
    game = given("| 1>   K  | 2>   K  |", box={"event": {"rock": 1}}).when(seat1="forward", seat2="forward")
    assert [event.seat for event in game.saw(CardDrawn)] == [1]
    assert (why_nothing(game), game.saw(DeckShuffled), game.damage) == (["no_event_cards"], [], [1, 0])
    assert [event.number for event in game.when(seat2="back / forward").saw(DeckShuffled)] == [2]
