"""Each other reading, as it is told, explained, written down and played again."""

import re

import msgspec
import pytest

from domain.commands import Default
from domain.scenario import READINGS
from domain.tournament.settings import PRESETS
from projections.explain import Explainer, Selection
from projections.narration import Narrator
from projections.rulebook import name_of
from replays.history import moments
from replays.scoresheet import read_scoresheet
from replays.whatif import read_options, what_if
from replays.whatif_report import compare
from server.disputes.audited_game import AuditedGame
from server.disputes.whatif_panel import whatif_panel
from server.tournaments.settings_patch import patched
from tests.domain.kit import given, new_game


def set_up(**options):
    return new_game(tokens=0, **options).skip_to("program").say(1, Default())


def head_on(**options):
    return given("| 1>   <2 |", **options).when(seat1="forward", seat2="forward")


def two_chests(**options):
    game = given("| 1>   $    $    <2 |", luck=["loop2"], **options)
    return game.when(seat1="wait / defend / defend / loop2 forward")


def far_strikes(**options):
    game = given("| 1>        K    <2 |", golems=["spear"], **options)
    return game.when(seat1="attack / attack", seat2="wait / attack")


def repelling(**options):
    game = given("| 1>   K    K    <2 |", event=["paper"], **options)
    return game.when(seat1="forward / attack")


GAMES = {
    "knights_at_start": (set_up, ["Knight"]),
    "head_on": (head_on, ["slips past"]),
    "chest": (two_chests, ["opens only once", "has had the chest already"]),
    "stun_reach": (far_strikes, ["too far away to stun"]),
    "repelled_knights": (repelling, ["drives him out of the game"]),
}


def other(option):
    return GAMES[option][0](**{option: READINGS[option].other})


@pytest.mark.parametrize("option", READINGS)
def test_it_is_narrated(option):
    narrator = Narrator(["Fox", "Otter"], "en")
    told = [narrator.tell(each.type, msgspec.json.decode(each.data)).text for each in other(option).records()]
    assert all(words in " ".join(told) for words in GAMES[option][1])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("option", READINGS)
def test_it_is_explained_at_the_start_and_where_it_acts(option, language):
    def resting_on_it(game):
        whys = Explainer(moments(game.records()), language).select(Selection())
        reading = name_of("reading", option, language)
        return [why for why in whys if any(reading in cause.text for cause in why.causes)]

    created, *later = resting_on_it(other(option))
    assert created.seq == 1 and later
    assert all(READINGS[option].rule in why.house_rules for why in later)
    assert not resting_on_it(GAMES[option][0]())


@pytest.mark.parametrize("option", READINGS)
def test_a_what_if_goes_either_way(option):
    usual, reading = GAMES[option][0](), READINGS[option]
    for game, same, different in (
        (usual, reading.usual, reading.other),
        (other(option), reading.other, reading.usual),
    ):
        records = game.records()
        assert what_if(records, read_options([f"{option}={same}"])).parting is None
        comparison = compare(records, what_if(records, read_options([f"{option}={different}"])), "en")
        assert "part at record" in comparison.summary
        page = whatif_panel(AuditedGame("file/id", "en", records), {option: different, "run": "1"})
        assert comparison.summary in page
        assert re.search(rf'name="{option}">(?:(?!</select>).)*value="{same}">[^<]*as played', page, re.S)


def test_a_chest_that_opens_once_parts_the_games_at_the_second_entry():
    once = given("| 1>   $         <2 |").when(seat1="wait / defend / defend / forward")
    assert what_if(once.records(), {"chest": "once"}).parting is None
    twice = two_chests().records()
    _, second = [record.seq for record in twice if record.type == "chest_entered"]
    assert what_if(twice, {"chest": "once"}).parting.played == second


def test_a_player_may_be_called_like_a_readings_keyword():
    game = read_scoresheet("""
        Players: Сундук, Start
        Сундук: однажды
        Position
        Tiles: 0,0 E / 1,0 W
        Golem 1: 0,0 E sword
        Golem 2: 1,0 W sword
        Round 1: none
        Сундук: attack / wait / left / right
        Start: idle
    """)
    assert (game.state.options.chest, game.state.player(2).damage) == ("once", 2)


@pytest.mark.parametrize("option", READINGS)
def test_a_tournaments_settings_take_it_and_give_it_up_without_a_trace(option):
    changed = patched(PRESETS["lesson"], {"options": {option: READINGS[option].other}})
    assert getattr(changed.options, option) == READINGS[option].other
    assert patched(changed, {"options": {option: READINGS[option].usual}}) == PRESETS["lesson"]
