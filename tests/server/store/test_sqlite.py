import sqlite3
from contextlib import closing

import pytest

from server.store import open_store
from server.store.base import CannotOpen
from tests.support.client import server_here

COPY_OF_THE_FIRST = "SELECT {}, stream, {}, 0, type, '{{}}', hash, NULL FROM records WHERE position = 1"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE records SET time = 0",
        "DELETE FROM records WHERE seq = 2",
        "DELETE FROM records",
        "INSERT OR REPLACE INTO records " + COPY_OF_THE_FIRST.format("NULL", "seq"),
        "REPLACE INTO records " + COPY_OF_THE_FIRST.format("position", 999),
        "INSERT INTO records "
        + COPY_OF_THE_FIRST.format("NULL", "seq")
        + " ON CONFLICT DO UPDATE SET time = 0",
    ],
)
async def test_the_database_refuses_to_change_the_log(client, statement):
    await client.new_game()
    with closing(sqlite3.connect(client.store.location)) as db:
        before = db.execute("SELECT * FROM records").fetchall()
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            db.execute(statement)
        assert db.execute("SELECT * FROM records").fetchall() == before


async def test_a_database_from_a_newer_release_is_refused(tmp_path):
    async with open_store(str(tmp_path / "a.db")):
        pass
    with closing(sqlite3.connect(tmp_path / "a.db")) as db, db:
        db.execute("INSERT INTO _sqlite_migrations VALUES (99, 'parobots', '9999_later', '')")
    with pytest.raises(CannotOpen, match="newer Parobots"):
        async with open_store(str(tmp_path / "a.db")):
            pass


async def test_an_erased_name_is_gone_from_the_files(tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".lock")

    async with server_here(tmp_path / "a b?#%.db") as client:
        table = await client.call("POST", "/api/tables", {"players": [{"name": "Ivanova"}, {}]})
        assert b"Ivanova" in on_disk()
        path, token = f"/api/games/{table.json['id']}/seats/1/name", table.json["seats"][0]["token"]
        assert (await client.call("DELETE", path, token=token)).status == 204
        assert b"Ivanova" not in on_disk()
