import pytest

from domain.commands import Default, LayTile, Pass, Resign, Steal, Stop
from domain.events import GameEnded, LineStarted, NothingHappened, QuestionAsked, QuestionLapsed, TileDrawn
from tests.domain.kit import given, new_game, program

FOUR_APART = "| 1> | 2> | 3> | 4> |"


def ending(game):
    assert isinstance(game.events[-1], GameEnded)
    return game.events[-1].reason, game.view().places


def test_g1_the_game_ends_after_a_line_that_leaves_one_golem():
    game = given("| 1>   <2 |").when(seat1="attack / attack")
    assert (ending(game), len(game.saw(LineStarted))) == (("last_standing", (1, 2)), 2)
    assert game.refusal(1, Default()).code == "game_over"


def test_g1_or_none():
    game = given("| 1>   <2 |", damage=[2, 3]).when(seat1="attack", seat2="attack")
    assert ending(game) == ("none_standing", (1, 1))


@pytest.mark.parametrize(("options", "rounds"), [({}, 8), ({"rounds": 1}, 1), ({"rounds": 14}, 14)])
def test_g1_or_after_the_last_round(options, rounds):
    game = given("| 1> | <2 |", **options)
    for _ in range(rounds):
        game.when()
    assert (ending(game), game.view().round) == (("last_round", (1, 1)), rounds)


@pytest.mark.parametrize(
    ("damage", "places"),
    [([2, 0, 3, 1], (3, 1, 4, 2)), ([1, 1, 2, 3], (1, 1, 3, 4)), ([2, 0, 2, 3], (2, 1, 2, 4))],
)
def test_g2_those_standing_rank_by_damage_and_level_players_share_a_place(damage, places):
    assert given(FOUR_APART, damage=damage, rounds=1).when().view().places == places


def test_g2_it_is_damage_that_counts_and_not_the_lives_left():
    game = given(
        "| 1> | <2 |", golems=["spear"], damage=[2, 1], box={"golems": {"spear": {"lives": 9}}}, rounds=1
    )
    assert game.when().view().places == (2, 1)


def test_g2_the_fallen_come_below_them_the_later_line_first():
    game = given("| 1>   <2 | 3>   <4 |", damage=[3, 3, 0, 3], rounds=1)
    assert game.when(seat1="attack", seat3="wait / attack").view().places == (2, 4, 1, 3)


def test_g2_the_first_line_of_a_later_round_is_later():
    game = given("| 1>   <2 | 3>   <4 |", damage=[0, 3, 0, 3], rounds=2).when(
        seat1="wait / left / right / attack"
    )
    assert game.when(seat3="attack").view().places == (1, 4, 1, 3)


def test_g2_those_who_fell_in_one_line_are_level_though_a_knight_came_after_the_fight():
    game = given("| 1>   <2 | 3>   K  |", damage=[0, 3, 3], event=["rock"])
    assert game.when(seat1="attack", seat3="forward").view().places == (1, 2, 2)


def test_g2_last_come_those_who_resigned_the_later_first():
    game = given("| 1>   <2 | 3> | 4> |", damage=[0, 3]).when(seat1="attack")
    assert game.say(4, Resign()).say(1, Resign()).view().places == (3, 2, 1, 4)


@pytest.mark.parametrize(("tie_break", "places"), [("none", (1, 1, 3)), ("knights", (2, 1, 3))])
def test_g3_knights_beaten_part_level_players_and_only_those(tie_break, places):
    game = given(
        "| 1> | 2>   K  | 3>   K    K  |",
        golems=["spear"] * 3,
        damage=[0, 0, 1],
        rounds=1,
        tie_break=tie_break,
    )
    assert game.when(seat2="attack", seat3="attack").view().places == places


def test_g3_they_part_the_fallen_too():
    game = given("| 1>  <2K |", damage=[3, 3], tie_break="knights")
    assert game.when(seat1="attack", seat2="attack").view().places == (1, 2)


def test_g4_the_golem_leaves_the_field_and_its_question_lapses():
    game = given("| 1>   2>   <3 |").say(2, Resign())
    game.shows("| 1>        <3 |")
    assert (game.asked, game.view().turn) == ([(1, "program"), (3, "program")], 1)


def test_g4_the_round_runs_when_the_last_to_write_resigns():
    game = given("| 1>   2> | <3 |").say(1, program("forward / wait / defend / defend")).say(3, Default())
    game.say(2, Resign()).shows("|      1> | <3 |")


