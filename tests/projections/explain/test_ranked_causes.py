"""A complaint is answered first by what thwarted the player."""

import pytest

from domain.commands import Default, Steal, Swap
from projections.explain.complaints import case_for
from tests.domain.kit import given, program
from tests.projections.explain.test_causes import explainer, first, told


def robbed():
    game = given("| 1>   K  |      <2 |", event=["thief"])
    return game.when(seat1="forward", seat2="wait / defend / forward / defend").say(1, Steal(2, 3, 1))


def about_a_move(game, seat, line=0, picked=0, language="en", viewer="all", round_=1):
    teller = explainer(game, language, viewer)
    return case_for(teller, "move", seat, teller.story.seqs_of(round_, line)[0], picked)


@pytest.mark.parametrize("line", range(5))
def test_a_stolen_move_leads_whichever_line_is_flagged(line):
    game = robbed()
    case = about_a_move(game, 2, line, viewer="spectator")
    assert case.main.verdict == "Otter (2)'s Golem lost a move in line 3: a Thief had taken “Forward”."
    assert explainer(game).story.round_and_line(case.after) == (1, 3)
    assert "в строке 3: Вор забрал" in about_a_move(game, 2, line, language="ru").main.verdict


def test_the_arbiter_may_pick_a_lesser_cause():
    game = robbed()
    ranked = [(each.kind, each.line) for each in about_a_move(game, 2).answers]
    assert ranked == [("move_stolen", 3), ("golem_idled", 1), ("golem_defended", 2), ("golem_defended", 4)]
    picked = about_a_move(game, 2, picked=1)
    assert "“Wait”" in picked.main.verdict and explainer(game).story.round_and_line(picked.after) == (1, 1)
    assert about_a_move(game, 2, picked=99).main.kind == "move_stolen"


@pytest.mark.parametrize(
    ("board", "luck", "lines", "kind", "line"),
    [
        ("| 1> |      <2 |", "none", "wait / left / forward / defend", "golem_blocked", 3),
        ("| 1> |      <2 |", "condition", "wait / condition left forward", "condition_decided", 2),
        ("| 1>        <2 |", "none", "wait / forward / left / defend", "golem_moved", 2),
        ("| 1>        <2 |", "none", "wait / left / right / defend", "no_move_written", 0),
    ],
)
def test_a_wait_never_leads(board, luck, lines, kind, line):
    main = about_a_move(given(board, luck=[luck]).when(seat1=lines), 1).main
    assert (main.kind, main.line) == (kind, line)


def test_a_move_that_was_swapped_away_is_told_only_to_those_who_may_know():
    game = given("| 1>   K       | <2 |", event=["market"])
    game.when(seat1="forward / wait / forward / defend", seat2="left").say(1, Swap(3, 1, "left"))
    assert (
        "line 3: the player had swapped “Forward” for “Left”" in about_a_move(game, 1, viewer=1).main.verdict
    )
    assert "move_swapped" not in [each.kind for each in about_a_move(game, 1, viewer=2).answers]


def test_a_golem_that_had_fallen_could_not_move():
    game = given("| 1>   <2 | <3 |", luck=["loop3"]).when(
        seat1="loop3 attack / attack", seat2="wait / left / right / back", seat3="left"
    )
    assert about_a_move(game, 2).main.kind == about_a_move(game, 2, line=4).main.kind == "golem_fell"


def test_a_wait_beside_a_stolen_card_is_not_blamed():
    game = given("| 1>   K  |      <2 |", event=["thief"], luck=["subroutine"])
    game.when(seat1="forward", seat2="left / subroutine wait forward").say(1, Steal(2, 2, 3))
    assert "a Thief had taken its card" in first(game, "golem_idled", seat=2, line=2).verdict


def test_the_empty_default_is_never_called_an_accepted_program():
    game = given("| 1>        <2 |")
    game.give(1, Default())
    hidden = explainer(game, viewer="spectator")
    assert "default" not in told(hidden.explain(hidden.story.last))
    game.give(2, program("left / right / wait / back"))
    main = about_a_move(game, 1, viewer="spectator").main
    assert "empty default program ran" in main.verdict and "A program was accepted" not in told(main)


def test_a_knight_card_that_found_no_knight_leads_the_stunning():
    game = given("| 1>   K    K    K    K    <2 |", event=["knight"]).when(seat1="attack / forward / forward")
    case = case_for(explainer(game), "knight", 1, first(game, "programs_laid").seq)
    assert [each.kind for each in case.answers][:2] == ["nothing_happened", "knight_stunned"]


def test_every_tile_that_a_sentence_names_is_one_to_look_at():
    why = first(given("| 1>        <2 |").when(seat1="back"), "golem_blocked")
    assert "[-1, 0]" in told(why) and why.places == ((0, 0), (-1, 0))
