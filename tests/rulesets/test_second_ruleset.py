"""A second ruleset is known and current. It plays its own way, and nothing of knights-1 changes."""

import json
import re

import jsonschema
import msgspec
import pytest
from msgspec.structs import replace

from domain import box
from domain import events as e
from domain.commands import Stop
from domain.decide import creation
from domain.refusal import Refusal
from domain.rulesets import current_ruleset, registered
from projections.explain import Explainer, Selection
from projections.language import LANGUAGES
from projections.narration import Narrator
from projections.preview import preview
from projections.rulebook import chapters
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records, write_records
from replays.history import moments
from replays.recording import Recording
from replays.scenario_file import read_scenario_file, run_scenario
from replays.schema import record_schema
from replays.scoresheet import SheetError, read_scoresheet, write_scoresheet
from replays.scoresheet.disputed_line import DisputedLine, sheet_of
from replays.verify import verify
from replays.whatif import what_if
from tests.domain.kit import given, new_game, scenario
from tests.domain.random_games import random_game
from tests.replays.test_kept_replays import KEPT
from tests.support.games import parsed
from tests.support.springs import SPRINGS

SHEET = """Players: Fox, Otter
Position
Tile: 0,0 E
Tile: 1,0 EW
Tile: 2,0 W
Golem 1: 0,0 E sword damage 2
Golem 2: 2,0 W sword
Knight: 1,0
Round 1: none
1: wait / forward / left / right
2: idle
"""


@pytest.fixture
def springs():
    with registered(SPRINGS):
        yield


def at_the_spring():
    game = given("| 1>   K  | <2 |", damage=[3], event=["spring"], ruleset="springs-1")
    return game.when(seat1="wait / forward")


def play_of(game):
    return [event for event in game.events if isinstance(event, e.DamageSummed | e.CardDrawn | e.GameEnded)]


def test_registering_lasts_for_a_while_and_shows_under_the_released_names():
    with registered(SPRINGS):
        assert (current_ruleset(), box.CURRENT_RULESET) == (SPRINGS, "springs-1")
        assert (box.RULESETS["knights-1"], box.RULESETS["springs-1"]) == (box.KNIGHTS_1, SPRINGS.box)
        records = at_the_spring().records()
    assert "springs-1" not in box.RULESETS
    with pytest.raises(CheckFailed, match="'springs-1' is unknown"):
        verify(records)


def test_a_name_is_registered_once(springs):
    with pytest.raises(ValueError, match="already"), registered(SPRINGS):
        pass


def test_its_card_and_its_fight_play(springs):
    game = at_the_spring()
    assert [(each.rule, each.damage) for each in game.saw(e.DamageSummed)] == [("F91", 2), ("E91", 0)]
    assert game.view().ruleset == "springs-1"
    assert preview(game.state, 1, (("back",),)).at == (0, 0)


def test_it_ranks_its_own_way_and_the_explanation_cites_its_rule(springs):
    games = {
        name: given("| 1>   K  | <2 |", damage=[2], event=["paper"], ruleset=name)
        .when(seat1="forward")
        .say(None, Stop())
        for name in ("knights-1", "springs-1")
    }
    assert [game.state.places for game in games.values()] == [(2, 1), (1, 2)]
    whys = [Explainer(moments(game.records()), "en").explain(game.state.seq) for game in games.values()]
    assert [[rule.id for rule in why.rules] for why in whys] == [["G5", "G2"], ["G5", "G91"]]


def test_the_rulebook_gives_each_ruleset_its_own_rules(springs):
    first, second = (
        [r.id for c in chapters("ru", name) for r in c.rules] for name in ("knights-1", "springs-1")
    )
    assert (set(first) - set(second), set(second) - set(first)) == ({"G2"}, {"E91", "F91", "G91"})
    assert second[second.index("E7") + 1] == "E91"


@pytest.mark.parametrize(
    ("language", "told", "verdict"),
    [
        ("en", "Fox drinks from the Spring.", "The Spring mended Fox's Golem, whose damage was 2."),
        ("ru", "Fox пьёт из Родника.", "Родник починил Голема игрока Fox. Поломок было: 2."),
    ],
    ids=LANGUAGES,
)
def test_its_card_is_narrated_and_explained_in_its_own_words(springs, language, told, verdict):
    records, names = at_the_spring().records(), ["Fox", "Otter"]
    [mended] = [record for record in records if b'"E91"' in bytes(record.data)]
    assert Narrator(names, language).tell(mended.type, msgspec.json.decode(mended.data)).text == told
    why = Explainer(moments(records), language, names=names).explain(mended.seq)
    assert (why.verdict, [cause.rule for cause in why.causes]) == (verdict, ["M8", "E91"])


def test_its_games_verify_are_told_and_survive_a_scoresheet(springs):
    cited = set()
    for game in [at_the_spring(), *(random_game(seed, "springs-1") for seed in range(5))]:
        records = read_records(write_records(game.records()))
        assert verify(records).state == game.state
        assert what_if(records).parting is None
        for language in LANGUAGES:
            narrator = Narrator([player.name for player in game.state.players], language)
            texts = [narrator.tell(r.type, msgspec.json.decode(r.data)).text for r in records]
            texts += [why.verdict for why in Explainer(moments(records), language).select(Selection())]
            assert not [text for text in texts if re.search("[{}]|spring", text)]
            copy = read_scoresheet(write_scoresheet(game.events, language))
            assert (copy.created.ruleset, play_of(copy)) == ("springs-1", play_of(game))
            assert verify(copy.records()).state == copy.state
        cited |= {getattr(event, "rule", None) for event in game.events}
    assert cited >= {"E91", "F91"}


