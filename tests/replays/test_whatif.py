import pytest
from msgspec import UNSET

from domain import events as e
from domain.annotations import Flagged
from domain.commands import Default, Pass
from domain.decide import creation
from domain.refusal import Refusal
from replays.errors import Unreadable
from replays.recording import Recording
from replays.scoresheet import read_scoresheet, write_scoresheet
from replays.verify import verify
from replays.whatif import Replacement, read_options, what_if
from replays.whatif_report import compare
from tests.domain.kit import given, program, scenario
from tests.domain.random_games import random_game

FOUR_KNIGHTS = "| 1>   K    K    K    K    <2 |"


def seq_of(game, kind):
    return next(seq for seq, event in enumerate(game.events, start=1) if isinstance(event, kind))


@pytest.mark.parametrize("seed", range(25))
def test_no_change_gives_the_same_game(seed):
    game = random_game(seed)
    other = what_if(game.records())
    assert (other.parting, other.refused) == (None, None)
    assert other.game.events[1:] == game.events[1:]
    assert verify(other.game.records()).created.origin == "whatif"


def test_a_cardboard_game_is_played_again_with_the_cards_that_were_drawn():
    played = given(FOUR_KNIGHTS, event=["paper"], rounds=1).when(seat1="attack / forward / forward")
    sheet = read_scoresheet(write_scoresheet(played.events, "en"))
    assert what_if(sheet.records()).game.events[1:] == sheet.events[1:]
    other = what_if(sheet.records(), {"stunned_knights": "supply"})
    assert verify(other.game.records()).state.supply == sheet.state.supply + 1


def test_it_cannot_pass_for_the_servers_game():
    game = Recording(creation(scenario(), "server", "rules", "g1", e.TournamentTable("t", 1, 1)))
    game.annotate(Flagged(1, 1))
    game.give(1, Default())
    other = what_if(game.records())
    assert other.parting is None
    assert (other.game.created.game, other.game.created.tournament) == (UNSET, UNSET)
    assert not {r.hash for r in other.game.records()} & {r.hash for r in game.records()}


def test_an_option_parts_the_games_and_makes_a_later_command_illegal():
    game = given(FOUR_KNIGHTS, event=["knight"]).when(seat1="attack / forward / forward")
    next_command = game.state.seq + 1
    game.when()
    other = what_if(game.records(), {"stunned_knights": "supply"})
    assert other.parting.played == seq_of(game, e.KnightStunned)
    assert other.refused.seq == next_command
    comparison = compare(game.records(), other, "en")
    assert (comparison.played.board.knights_in_supply, comparison.imagined.board.knights_in_supply) == (0, 1)
    assert "where to put a Knight" in comparison.refused


def test_a_replaced_command_changes_the_result():
    game = given("| 1>   <2 |", rounds=1).when(seat1="attack")
    instead = Replacement(seq_of(game, e.CommandAccepted), program("left / right / wait / back"))
    comparison = compare(game.records(), what_if(game.records(), replacement=instead), "ru")
    assert (comparison.played.places, comparison.imagined.places) == ((1, 2), (1, 1))
    assert comparison.played.event.kind == "line_started"
    assert [side.board.players[1].damage for side in (comparison.played, comparison.imagined)] == [2, 0]


def test_fewer_rounds_end_the_game_and_more_leave_it_unfinished():
    game = given("| 1>   <2 |", rounds=2).when().when(seat1="attack")
    shorter, longer = (what_if(game.records(), {"rounds": rounds}) for rounds in (1, 3))
    assert (shorter.game.state.places, shorter.refused) == ((1, 1), None)
    assert "stops in round 3" in compare(game.records(), longer, "en").imagined.result


def test_a_change_that_is_itself_wrong_is_refused():
    game = given("| 1>   <2 |").when()
    seq = seq_of(game, e.CommandAccepted)
    with pytest.raises(Refusal, match="R2"):
        what_if(game.records(), replacement=Replacement(seq, Pass()))
    with pytest.raises(Unreadable, match=f"the last one before it is seq {seq}"):
        what_if(game.records(), replacement=Replacement(seq + 1, Pass()))


@pytest.mark.parametrize("setting", ["rounds", "rounds=0", "rounds=3.0", "colour=red", "setup=", "=1"])
def test_a_wrong_option_lists_the_right_ones(setting):
    with pytest.raises(Unreadable, match="is one of"):
        read_options([setting])