def test_g4_a_program_already_handed_in_never_runs():
    game = given("| 1>   <2 | <3 |").say(1, program("attack / attack / wait / left")).say(1, Resign())
    assert (game.when().damage, game.saw(LineStarted)) == ([0, 0, 0], [])


def test_g4_only_a_player_still_in_the_game_may_resign():
    game = given("| 1>   <2 | 3> | 4> |", damage=[0, 3]).when(seat1="attack").say(3, Resign())
    assert [game.refusal(seat, Resign()).code for seat in (2, 3, 5)] == ["not_in_game"] * 3


def test_g4_a_terrain_card_passes_to_the_next_player_as_a_new_question():
    game = new_game(3, decks={"terrain": ["cross", "chest"]}).say(1, LayTile((0, 0))).say(2, Resign())
    assert (game.asked, game.view().turn, game.view().drawn_tile.chest) == ([(3, "tile")], 3, True)
    assert not game.saw(TileDrawn)
    assert game.say(3, Default()).say(1, Default()).asked == [(3, "tile")]


def test_g4_from_the_last_seat_it_passes_to_the_first():
    game = new_game(3).say(1, Default()).say(2, Default())
    assert game.say(3, Resign()).asked == [(1, "tile")]


@pytest.mark.parametrize("ask", ["golem", "knight", "token"])
def test_g4_any_other_question_of_the_set_up_just_lapses(ask):
    game = new_game(3).skip_to(ask).say(1, Resign())
    asked_before = len(game.events)
    assert game.asked == [(2, ask)]
    game.skip_to("program")
    assert all(
        1 not in event.seats for event in game.events[asked_before:] if isinstance(event, QuestionAsked)
    )


def test_g4_in_mid_line_the_rest_of_what_the_player_drew_has_no_effect():
    game = given("| 1>   K$ | <2 | <3 |", event=["dragon"]).when(seat1="forward", seat2="wait / left")
    game.say(1, Resign()).shows("|      K$ | 2v | <3 |")
    assert [event.reason for event in game.saw(NothingHappened)] == ["golem_out"]


def test_g4_another_players_question_keeps_its_turn_and_gains_the_tile_set_free():
    game = given("| 1>   K  | <2 | <3 |", event=["knight"]).when(seat1="forward").say(2, Resign())
    assert (game.asked, game.view().turn) == ([(1, "knight")], 2)
    assert [command.at for command in game.legal()] == [(0, 0), (2, 0)]


def test_g4_a_thief_loses_the_cards_of_the_player_who_left():
    game = given("| 1>   K  | <2 | <3 |", event=["thief"]).when(seat1="forward", seat2="wait", seat3="wait")
    assert game.say(2, Resign()).refusal(1, Steal(2, 2, 1)).rule == "E5"
    assert game.say(1, Steal(3, 2, 1, turn=2)).view().round == 2


def test_g4_and_the_question_lapses_if_no_legal_answer_is_left():
    game = (
        given("| 1>   K  | <2 | <3 |", event=["thief"]).when(seat1="forward", seat2="wait").say(2, Resign())
    )
    assert [(event.seat, event.ask) for event in game.saw(QuestionLapsed)] == [(1, "thief")]
    assert game.view().round == 2


def test_g4_if_one_player_is_left_the_game_ends_at_once():
    assert ending(new_game().say(2, Resign())) == ("resignation", (1, 2))
    game = given("| 1>   K$ | <2 |", damage=[3], event=["rock"]).when(seat1="forward").say(2, Resign())
    assert (ending(game), game.damage, game.asked) == (("resignation", (1, 2)), [3, 0], [])


def test_g5_an_arbiter_stops_a_game_and_it_is_ranked_as_it_stands():
    game = given("| 1>   K$ | <2 |", damage=[1, 1], event=["rock"]).when(seat1="forward").say(None, Stop())
    assert ending(game) == ("stopped", (1, 1))
    assert game.refusal(1, Pass()).code == game.refusal(None, Stop()).code == "game_over"


def test_g5_even_during_the_set_up():
    assert ending(new_game(3).say(3, Resign()).say(None, Stop())) == ("stopped", (1, 1, 3))


def test_g5_no_seat_may():
    assert given(FOUR_APART).refusal(1, Stop()).code == "forbidden"
