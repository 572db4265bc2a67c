import pytest

from domain.commands import Pass, Swap
from domain.events import CardDrawn, GolemBlocked, GolemMoved
from tests.domain.kit import given


def blocked(game):
    return {event.seat: event.rule for event in game.saw(GolemBlocked)}


def all_forward(board, **settings):
    game = given(board, **settings)
    return game.when(**{f"seat{seat}": "forward" for seat in game.state.waiting})


@pytest.mark.parametrize(
    ("card", "after"),
    [
        ("left", "|      1^      | <2 |"),
        ("right", "|      1v      | <2 |"),
        ("forward", "|           1> | <2 |"),
        ("back", "| 1>           | <2 |"),
    ],
)
def test_m1_a_card_turns_the_golem_or_moves_it_without_turning(card, after):
    given("|      1>      | <2 |").when(seat1=card).shows(after)


def test_m1_north_is_where_y_is_smaller():
    game = given("""
        +----+----+
        |    | 2v |
        +    +    +
        | 1^ |    |
        +----+----+""").when(seat1="forward", seat2="forward")
    assert [(event.origin, event.to) for event in game.saw(GolemMoved)] == [
        ((0, 1), (0, 0)),
        ((1, 0), (1, 1)),
    ]


def test_m2_without_a_passage_the_golem_stays():
    game = given("| 1> |      <2 |").when(seat1="forward", seat2="back")
    game.shows("| 1> |      <2 |")
    assert blocked(game) == {1: "M2", 2: "M2"}


def test_m3_a_logic_token_stops_a_golem_and_cannot_be_pushed():
    game = given("| 1>   L       | <2 |").when(seat1="forward")
    game.shows("| 1>   L       | <2 |")
    assert blocked(game) == {1: "M3"}


def test_m4_a_golem_pushes_a_barrel_forwards_or_backwards():
    game = given("| 1>   B       | <2   B    $  |").when(seat1="forward", seat2="back")
    game.shows("|      1>   B  |      <2   B$ |")


def test_m4_a_pushed_barrel_keeps_its_card():
    game = given("| 1>   B       | <2   B  |", barrel=["tools", "bomb"], damage=[2])
    assert game.when(seat1="forward / attack").damage == [1, 0]


@pytest.mark.parametrize("behind", ["|    ", "  K  ", "  B  ", "  L  ", "  3^ "])
def test_m4_the_barrel_needs_a_passage_and_an_empty_tile(behind):
    board = f"| 1>   B  {behind}| <2 |"
    game = given(board).when(seat1="forward")
    game.shows(board)
    assert blocked(game) == {1: "M4"}


def test_m4_the_tile_must_have_been_empty_when_the_step_began():
    all_forward("| 1>   B    2>      |").shows("| 1>   B         2> |")


def test_m5_golems_that_claim_one_tile_all_stay():
    game = all_forward("""
        +----+----+----+
        | 1>        <2 |
        +----+    +----+
        |####| 3^ |####|
        +----+----+----+""")
    assert blocked(game) == {1: "M5", 2: "M5", 3: "M5"}
    assert not game.saw(GolemMoved)


@pytest.mark.parametrize("board", ["| 1>   B         <2 |", "| 1>   B         B    <2 |"])
def test_m5_a_barrel_claims_the_tile_that_it_would_enter(board):
    game = all_forward(board)
    game.shows(board)
    assert blocked(game) == {1: "M5", 2: "M5"}


def test_m5_two_golems_cannot_push_one_barrel_two_ways():
    game = all_forward("""
        +----+----+----+
        |####|    |####|
        +----+    +----+
        | 1>   B       |
        +----+    +----+
        |####| 2^ |####|
        +----+----+----+""")
    assert blocked(game) == {1: "M5", 2: "M5"}


def test_m5_a_golem_whose_push_failed_claims_nothing():
    all_forward("""
        +----+----+----+
        | 1>   B       |
        +----+    +----+
        |####| 2^ |####|
        +----+----+----+""").shows("""
        +----+----+----+
        |      1>   B  |
        +----+    +----+
        |####| 2^ |####|
        +----+----+----+""")


