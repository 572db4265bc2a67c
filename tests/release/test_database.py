"""Today's commands on a release's database, and how today's code spells what it stores."""

import json
import re
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from tests.release.event_day import Api, fill
from tests.release.releases import changed_answers, succeeds
from tests.support.process import ORGANISER_TOKEN, ServerProcess

# The arbiters' queue repeats the log, so it need not lie in the vault.
DERIVED_KINDS = {"dispute", "old_dispute"}


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def log_and_vault(database):
    log = rows(database, "SELECT stream, seq, time, type, data, hash, idempotency_key FROM records")
    vault = rows(database, "SELECT kind, key, value FROM vault")
    return set(log), {entry for entry in vault if entry[0] not in DERIVED_KINDS}


def audit(release, database):
    receipts = ["--key", release.folder / "key.json", "--receipt", release.folder / "receipts.txt"]
    said = succeeds("verify", "--db", database, *receipts).decode()
    return re.search(r"(\d+) of \1 games and 6 of 6 tournaments are sound; (\d+) records", said).groups()


def counts(database):
    games = rows(database, "SELECT count(*) FROM records WHERE type = 'game_created'")
    return str(games[0][0]), str(len(log_and_vault(database)[0]))


@pytest.mark.slow
def test_a_child_is_erased_from_it_and_from_its_backup_which_keeps_its_schema(release, database):
    query = "SELECT key, value FROM vault WHERE kind = 'real_name'"
    person, name = rows(database, query)[0]
    tournament, _, player = person.partition("-p")
    schema = rows(database, "SELECT sql FROM sqlite_master ORDER BY name")
    with ServerProcess(database.parent, database=database) as server:
        child = {"tournament": tournament, "player": int(player)}
        done = server.call("POST", "/api/erasures", child, ORGANISER_TOKEN)[1]
        assert "before-upgrade" in {each["reason"] for each in done["backups"]}
        path = f"/api/erasures/{done['id']}/replace-backups"
        assert server.call("POST", path, None, ORGANISER_TOKEN)[1]["backups"] == []
    (backup,) = database.parent.rglob("*-before-upgrade.db")
    for file in (database, backup):
        assert json.loads(name).encode() not in file.read_bytes() and rows(file, query)
    assert rows(backup, "SELECT sql FROM sqlite_master ORDER BY name") == schema
    assert audit(release, backup) == counts(backup)


def test_the_untouched_file_verifies_and_stays_untouched(release, database):
    before = database.read_bytes()
    assert audit(release, database) == counts(database)
    assert database.read_bytes() == before


@pytest.mark.slow
def test_a_backup_of_the_untouched_file_gives_the_same_answers(release, database, tmp_path):
    copy = tmp_path / "copy.db"
    succeeds("backup", copy, "--db", database)
    assert log_and_vault(copy) == log_and_vault(database)
    with release.server(tmp_path, copy) as server:
        assert changed_answers(release, server) == []


@pytest.mark.slow
def test_a_rebuild_gives_the_same_answers(release, database, tmp_path):
    succeeds("rebuild", "--db", database)
    with release.server(tmp_path, database) as server:
        assert changed_answers(release, server) == []


@pytest.mark.slow
def test_opening_the_file_keeps_its_rows_and_the_logs_guards(release, database, tmp_path):
    before = log_and_vault(database)
    with release.server(tmp_path, database):
        pass
    assert log_and_vault(database) == before
    for change in (
        "UPDATE records SET time = 0",
        "DELETE FROM records",
        "REPLACE INTO records SELECT * FROM records",
    ):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            rows(database, change)


@pytest.mark.postgres
async def test_a_moved_database_is_guarded_and_survives_rebuild_and_backup(
    release, database, postgres_url, tmp_path
):
    before, expected = log_and_vault(database), counts(database)
    succeeds("move", database, postgres_url)
    assert audit(release, postgres_url) == expected
    connection = await asyncpg.connect(postgres_url)
    for change in ("UPDATE records SET time = 0", "DELETE FROM records", "TRUNCATE records"):
        with pytest.raises(asyncpg.PostgresError, match="append-only"):
            await connection.execute(change)
    await connection.close()
    succeeds("rebuild", "--db", postgres_url)
    copy = tmp_path / "copy.db"
    succeeds("backup", copy, "--db", postgres_url)
    assert log_and_vault(copy) == before
    with release.server(tmp_path, copy) as server:
        assert changed_answers(release, server) == []


@pytest.mark.slow
def test_the_same_actions_are_stored_under_the_releases_spellings(release, database, tmp_path):
    with ServerProcess(tmp_path) as server:
        fill(Api(server), (release.folder / "sheet-example-ru.txt").read_text(encoding="utf-8"))
    succeeds("token", "--db", server.database)
    assert spellings(database) - spellings(server.database) == set()


def spellings(database):
    log, vault = log_and_vault(database)
    return (
        {("stream", _pattern(stream), type) for stream, _, _, type, *_ in log if type.endswith("_created")}
        | {("idempotency key", _pattern(key)) for *_, key in log if key}
        | {("vault", kind, _pattern(key)) for kind, key, _ in vault}
        | {("vault field", kind, field) for kind, _, value in vault for field in _fields(json.loads(value))}
    )


def _pattern(key):
    """Without the parts that differ from run to run: ids, digests, codes and numbers."""
    return re.sub(r"\d+", "N", re.sub(r"[0-9a-f]{8,}", lambda match: "x" * len(match[0]), key))


def _fields(value):
    return value if isinstance(value, dict) else [type(value).__name__]
