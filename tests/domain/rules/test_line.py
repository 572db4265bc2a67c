import pytest

from domain.commands import Pass
from domain.events import CardSettled, ConditionDecided, GolemMoved, LineStarted, NothingHappened
from tests.domain.kit import given


def test_l1_everyone_turns_up_the_lines_cards():
    game = given("| 1>   $  | <2 |", luck=["condition"]).when(seat1="forward", seat2="condition left right")
    assert game.saw(LineStarted)[0].cards == (("forward",), ("condition", "left", "right"))
    assert game.view().players[1].program[:2] == (("condition", "left", "right"), ("?",))


@pytest.mark.parametrize(
    ("board", "obstacle"),
    [
        ("| 1> |      <2 |", "wall"),
        ("| <1        <2 |", "wall"),
        ("| 1>   <2      |", "golem"),
        ("| 1>   B    <2 |", "barrel"),
        ("| 1>   L    <2 |", "logic"),
        ("| 1>   K    <2 |", "knight"),
        ("| 1>   $    <2 |", None),
        ("|1>K        <2 |", None),
    ],
)
def test_l2_what_is_an_obstacle(board, obstacle):
    (decided,) = given(board, luck=["condition"]).when(seat1="condition left right").saw(ConditionDecided)
    assert (decided.obstacle, decided.card) == (obstacle, "left" if obstacle else "right")


def test_l2_conditions_are_decided_before_anything_moves():
    game = given("|      <1   <2 |", luck=["condition"])
    game.when(seat1="forward", seat2="condition left forward").shows("| <1        2v |")


def test_l3_a_golems_steps_run_in_their_order():
    game = given("| 1^      | <2 |", luck=["subroutine"])
    game.when(seat1="subroutine right forward").shows("|      1> | <2 |")


def test_l3_all_first_steps_come_before_any_second_and_those_before_any_third():
    game = given("| 1>                | 2>                |", luck=["loop3"])
    moved = game.when(seat1="loop3 forward", seat2="loop3 forward").saw(GolemMoved)
    assert [(event.step, event.seat) for event in moved] == [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2)]


def test_l3_a_step_written_after_an_attack_is_still_a_first_step():
    game = given("| 1>        <2 |", luck=["subroutine"])
    game.when(seat1="subroutine attack forward", seat2="forward").shows("| 1>        <2 |")


def test_l4_the_fight_comes_after_the_steps_whatever_the_order_of_the_cards():
    game = given("| 1>        <2 |", luck=["subroutine"])
    assert game.when(seat1="subroutine attack forward").damage == [0, 2]


def test_l4_so_a_golem_can_step_out_of_a_strike_or_into_one():
    assert given("| 1>   <2      |").when(seat1="attack", seat2="back").damage == [0, 0]
    assert given("| 1>        <2 |").when(seat1="attack", seat2="forward").damage == [0, 2]


def test_l5_cards_are_settled_after_the_fight():
    game = given("| 1>   K    <2 |", event=["rock"]).when(seat1="forward", seat2="attack")
    assert [event.reason for event in game.saw(NothingHappened)] == ["knight_gone"]
    assert game.damage == [2, 0]


def test_l5_they_are_settled_step_by_step_and_in_round_order_within_a_step():
    game = given("| 1>        K  | 2>   K  | 3>   K  |", luck=["loop2"], event=["paper"] * 3)
    game.when(seat1="loop2 forward", seat2="forward", seat3="forward")
    assert [event.seat for event in game.saw(CardSettled)] == [2, 3, 1]


def test_l5_a_chest_comes_before_a_card_from_the_same_tile():
    game = given("| 1>   K$ | <2 |", event=["market"]).when(seat1="forward")
    assert game.asked == [(1, "chest")]
    assert game.say(1, Pass()).asked == [(1, "market")]


def test_l5_what_a_fallen_golem_drew_or_entered_has_no_effect():
    game = given("| 1>   K$   <2 | K    <3 |", damage=[3], event=["dragon"])
    game.when(seat1="forward", seat2="attack").shows("|           <2 | K    <3 |")
    assert [event.reason for event in game.saw(NothingHappened)] == ["golem_out", "golem_out"]
    assert game.state.discards == ("dragon#1",)


@pytest.mark.parametrize("card", ["knight", "market", "thief"])
def test_l5_nobody_is_asked_anything_while_fewer_than_two_stand(card):
    game = given("| 1>   K$   <2      |", damage=[0, 3], luck=["subroutine"], event=[card])
    game.when(seat1="subroutine forward attack", seat2="wait")
    assert [event.reason for event in game.saw(NothingHappened)] == ["game_over", "game_over"]
    assert game.view().places == (1, 2)


def test_l5_but_a_knight_still_attacks_the_last_golem():
    game = given("| 1>   K    <2 |", damage=[3, 3], luck=["subroutine"], event=["rock"])
    assert game.when(seat1="subroutine forward attack").view().places == (1, 1)