def test_the_schema_takes_in_its_card(springs):
    [drawn] = [r for r in parsed(write_records(at_the_spring().records())) if r["type"] == "card_drawn"]
    jsonschema.Draft202012Validator(record_schema.__wrapped__()).validate(drawn)


def made_without_naming_a_ruleset():
    sheet = read_scoresheet(SHEET + "Card 1: paper")
    file = {"players": [{"name": "A"}, {"name": "B"}], "options": {"setup": "quick"}}
    games = [
        sheet,
        random_game(3),
        Recording(creation(scenario(), "server", "rules", "id")),
        run_scenario(*read_scenario_file(json.dumps(file).encode())),
        what_if(sheet.records(), {"rounds": 3}).game,
    ]
    assert {game.state.ruleset for game in games} == {"knights-1"}
    return [write_records(game.records()) for game in games], write_scoresheet(sheet.events, "ru")


def test_what_names_no_ruleset_keeps_its_bytes():
    before = made_without_naming_a_ruleset()
    with registered(SPRINGS):
        assert made_without_naming_a_ruleset() == before
    assert "Правила" not in before[1]


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_kept_game_verifies_beside_it(springs, path):
    assert verify(read_records(path.read_bytes())).state.ruleset == "knights-1"


@pytest.mark.parametrize(
    ("heading", "damage"),
    [
        ("", 2),
        ("Ruleset: knights-1\n", 2),
        ("Ruleset: springs-1\n", 1),
        ("правила Springs — 1 // новые\n", 1),
    ],
)
def test_a_sheet_plays_the_ruleset_that_it_names(springs, heading, damage):
    assert read_scoresheet(heading + SHEET).state.player(1).damage == damage


def test_a_new_card_leaves_an_old_sheets_shortened_words_alone(springs):
    sheet = SHEET.replace("Knight:", "Barrel:").replace("wait /", "attack /") + "Card: sp"
    assert [event.card for event in read_scoresheet(sheet).events if type(event) is e.BarrelBroken] == [
        "splinters"
    ]
    with pytest.raises(SheetError, match="may mean any of"):
        read_scoresheet("Ruleset: springs-1\n" + sheet)


def test_a_player_may_be_called_by_the_keyword():
    sheet = SHEET.replace("Fox", "Правила").replace("1: wait", "Правила: wait")
    assert play_of(read_scoresheet(sheet + "Card: rock")) == play_of(read_scoresheet(SHEET + "Card: rock"))


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (SHEET + "Card 1: spring", "“spring” is not known"),
        ("Box events: spring 1\n" + SHEET, "“spring” is not known"),
        ("Ruleset: knights-9\n" + SHEET, "“knights-9” is unknown"),
        (SHEET + "Ruleset: springs-1", "before any card"),
        ("Ruleset: springs-1\nRuleset: springs-1\n" + SHEET, "already"),
    ],
)
def test_a_sheet_that_mixes_rulesets_is_refused(springs, sheet, cause):
    with pytest.raises(SheetError, match=cause):
        read_scoresheet(sheet)


@pytest.mark.parametrize(
    "settings",
    [{"box": {"event": {"spring": 1}}}, {"box": {"event": {"spring": 0}}}, {"decks": {"event": ["spring"]}}],
)
def test_knights_1_refuses_its_card(springs, settings):
    with pytest.raises(Refusal, match="'spring'"):
        new_game(**settings)


def test_a_card_of_no_ruleset_is_unreadable_and_an_unknown_ruleset_is_refused():
    with pytest.raises(Unreadable, match="'spring'"):
        scenario(box={"event": {"spring": 1}})
    with pytest.raises(Refusal, match="'springs-1' is unknown"):
        new_game(ruleset="springs-1")


def test_a_game_cannot_contradict_its_scenario(springs):
    with pytest.raises(Refusal, match="the scenario is for the ruleset 'springs-1'"):
        Recording.local(scenario(ruleset="springs-1"), "knights-1")


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        (SHEET + "Card 1: spring", "deck_shuffled"),
        ("Box events: spring 1\n" + SHEET, "no event card 'spring'"),
        ("Box events: paper 1\n" + SHEET, "not 'damage_summed'"),
    ],
)
def test_its_game_cannot_be_passed_off_as_one_of_knights_1(springs, sheet, fault):
    game = read_scoresheet("Ruleset: springs-1\n" + sheet)
    game.events[0] = replace(game.created, ruleset="knights-1")
    with pytest.raises(CheckFailed, match=fault):
        verify(game.records())


@pytest.mark.parametrize(("named", "damage"), [({}, 2), ({"ruleset": "springs-1"}, 1)])
def test_a_disputed_line_plays_the_ruleset_that_it_names(springs, named, damage):
    position = read_scoresheet(SHEET).created.scenario.position
    sheet = sheet_of(DisputedLine(position, (("wait",), ()), **named), "en")
    assert read_scoresheet(sheet).state.player(1).damage == damage
