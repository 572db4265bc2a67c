import json

import pytest
from msgspec.structs import replace

from domain import annotations as a
from domain.decide import creation
from domain.events import GameEnded
from projections.language import LANGUAGES
from replays.errors import CheckFailed
from replays.game_records import seal_game
from replays.record import EMPTY_CHAIN
from replays.recording import Recording
from server.viewer.prepared_replay import ReplayInput, prepare
from server.viewer.uploaded_files import UploadedFiles, id_of
from tests.support.viewing import ARBITER, REASON, annotated, first_seq, recording, records_of, tampered


def heading(records, language="en"):
    return prepare(ReplayInput(records), language).heading


def labels(records):
    return [badge.label for badge in heading(records).badges if badge.label != "Arranged"]


def test_a_sound_game_is_verified_and_says_what_was_arranged():
    verified, arranged = heading(records_of()).badges
    assert verified.label == "Verified"
    assert arranged.meaning == "Chosen by whoever made the game: the seed."


def test_a_failing_file_is_shown_as_far_as_it_is_sound_and_says_why():
    records = records_of()
    seq = first_seq(records, "line_started")
    game = recording()
    game.events[-1] = GameEnded("G1", (3, 3, 3), "last_round")
    cases = [
        (tampered(records, seq), seq, f"Record {seq} was changed after it was written."),
        (records[: seq - 1] + records[seq:], seq, f"Record {seq} is missing or out of place."),
        (records[: seq - 1], seq, f"The file is cut short: record {seq} is missing."),
        (game.records(), len(records), f"Record {len(records)} does not follow from the rules."),
    ]
    for broken, failing, cause in cases:
        prepared = prepare(ReplayInput(broken), "en")
        assert len(prepared.frames) == failing - 1
        assert prepared.heading.badges[0].meaning.startswith(cause)
        assert (labels(broken), prepared.heading.result) == (["Fails the check"], None)


def test_a_file_with_no_sound_record_cannot_be_shown():
    with pytest.raises(CheckFailed):
        prepare(ReplayInput(records_of()[1:]), "en")


def test_an_unfinished_game_is_marked():
    records = records_of()
    assert labels(records[: first_seq(records, "command_accepted") - 1]) == ["Verified", "Unfinished"]


def test_a_what_if_is_marked():
    game = Recording(creation(recording().created.scenario, "whatif", "viewer"))
    assert "What if" in labels(game.records())


def test_a_void_game_has_no_result():
    records = annotated(a.Ruled(ARBITER, "void", REASON))
    assert (labels(records), heading(records).result) == (["Verified", "Void"], None)


def test_a_changed_result_stands_beside_the_boards():
    records = annotated(a.Flagged(1, 40), a.Ruled(ARBITER, "changed", REASON, places=(1, 2, 3)))
    shown = heading(records)
    assert shown.result == "Лиса wins." != heading(records_of()).result
    assert heading(records_of()).result in shown.badges[-1].meaning
    assert [remark.seq for remark in shown.remarks] == [40, len(records)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_annotations_that_make_no_sense_break_nothing(language):
    nonsense = [a.Flagged(77, -3), a.TimeAdded(ARBITER, -5), a.Ruled(ARBITER, "changed", REASON, places=(1,))]
    prepared = prepare(ReplayInput(annotated(*nonsense)), language)
    assert prepared.disputed == ()
    assert prepared.heading.result == heading(records_of(), language).result


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_a_running_games_frames_do_not_depend_on_its_secrets(seed):
    """Up to the first line, two games that differ in every secret look the same."""
    game = recording(seed)
    events = game.events[: first_seq(game.records(), "line_started") - 1]
    disguised = [_with_other_secrets(event) for event in events]
    assert disguised != events
    reels = [
        prepare(ReplayInput(seal_game(each, EMPTY_CHAIN, 0, salt), running=True), "en").reel()
        for each, salt in ((events, seed), (disguised, "another"))
    ]
    assert reels[0] == reels[1]


def _with_other_secrets(event):
    match type(event).__name__:
        case "GameCreated":
            return replace(event, seed="another", scenario=replace(event.scenario, seed="another"))
        case "DeckShuffled":
            return replace(event, cards=event.cards[::-1])
        case "TokenPlaced" if event.card:
            return replace(event, card=_OTHER_BARREL_CARD[event.card])
        case "ProgramHandedIn":
            return replace(event, lines=tuple(("wait",) * len(line) for line in event.lines))
    return event


_OTHER_BARREL_CARD = {"bomb": "splinters", "splinters": "bomb", "tools": "tools"}


def test_frames_added_one_by_one_are_those_made_at_once():
    records, prepared = records_of()[:120], None
    for length in range(1, len(records) + 1):
        prepared = prepare(ReplayInput(records[:length], running=True), "ru", prepared)
    assert prepared.reel() == prepare(ReplayInput(records, running=True), "ru").reel()
    assert json.loads(prepared.reel(100))["frames"] == json.loads(prepared.reel())["frames"][100:]


def test_a_full_room_forgets_the_file_looked_at_longest_ago():
    first, second, third = (records_of(seed)[:50] for seed in "abc")
    files = UploadedFiles(room=60_000)
    for records in (first, second, first, third):
        files.put(records)
    assert [files.get(id_of(records)) for records in (first, second, third)] == [first, None, third]


def test_a_file_larger_than_the_whole_room_is_kept_alone():
    small, large, files = records_of()[:1], records_of(), UploadedFiles(room=10_000)
    assert [files.get(id) for id in (files.put(small), files.put(large))] == [None, large]
