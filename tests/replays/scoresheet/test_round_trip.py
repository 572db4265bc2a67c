from collections import Counter

import msgspec
import pytest
from msgspec import UNSET
from msgspec.structs import replace

from domain import events as e
from domain.annotations import Official, Ruled, VaultRef
from domain.refusal import Refusal
from projections.explain import Explainer, Selection
from projections.narration import Narrator
from replays.history import moments
from replays.scoresheet import read_scoresheet, write_scoresheet
from replays.verify import verify


def play_of(game):
    """Every consequence, but for what no table can know: a deck's order, and an unbroken Barrel's card."""
    return [
        replace(event, card=UNSET) if isinstance(event, e.TokenPlaced) else event
        for event in game.events
        if isinstance(event, e.Consequence) and not isinstance(event, e.DeckShuffled)
    ]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_any_game_reads_back_as_the_same_play(random_games, language):
    for game in random_games:
        sheet = write_scoresheet(game.events, language)
        again = read_scoresheet(sheet.encode())
        assert play_of(again) == play_of(game), sheet
        assert again.state.players == game.state.players
        assert again.state.options == replace(game.state.options, setup="players")
        assert (again.state.box, again.state.waiting) == (game.state.box, game.state.waiting)
        assert write_scoresheet(again.events, language) == sheet


def test_a_cardboard_game_verifies_with_no_seed_and_no_salt(random_games):
    for game in random_games[:60]:
        again = read_scoresheet(write_scoresheet(game.events, "en"))
        records = again.records()
        checked = verify(records)
        assert checked.state == again.state
        assert (checked.created.origin, checked.created.seed) == ("cardboard", UNSET)
        assert not any(b'"salt"' in bytes(record.data) for record in records)


def test_a_cardboard_game_is_explained_and_narrated_like_any_other(random_games):
    with_seat_out = [game for game in random_games if game.state.players[0].fell_in == (0, 0)]
    assert with_seat_out
    for game in [*with_seat_out[:4], *random_games[:8]]:
        records = read_scoresheet(write_scoresheet(game.events, "ru")).records()
        narrator = Narrator([player.name for player in game.state.players], "ru")
        assert all(why.verdict for why in Explainer(moments(records), "ru").select(Selection()))
        assert all(narrator.tell(each.type, msgspec.json.decode(each.data), "all").text for each in records)


def test_the_random_games_reach_every_kind_of_event_and_ending(random_games):
    kinds = {type(event) for game in random_games for event in game.events}
    assert set(e.Consequence.__subclasses__()) - kinds <= {e.QuestionLapsed}
    endings = Counter(game.events[-1].reason if game.state.over else game.state.ask for game in random_games)
    assert {"stopped", "resignation", "last_round", "tile", "program", "chest"} <= set(endings)


def test_a_game_made_void_in_mid_question_stops_there_and_says_so(random_games):
    game = next(game for game in random_games if game.state.waiting and game.state.ask == "chest")
    ruling = Ruled(Official("a", "Owl"), "void", VaultRef("r", "0" * 64))
    sheet = write_scoresheet([*game.events, ruling], "en")
    assert sheet.endswith("// An arbiter made this game void.\n")
    assert play_of(read_scoresheet(sheet)) == play_of(game)


def test_a_position_may_be_resigned_before_its_first_round():
    game = read_scoresheet(
        "Players: a, b\nPosition\nTiles: 0,0 E / 1,0 W\nGolem 1: 0,0 E sword\nGolem 2: 1,0 W sword\nResign 1"
    )
    assert read_scoresheet(write_scoresheet(game.events, "en")).state.places == (2, 1)


def test_a_what_if_has_no_scoresheet(random_games):
    created, *rest = random_games[0].events
    with pytest.raises(Refusal, match="what-if"):
        write_scoresheet([replace(created, origin="whatif"), *rest], "en")
