import msgspec
import pytest
from msgspec import UNSET

from domain.commands import Default, Steal, Stop, Swap
from replays.game_records import seen_records
from tests.domain.kit import given, program

AT_THE_CHEST = "| 1>   $  | <2   B  |"


def all_that_is_sent(game, viewer):
    return msgspec.json.encode([game.view(viewer), seen_records(game.records(), viewer)]).decode()


@pytest.mark.parametrize("viewer", [1, 2, "spectator"])
@pytest.mark.parametrize("secret", ["open sesame", "thief", "loop3", "tools", "salt"])
def test_h1_nobody_sees_the_seed_the_order_of_a_deck_or_a_barrels_card(viewer, secret):
    game = given(AT_THE_CHEST, seed="open sesame", event=["thief"], luck=["none", "loop3"], barrel=["tools"])
    assert secret in all_that_is_sent(game, "all")
    assert secret not in all_that_is_sent(game, viewer)


@pytest.mark.parametrize("viewer", [2, "spectator"])
def test_h1_anyone_sees_who_has_handed_in_a_program_and_no_more(viewer):
    game = given(AT_THE_CHEST).say(1, program("attack / wait / left / right"))
    assert (game.asked, game.view(viewer).players[0].program) == ([(2, "program")], None)
    assert "attack" not in all_that_is_sent(game, viewer)
    assert game.player(1).program[0] == ("attack",)


def test_h1_an_idle_program_looks_like_any_other():
    idle, busy = given(AT_THE_CHEST), given(AT_THE_CHEST)
    idle.give(1, Default(), "clock")
    busy.give(1, program("attack / wait / left / right"))
    assert idle.view(2) == busy.view(2)
    assert [r.data for r in seen_records(idle.records(), 2)] == [
        r.data for r in seen_records(busy.records(), 2)
    ]


def test_h1_once_all_have_anyone_sees_how_many_cards_lie_in_each_line():
    game = given(AT_THE_CHEST, luck=["loop2"]).when(seat1="forward / wait / loop2 attack / left")
    assert [player.program for player in game.view().players] == [
        (("forward",), ("?",), ("?", "?"), ("?",)),
        (),
    ]


def test_h1_and_in_which_line_a_swap_was_made_but_not_what_went_out_or_in():
    game = given("| 1>   K$ | <2 |", event=["market"]).when(seat1="forward / wait / attack / left")
    game.say(1, Swap(3, 1, "right"))
    swapped = next(record for record in seen_records(game.records(), 2) if record.type == "card_swapped")
    assert msgspec.json.decode(swapped.data) == {"rule": "M9", "seat": 1, "line": 3}
    assert "right" not in all_that_is_sent(game, 2)
    assert "attack" not in all_that_is_sent(game.say(1, Default()), 2)


def test_h1_a_stolen_card_is_shown_to_all_and_its_place_shows_empty():
    game = given("| 1>   K  | 2>   $  |", event=["thief"]).when(seat1="forward", seat2="forward / attack")
    game.say(1, Steal(2, 2, 1))
    assert "attack" in all_that_is_sent(game, "spectator")
    assert game.view().players[1].program == (("forward",), (None,), ("?",), ("?",))


def test_h1_the_lines_that_a_fallen_golem_never_ran_stay_hidden():
    game = given("| 1>   <2 | 3>   $  |", damage=[0, 3])
    game.when(seat1="attack", seat2="wait / back", seat3="wait / forward")
    assert game.view().players[1].program == (("wait",), ("?",), ("?",), ("?",))
    assert "back" not in all_that_is_sent(game, 1)


def test_h2_when_the_game_has_ended_everything_is_open():
    game = given(AT_THE_CHEST, barrel=["tools"]).when(seat1="forward / attack")
    assert (game.view().tokens[0].card, game.view().players[0].program[1]) == (UNSET, ("?",))
    view = game.say(None, Stop()).view()
    assert (view.tokens[0].card, view.players[0].program[1]) == ("tools", ("attack",))
