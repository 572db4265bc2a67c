"""What a release stored, under a Parobots whose current regulations are others."""

import sys

import pytest

from tests.domain.tournament.second_regulations import NextRegulations
from tests.release import test_database, test_files, test_served
from tests.release.releases import changed_answers
from tests.support import process


@pytest.fixture(autouse=True)
def later_regulations(monkeypatch):
    monkeypatch.setattr(process, "PAROBOTS", [sys.executable, "-m", "tests.support.with_next_regulations"])


def test_the_archives_verify(release):
    test_files.test_archives_and_replays_verify(release)


@pytest.mark.slow
def test_the_database_verifies_answers_alike_and_plays_on_by_its_own_regulations(release, database, tmp_path):
    test_database.test_the_untouched_file_verifies_and_stays_untouched(release, database)
    with release.server(tmp_path, database) as server:
        assert changed_answers(release, server) == []
        test_served.test_the_running_tournaments_go_on_to_their_close_and_verify(release, server)
        assert release.api(server).post("/api/tournaments", {})["regulations"] == NextRegulations.version
