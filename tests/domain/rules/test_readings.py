"""The other readings, each beside the usual one."""

import msgspec
import pytest

from domain import events as e
from domain.commands import Default, Pass, Resign
from domain.scenario import READINGS
from projections.preview import preview
from projections.text_board import draw
from tests.domain.kit import given, new_game, program


def knight_placers(game):
    seats = []
    while game.state.ask == "knight":
        seats.append(game.state.waiting[0])
        game.say(seats[-1], Default())
    return seats


@pytest.mark.parametrize(
    ("players", "reading", "seats"),
    [(2, "all", [1, 2, 1, 2]), (3, "all", [1, 2, 3, 1]), (3, "one_each", [1, 2, 3])],
)
def test_s6_goes_round_until_all_four_knights_stand(players, reading, seats):
    game = new_game(players, knights_at_start=reading).skip_to("knight")
    assert knight_placers(game) == seats
    assert game.view().knights_in_supply == 4 - len(seats)


def test_s6_skips_a_seat_that_resigns_when_asked():
    game = new_game(3, knights_at_start="all").skip_to("knight").say(1, Default()).say(2, Resign())
    assert knight_placers(game) == [3, 1, 3]


def test_s6_leaves_a_position_as_it_is():
    game = given("| 1>   K         <2 |", knights_at_start="all")
    game.shows("| 1>   K         <2 |")
    assert game.state.ask == "program"


@pytest.mark.parametrize(("reading", "after"), [("stay", "| 1>   <2 |"), ("swap", "| <2   1> |")])
def test_m6_golems_change_places(reading, after):
    given("| 1>   <2 |", head_on=reading).when(seat1="forward", seat2="forward").shows(after)


def test_m6_no_swap_when_a_third_claims_one_of_the_tiles():
    game = given("| 1>   <2   <3 |", head_on="swap").when(seat1="forward", seat2="forward", seat3="forward")
    game.shows("| 1>   <2   <3 |")
    assert {each.seat: each.rule for each in game.saw(e.GolemBlocked)} == {1: "M5", 2: "M7", 3: "M5"}


def test_m9_the_first_entry_spends_every_chest_for_that_golem_alone():
    game = given("| 1>   $    $    <2 |", chest="once", luck=["loop2"])
    assert [player.chest_spent for player in game.view().players] == [False, False]
    game.when(seat1="loop2 forward")
    assert game.asked == [(1, "chest")]
    assert [player.chest_spent for player in game.view().players] == [True, False]
    assert draw(game.view()).count("chest spent") == 1
    assert game.say(1, Pass()).state.round == 2
    assert game.when(seat1="back", seat2="forward").asked == [(2, "chest")]


def test_m9_an_entry_with_nothing_to_swap_spends_it_too():
    game = given("| 1>   $         <2 |", chest="once").when(seat1="wait / defend / defend / forward")
    assert game.when(seat1="back / forward").state.round == 3
    assert [each.reason for each in game.saw(e.NothingHappened)] == ["chest_spent"]


@pytest.mark.parametrize(("reading", "beaten"), [("weapon", [1, 1]), ("adjacent", [0, 1])])
def test_f3_a_further_striker_earns_no_share(reading, beaten):
    game = given("| 1>        K    <2 |", golems=["spear"], stun_reach=reading)
    assert game.when(seat1="attack", seat2="attack").knights_beaten == beaten


def test_f3_a_knight_on_the_second_tile_stays_and_a_golem_with_him_is_hit():
    game = given("| 1>   K    <2K|", golems=["spear"], stun_reach="adjacent")
    game.when(seat1="attack").shows("| 1>        <2K|")
    assert game.damage == [0, 1]


@pytest.mark.parametrize(("reading", "moves"), [("weapon", 2), ("adjacent", 1)])
def test_f3_the_preview_knows_whether_the_knight_is_still_an_obstacle(reading, moves):
    game = given("| 1>        K  | <2 |", golems=["spear"], luck=["condition"], stun_reach=reading)
    marks = preview(game.state, 1, program("attack / forward / condition wait forward").lines).marks
    assert sum(mark.kind == "move" for mark in marks) == moves


@pytest.mark.parametrize(("reading", "supply"), [("supply", 4), ("gone", 3)])
def test_e1_a_repelled_knight_is_beaten_wherever_he_goes(reading, supply):
    game = given("| 1>   K         <2 |", event=["paper"], repelled_knights=reading).when(seat1="forward")
    game.shows("|      1>        <2 |")
    assert (game.view().knights_in_supply, game.knights_beaten) == (supply, [1, 0])


def test_e3_the_dragon_still_sends_knights_to_the_supply():
    game = given("| 1>   K    K    <2 |", event=["dragon"], repelled_knights="gone").when(seat1="forward")
    assert game.view().knights_in_supply == 4


def test_the_usual_readings_leave_no_trace_named_or_not():
    def played(**options):
        game = given("| 1>   K$        <2 |", event=["paper"], **options).when(seat1="forward")
        return msgspec.json.encode([game.view(), game.events[1:]])

    assert played() == played(**{name: reading.usual for name, reading in READINGS.items()})
    assert not any(word in played() for word in (b"spent", b"swapped_with", b'"gone":', b"head_on"))
