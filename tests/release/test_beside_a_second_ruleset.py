"""What a release stored, under a Parobots whose current ruleset is another."""

import json
import sys

import pytest

from tests.release import test_database, test_files, test_served
from tests.release.releases import changed_answers
from tests.support import process


@pytest.fixture(autouse=True)
def springs(monkeypatch):
    monkeypatch.setattr(process, "PAROBOTS", [sys.executable, "-m", "tests.support.with_springs"])


def test_the_files_verify_and_a_scoresheet_gives_the_same_replay(release):
    test_files.test_archives_and_replays_verify(release)
    test_files.test_a_scoresheet_gives_the_same_replay(release, "ruled-ru")


@pytest.mark.slow
def test_the_rest_of_the_files_and_the_seeds_give_the_same_bytes(release):
    for name in ("example-en", "example-ru", "ruled-en"):
        test_files.test_a_scoresheet_gives_the_same_replay(release, name)
    test_files.test_receipts_vouch_for_their_replay(release)
    test_files.test_seeded_commands_give_the_same_bytes(release)


@pytest.mark.slow
def test_the_database_verifies_answers_alike_and_plays_on_by_knights_1(release, database, tmp_path):
    test_database.test_the_untouched_file_verifies_and_stays_untouched(release, database)
    with release.server(tmp_path, database) as server:
        assert changed_answers(release, server) == []
        _, table = server.call("POST", "/api/tables", {"players": [{}, {}]}, release.made["organiser"])
        test_served.test_the_running_tournaments_go_on_to_their_close_and_verify(release, server)
    first_records = test_database.rows(database, "SELECT data FROM records WHERE type = 'game_created'")
    games = [json.loads(data) for (data,) in first_records]
    assert [game["game"] for game in games if game["ruleset"] != "knights-1"] == [table["id"]]
