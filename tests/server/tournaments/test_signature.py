"""A closed event's signature, as `verify --key` judges it."""

import io
import zipfile

from click.testing import CliRunner

from replays.archive.files import STREAM, ArchiveReader
from replays.archive.signature import SIGNATURE
from replays.archive.stream import event_of
from replays.files import write_records
from replays.notes import Signer
from replays.record import head_of, seal
from server.cli import parobots
from tests.server.tournaments.cup import Cup
from tests.support.games import random_replay


def with_files(archive, changed):
    """A file that is changed to None is taken out."""
    old, content = zipfile.ZipFile(io.BytesIO(archive)), io.BytesIO()
    with zipfile.ZipFile(content, "w") as new:
        for name, file in ({name: old.read(name) for name in old.namelist()} | changed).items():
            if file is not None:
                new.writestr(name, file)
    return content.getvalue()


def verdict(content, key=None):
    done = CliRunner().invoke(parobots, ["verify", "-", *(["--key", key] if key else [])], input=content)
    return done.exit_code, done.output


async def played_cup(client):
    cup = await Cup.create(client, preset="prize", rounds=1, cardboard=True, check_in=False, appeal_seconds=0)
    await cup.start(1)
    running = await archive_of(cup)
    await cup.do("enter_result", round=1, table=1, places=[1, 2])
    await cup.do("close")
    return cup, running, (await client.call("GET", "/api/key")).json["key"]


async def archive_of(cup):
    return (await cup.call("GET", "/archive", token=None)).content


async def test_a_closed_event_is_signed_and_so_is_each_revision(client):
    cup, running, key = await played_cup(client)
    first = await archive_of(cup)
    await cup.do("revise_standings", note="A slip.", results=[{"round": 1, "table": 1, "places": [2, 1]}])
    revised = await archive_of(cup)
    last = (await cup.get("/events"))["records"][-1]

    assert SIGNATURE not in ArchiveReader(running)
    for archive in (first, revised):
        status, said = verdict(archive, key)
        assert status == 0 and "the server signed that hash" in said and "NOT PROVEN" not in said
        assert (last["hash"] in said) == (archive is revised)
        status, said = verdict(archive)
        assert status == 0 and "which --key would check" in said and "the server signed" not in said
    status, said = verdict(with_files(first, {SIGNATURE: ArchiveReader(revised).read(SIGNATURE)}), key)
    assert status == 1 and f"it is for {last['seq']} records" in said


async def test_no_forgery_passes_for_signed(client):
    cup, _, key = await played_cup(client)
    other, _, _ = await played_cup(client)
    archive = await archive_of(cup)
    note, records = ArchiveReader(archive).read(SIGNATURE).decode(), ArchiveReader(archive).stream()
    rewritten = [*records[:-1], *seal([event_of(records[-1])], head_of(records[-2]), records[-1].time + 1)]
    history = {STREAM: write_records(rewritten)}
    text = note.replace(records[-1].hash, rewritten[-1].hash)
    resigned = Signer("parobots", bytes(32)).sign(text.partition("\n\n")[0] + "\n")

    for forged, cause in (
        (history, "the history was rewritten"),
        (history | {SIGNATURE: text}, "the note was changed"),
        (history | {SIGNATURE: resigned}, "no signature by the key"),
        ({SIGNATURE: ArchiveReader(await archive_of(other)).read(SIGNATURE)}, f"tournament {other.id}"),
        ({SIGNATURE: note + note}, "more than one note"),
        ({SIGNATURE: b""}, "signature.txt fails"),
        ({SIGNATURE: b"\xff\x00"}, "signature.txt fails"),
    ):
        status, said = verdict(with_files(archive, forged), key)
        assert status == 1 and cause in said, said
    status, said = verdict(with_files(archive, history))
    assert status == 0 and "NOT PROVEN: signature.txt" in said

    stripped = with_files(archive, history | {SIGNATURE: None})
    status, said = verdict(stripped, key)
    assert status == 0 and "NOT PROVEN: the archive has no signature" in said
    status, said = verdict(stripped)
    assert status == 0 and "sign" not in said
    assert verdict(with_files(archive, {SIGNATURE: note.replace("\n", "\r\n")}), key)[0] == 0
    assert verdict(random_replay(1, options={"rounds": 1, "setup": "quick"}), key)[0] == 2
