import pytest

from domain.commands import Pass, PlaceToken, Steal, Swap
from domain.geometry import within_one
from server.bots import choose, imagination
from server.bots.planning import DRAFTING_WORK, TRIAL_WORK
from tests.domain.kit import given, new_game


@pytest.fixture(params=["a", "b", "c"])
def answer(request):
    return lambda game, seat=1: choose("hunter", game.view(seat), seat, request.param)


def hunt(game, answer):
    """One round, in which the rivals idle."""
    game.say(1, answer(game))
    return game.when()


def test_it_finds_its_way_round_a_corner(answer):
    game = given(
        """
        +----+----+
        | 1>      |
        +----+    +
        |####| 2v |
        +----+----+""",
        luck=["none"],
    )
    assert hunt(game, answer).damage[1] >= 2


def test_it_uses_the_bonus_to_reach_a_rival_who_is_far_away(answer):
    game = given("| 1>                       2> |", luck=["loop3"])
    assert hunt(game, answer).damage[1] >= 2


def test_it_strikes_a_knight_rather_than_walk_into_it(answer):
    game = given("| 1>        K  | <2 |", luck=["none"], event=["rock"])
    assert (hunt(game, answer).knights_beaten, game.damage) == ([1, 0], [0, 0])


def test_it_breaks_through_a_logic_token(answer):
    game = given("| 1>   L         2> |", luck=["none", "none"])
    assert hunt(hunt(game, answer), answer).damage[1] >= 2


def test_at_the_chest_it_swaps_in_a_strike(answer):
    game = given("| 1>   $    2> |", luck=["none"]).when(seat1="forward / wait / left / right")
    swap = answer(game)
    assert isinstance(swap, Swap)
    assert game.say(1, swap).damage == [0, 2]


def test_and_keeps_a_program_that_wins_already(answer):
    assert answer(given("| 1>   $    2> |").when(seat1="forward / attack / attack / wait")) == Pass()


def test_as_the_thief_it_takes_the_bonus(answer):
    game = given("| 1>   K  | <2 |", event=["thief"], luck=["loop2"])
    assert answer(game.when(seat1="forward", seat2="wait / left / loop2 attack / right")) == Steal(2, 3, 1)


def test_it_lays_no_barrel_beside_its_own_golem(answer):
    games = [new_game(seed=str(seed)).skip_to("token") for seed in range(10)]
    laid = [(answer(game), game.player(1).at) for game in games if answer(game) != Pass()]
    assert laid
    assert all(
        token == PlaceToken(token.at, "barrel") and not within_one(token.at, own) for token, own in laid
    )


def test_it_takes_the_golem_that_a_clubs_box_made_strongest(answer):
    game = new_game(box={"golems": {"armoured": {"lives": 9}}}).skip_to("golem")
    assert answer(game).golem == "armoured"


def test_its_work_is_bounded_in_the_largest_game(answer, monkeypatch):
    tiles = [{"at": [x, y], "exits": "NESW", "chest": True} for x in range(8) for y in range(8)]
    golems = [{"at": [2 * n, 2 * n], "facing": "E"} for n in range(4)]
    game = new_game(
        ["sword"] * 4,
        box={"golems": {"sword": {"lines": 12, "lives": 1000, "reach": 1000}}},
        position={"tiles": tiles, "golems": golems},
        decks={"luck": ["subroutine"]},
    )
    lines_run, run_line = [], imagination.run_line
    monkeypatch.setattr(imagination, "run_line", lambda table: lines_run.append(run_line(table)))
    answer(game)
    assert 0 < len(lines_run) <= DRAFTING_WORK + TRIAL_WORK

    lines_run.clear()
    turns = " / ".join(["left", "right", "attack", "defend"] * 2)
    game.when(seat1=f"forward / forward / back / back / {turns}")
    assert game.asked == [(1, "chest")]
    answer(game)
    assert 0 < len(lines_run) <= DRAFTING_WORK + TRIAL_WORK