def test_m5_a_golem_that_will_be_stopped_head_on_still_claims():
    game = all_forward("| 1>   <2   <3 |")
    assert blocked(game) == {1: "M5", 2: "M6", 3: "M5"}


def test_m6_two_golems_that_aim_at_each_other_both_stay():
    game = given("| 1>   2> |").when(seat1="forward", seat2="back")
    game.shows("| 1>   2> |")
    assert blocked(game) == {1: "M6", 2: "M6"}


@pytest.mark.parametrize("card", ["wait", "left", "attack"])
def test_m7_a_golem_behind_one_that_stays_stays_too(card):
    assert blocked(given("| 1>   2>      |").when(seat1="forward", seat2=card)) == {1: "M7"}


def test_m7_so_does_a_whole_queue():
    assert blocked(all_forward("| 1>   2>   3>   4> |")) == {1: "M7", 2: "M7", 3: "M7", 4: "M2"}


def test_m7_so_does_a_queue_behind_a_contested_tile():
    assert blocked(all_forward("| 1>   2>        <3 |")) == {1: "M7", 2: "M5", 3: "M5"}


def test_m7_a_golem_may_follow_one_that_leaves():
    game = all_forward("| 1>   2>   3>   B       |")
    game.shows("|      1>   2>   3>   B  |")
    assert [event.seat for event in game.saw(GolemMoved)] == [3, 2, 1]


def test_m7_four_golems_may_follow_each_other_round_a_ring():
    all_forward("""
        +----+----+
        | 1>   2v |
        +    +    +
        | 4^   <3 |
        +----+----+""").shows("""
        +----+----+
        | 4^   1> |
        +    +    +
        | <3   2v |
        +----+----+""")


def test_m8_a_knight_stops_nobody_and_the_golem_draws_face_up_and_goes_on():
    game = given("| 1>   K       | <2 |", luck=["loop2"], event=["greed"]).when(seat1="loop2 forward")
    game.shows("|      K    1> | <2 |")
    assert [(event.seat, event.card) for event in game.saw(CardDrawn)] == [(1, "greed")]


def test_m8_every_entry_draws():
    game = given("| 1>   K       | <2 |", event=["greed", "rock"]).when(seat1="forward / forward / back")
    assert [event.card for event in game.saw(CardDrawn)] == ["greed", "rock"]


def test_m8_staying_on_a_knights_tile_draws_nothing():
    assert not given("|1>K | <2 |").when(seat1="forward / left / wait").saw(CardDrawn)


def test_m8_nor_does_failing_to_enter_it():
    assert not all_forward("| 1>   K    <2 |").saw(CardDrawn)


def test_m9_a_golem_that_enters_the_chests_tile_may_swap_a_card():
    game = given("| 1>   $    <2 |").when(seat1="forward / wait")
    assert game.asked == [(1, "chest")]
    assert game.say(1, Swap(2, 1, "attack")).damage == [0, 2]


def test_m9_the_limits_of_the_market_apply():
    assert given("| 1>   $  | <2 |").when(seat1="forward").refusal(1, Swap(1, 1, "attack")).rule == "E6"
    assert given("| 1>   $  | <2 |").when(seat1="wait / left / right / forward").view().round == 2


def test_m9_the_chest_is_never_used_up():
    game = given("| 1>   $  | <2 |").when(seat1="forward / back / forward / wait")
    assert game.say(1, Swap(4, 1, "left")).asked == [(1, "chest")]


def test_m9_passing_through_is_an_entry():
    game = given("| 1>   $       | <2 |", luck=["loop2"]).when(seat1="loop2 forward")
    assert game.asked == [(1, "chest")]
    assert game.say(1, Pass()).view().round == 2


def test_m9_being_placed_there_is_no_entry():
    assert given("|1>$ | <2 |").when(seat1="forward / left").view().round == 2
