import pytest

from domain.commands import HandIn, Pass, Resign
from domain.events import CardDrawn, GolemMoved, LineStarted
from tests.domain.kit import given, program

APART = "| 1> | <2 |"


@pytest.mark.parametrize(("luck", "bonus"), [("loop3", "loop3"), ("none", None)])
def test_r1_the_top_luck_card_names_the_bonus(luck, bonus):
    assert given(APART, luck=[luck]).view().bonus == bonus


def test_r1_each_player_may_use_it_once_and_only_in_its_round():
    game = given(APART, luck=["loop2", "none"])
    assert game.refusal(1, program("loop2 left / loop2 right / wait / back")).rule == "R1"
    assert game.refusal(1, program("loop3 left / right / wait / back")).rule == "R1"
    game.when(seat1="loop2 left", seat2="loop2 left").shows("| <1 | 2> |")
    assert game.refusal(1, program("loop2 left / right / wait / back")).rule == "R1"


def test_r2_all_write_at_the_same_time_and_nothing_runs_until_the_last_has():
    game = given("| 1>      | <2 | <3 |")
    assert game.asked == [(1, "program"), (2, "program"), (3, "program")]
    game.say(3, program("left / right / left / right")).say(1, program("forward / wait / left / right"))
    assert (game.asked, game.saw(LineStarted)) == ([(2, "program")], [])
    assert game.say(2, program("left / right / left / right")).saw(GolemMoved)


def test_r2_only_players_still_in_the_game_write():
    game = given("| 1>   <2 | <3 |", damage=[0, 3]).when(seat1="attack")
    assert game.asked == [(1, "program"), (3, "program")]


@pytest.mark.parametrize("lines", [0, 3, 5])
def test_r2_a_program_fills_exactly_the_golems_lines(lines):
    cards = (("left",), ("right",), ("left",), ("right",), ("wait",))
    assert given(APART).refusal(1, HandIn(cards[:lines])).rule == "R2"


def test_r2_a_program_is_final_once_handed_in():
    game = given(APART).say(1, program("left / right / left / right"))
    refusal = game.refusal(1, program("wait / right / left / right"))
    assert (refusal.code, refusal.rule) == ("not_asked", "R2")


def test_r2_no_other_answer_will_do():
    assert given(APART).refusal(1, Pass()).code == "illegal"


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("loop2 forward", "|           1>           | <2 |"),
        ("loop3 forward", "|                1>      | <2 |"),
        ("subroutine forward left", "|      1^                | <2 |"),
        ("condition left forward", "|      1>                | <2 |"),
    ],
)
def test_r3_what_each_bonus_runs(line, after):
    given("| 1>                     | <2 |", luck=line.split()[:1]).when(seat1=line).shows(after)


def test_r3_a_condition_runs_its_first_card_before_an_obstacle():
    given(APART, luck=["condition"]).when(seat1="condition left right").shows("| 1^ | <2 |")


@pytest.mark.parametrize(
    ("luck", "line"),
    [
        ("none", ""),
        ("none", "left right"),
        ("loop2", "loop2"),
        ("loop2", "loop2 left right"),
        ("loop2", "left loop2"),
        ("loop2", "loop2 loop2"),
        ("condition", "condition left"),
        ("subroutine", "subroutine left right left"),
    ],
)
def test_r3_a_line_has_no_other_shape(luck, line):
    assert given(APART, luck=[luck]).refusal(1, program(f"{line} / wait / back / back")).rule == "R3"


def test_r3_a_loop_takes_one_card_from_the_hand_and_a_condition_two():
    assert given(APART, luck=["loop3"]).say(1, program("loop3 left / left / wait / back")).player(1).program
    game = given(APART, luck=["condition"])
    assert game.refusal(1, program("condition left left / left / wait / back")).rule == "C6"


def test_r4_lines_run_to_the_last_of_the_longest_program_and_a_shorter_one_idles():
    game = given("| 1>   <2 |", golems=["armoured"]).when(seat1="wait", seat2="left / right / wait / attack")
    assert game.saw(LineStarted)[-1].cards == (None, ("attack",))
    assert game.damage == [2, 0]


def test_r4_a_fallen_golems_program_does_not_lengthen_the_round():
    game = given("| 1>   <2 | <3 |", golems=["armoured", "sword", "armoured"], damage=[0, 3])
    assert len(game.when(seat1="attack", seat2="wait", seat3="wait").saw(LineStarted)) == 3


def test_r4_then_all_cards_return_to_the_hands():
    game = given(APART).when(seat1="left / left / wait / back")
    assert (game.view().round, game.player(1).program) == (2, None)
    game.when(seat1="left / left / wait / back").shows(APART)


def who_draws_first(game):
    steps = {f"seat{seat}": "forward / back" for seat in game.state.waiting}
    return [event.seat for event in game.when(**steps).saw(CardDrawn)]


THREE_KNIGHTS = "| 1>   K  | 2>   K  | 3>   K  |"
HARMLESS = {"event": {"greed": 20}}


def test_r5_round_order_starts_one_seat_later_each_round():
    game = given(THREE_KNIGHTS, box=HARMLESS)
    assert [who_draws_first(game) for _ in range(4)] == [[1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 2, 3]]


def test_r5_seats_that_are_out_still_count_for_who_starts():
    game = given(THREE_KNIGHTS, box=HARMLESS).say(2, Resign())
    assert [who_draws_first(game) for _ in range(4)] == [[1, 3], [3, 1], [3, 1], [1, 3]]
