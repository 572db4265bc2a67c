import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from msgspec.structs import replace

from domain.annotations import Flagged, Official, Ruled, SeatArrived, VaultRef
from domain.commands import Default, Resign, Stop
from domain.scenario import READINGS, Options
from domain.tournament import commands as do
from domain.tournament import events as ev
from domain.tournament.state import Outcome
from replays.archive.reports import report_of
from replays.archive.stream import event_of
from replays.archive.verify import ArchiveFailed, verify_archive
from replays.errors import Unreadable
from replays.files import write_records
from replays.record import EMPTY_CHAIN, seal
from tests.domain.tournament.event import Event

SHORT = Options(rounds=1, setup="quick")


def ruling(verdict, **details):
    return Ruled(Official("a", "Owl"), verdict, VaultRef("reason", "00"), **details)


def play(event, id, seed="deal"):
    game = event.open_game(id, seed)
    game.annotate(SeatArrived(1))
    game.annotate(SeatArrived(2))
    game.give(1, Default())
    game.give(2, Resign())
    return game


@pytest.fixture
def event():
    event = Event(5, rounds=2, options=SHORT)
    for _ in range(2):
        event.start()
        for _, table in list(event.state.open_tables()):
            event.report(play(event, table.running_game))
    event.do(do.Close())
    return event


@pytest.mark.parametrize("version", [1, 2])
def test_an_event_under_the_other_readings_plays_them_and_verifies(version):
    options = replace(SHORT, **{name: reading.other for name, reading in READINGS.items()})
    event = Event(2, rounds=1, options=options, version=version)
    event.start()
    game = play(event, event.state.rounds[0].tables[0].running_game)
    event.report(game)
    assert game.state.options == options and len(game.state.knights) == 4
    verify_archive(event.archive())


def files_of(event):
    with ZipFile(io.BytesIO(event.archive())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def failure(files):
    with pytest.raises(ArchiveFailed) as failed:
        verify_archive(zipped(files))
    return str(failed.value)


def test_a_sound_archive_verifies_even_when_zipped_again_on_another_system(event):
    assert verify_archive(event.archive()).describe().startswith("sound: 5 players, 2 rounds, 4 games; the")
    files = {
        f"Кубок/{name}": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")
        for name, data in files_of(event).items()
    }
    assert verify_archive(zipped(files | {"__MACOSX/Кубок/games/._cup-1.jsonl": b"\0"})).state == event.state


def test_a_missing_or_a_strange_game_fails(event):
    files = files_of(event)
    assert "no such finished game" in failure(files | {"games/cup-9.jsonl": files["games/cup-1.jsonl"]})
    assert "not the game of round 1" in failure(files | {"games/cup-1.jsonl": files["games/cup-2.jsonl"]})
    del files["games/cup-3.jsonl"]
    assert failure(files) == "games/cup-3.jsonl fails: it is missing"


def test_another_legal_game_in_the_place_of_the_real_one_fails(event):
    forged = write_records(play(event, "cup-1", seed="other").records())
    assert "another hash or result" in failure(files_of(event) | {"games/cup-1.jsonl": forged})


def test_changed_standings_fail(event):
    files = files_of(event)
    standings = json.loads(files["standings.json"])
    standings["standings"][1]["points"] += 1
    assert "other standings" in failure(files | {"standings.json": json.dumps(standings)})


def test_a_changed_record_fails(event):
    files = files_of(event)
    files["tournament.jsonl"] = files["tournament.jsonl"].replace(b'"P3"', b'"P9"')
    assert "tournament.jsonl fails at seq 2" in failure(files)


def test_a_rigged_pairing_fails_though_its_chain_is_whole(event):
    events = map(event_of, event.records)
    rigged = [replace(e, tables=e.tables[::-1]) if isinstance(e, ev.RoundStarted) else e for e in events]
    files = files_of(event) | {"tournament.jsonl": write_records(seal(rigged, EMPTY_CHAIN, 0))}
    assert "round_started is not the one" in failure(files)


def test_a_result_that_the_game_does_not_show_fails():
    event = Event(2, options=SHORT)
    event.start()
    records = event.replays["cup-1"] = play(event, "cup-1").records()
    event.do(do.ReportGame("cup-1", replace(report_of(records), outcome=Outcome((2, 1)))))
    assert "another hash or result" in failure(files_of(event))


def test_flags_and_rulings_are_read_from_the_game():
    event = Event(2, options=SHORT)
    event.start()
    game = play(event, "cup-1")
    game.annotate(Flagged(2, at=5))
    flagged = report_of(game.records())
    assert (flagged.outcome.places, flagged.open_flags) == ((1, 2), 1)
    event.report(game)
    game.annotate(ruling("changed", flag=flagged.seq, places=(2, 1)))
    event.report(game)
    result = verify_archive(event.archive()).state.table(1, 1).result
    assert (result.outcome.places, result.source) == ((2, 1), "ruling")
    game.annotate(ruling("void"))
    assert report_of(game.records()).outcome.void


@pytest.mark.parametrize(
    ("arrive", "ending", "absent"),
    [((), (None, Stop()), (1, 2)), ((2,), (1, Resign()), (1,)), ((), (1, Resign()), (1,))],
)
def test_a_seat_that_never_came_forfeits_unless_the_other_left_first(arrive, ending, absent):
    event = Event(2, options=SHORT)
    event.start()
    game = event.open_game("cup-1", "deal")
    for seat in arrive:
        game.annotate(SeatArrived(seat))
    assert report_of(game.records()) is None
    game.give(*ending, "clock")
    assert report_of(game.records()).outcome.absent == absent


def test_what_is_no_archive_is_unreadable(event):
    files = files_of(event)
    for content in (
        event.archive()[:-100],
        zipped({"photo.jpg": b""}),
        zipped(files | {"tournament.jsonl": b""}),
        zipped(files | {"standings.json": b"["}),
        zipped(files | {"games/cup-1.jsonl": b" " * (17 * 2**20)}),
    ):
        with pytest.raises(Unreadable):
            verify_archive(content)


def test_a_ruling_that_changed_nothing_does_not_outrank_a_typed_result():
    event = Event(2, options=SHORT)
    event.start()
    game = event.open_game("cup-1", "deal")
    game.annotate(ruling("stands"))
    event.do(do.EnterResult(1, 1, (2, 1)))
    game.give(None, Stop(), "arbiter")
    event.report(game)
    assert event.state.table(1, 1).result.outcome == Outcome((2, 1))


def test_verify_names_what_it_had_to_take_on_trust(event):
    assert "on trust" not in verify_archive(event.archive()).describe()
    doubtful = Event(2, options=SHORT)
    doubtful.start()
    doubtful.do(do.TakeBackRound(1))
    doubtful.start([(2, 1)])
    game = play(doubtful, "cup-2")
    game.annotate(ruling("changed", places=(2, 1)))
    doubtful.report(game)
    doubtful.do(do.Close())
    assert verify_archive(doubtful.archive()).overrides == {
        "results changed by a ruling": 1,
        "rounds taken back": 1,
        "rounds seated by hand": 1,
        "rounds not played": 2,
        "games opened but not in the archive": 1,
    }


def test_a_player_cannot_be_on_record_as_starting_a_round():
    event = Event(2)
    event.give(do.StartRound(1), by="player")
    with pytest.raises(ArchiveFailed, match="the player cannot give it"):
        verify_archive(event.archive())
