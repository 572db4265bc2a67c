"""The files that a release wrote still verify, and its seeds give the same bytes."""

import pytest

from tests.release.make import digests
from tests.release.releases import succeeds


def test_archives_and_replays_verify(release):
    files = [*release.folder.glob("*.zip"), *release.folder.glob("*.jsonl")]
    assert succeeds("verify", *files).count(b": sound") == len(files) == 8


def test_receipts_vouch_for_their_replay(release):
    key, receipts = release.folder / "key.json", release.folder / "receipts.txt"
    said = succeeds("verify", release.folder / "ruled.jsonl", "--key", key, "--receipt", receipts)
    assert b"the server signed for all of it" in said


@pytest.mark.parametrize("name", ["example-en", "example-ru", "ruled-en", "ruled-ru"])
def test_a_scoresheet_gives_the_same_replay(release, name):
    sheet = release.folder / f"sheet-{name}.txt"
    assert succeeds("scoresheet", sheet) == sheet.with_suffix(".jsonl").read_bytes()


@pytest.mark.slow
def test_seeded_commands_give_the_same_bytes(release):
    kept = release.made["digests"]
    assert {line: digests(succeeds(*line.split())) for line in kept} == kept
