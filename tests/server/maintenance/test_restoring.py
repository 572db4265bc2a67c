"""Restoring and stopping, on a server in a process of its own."""

import re
import sqlite3
import sys
from contextlib import closing, suppress

import aiohttp
import pytest

from server.store.backup_folder import BackupFolder
from tests.release.releases import RELEASES, changed_answers, succeeds
from tests.support.client import client_of, eventually
from tests.support.process import ORGANISER_TOKEN, ServerProcess

# Starts the server so that it dies at once, just before or after the named step of a restore.
DYING = """
import os, sys
from server.cli import main
from server.store.sqlite import SqliteStore
from server.maintenance import restoring
from server.store import sqlite

def die(*_):
    os._exit(9)

async def die_after(self, path, step=getattr(SqliteStore, sys.argv[1], None)):
    await step(self, path)
    die()

def die_half_way(path, mode, connect=sqlite.connect):
    db = connect(path, mode)
    if path.name == "restored.db":
        class Source:
            __getattr__ = lambda _, name, real=db.conn: getattr(real, name)
            def backup(_, target, progress, real=db.conn):
                real.backup(target, pages=1, progress=lambda _, left, total: left < total / 2 and die())
        db.conn = Source()
    return db

if sys.argv[1] == "check":
    restoring._migrate = die
elif sys.argv[1] == "copy":
    sqlite.connect = die_half_way
else:
    setattr(SqliteStore, sys.argv[1], die_after)
del sys.argv[1:5]
main()
"""


async def restore(client, path, token=ORGANISER_TOKEN, **options):
    """How it went, once the server answers again."""
    begun = await client.call("POST", path, token=token, **options)
    assert begun.status == 202, begun.content

    async def answer():
        with suppress(aiohttp.ClientError):
            state = (await client.call("GET", "/api/server", token=token)).json
            return state["started"] != begun.json["started"] and state["backups"]["last_restore"]

    return await eventually(answer)


async def back_up(client):
    return (await client.call("POST", "/api/backups", token=ORGANISER_TOKEN)).json["name"]


def changed(content, file, statement):
    file.write_bytes(content)
    with closing(sqlite3.connect(file)) as db:
        db.executescript(statement)
    return file.read_bytes()


@pytest.mark.slow
async def test_a_restore_forgets_all_since_and_can_itself_be_undone(server):
    async with client_of(server.url) as client:
        game = await client.new_game()
        name, view = await back_up(client), await game.view(1)
        await game.give(1, "resign", key="used")
        later = await client.new_game()
        arbiter = (await client.call("POST", "/api/arbiters", {"name": "Ada"}, ORGANISER_TOKEN)).json["token"]
        assert (await client.call("GET", "/api/me", token=arbiter)).status == 200
        socket = await later.socket(1)

        assert await restore(client, f"/api/backups/{name}/restore") == "done"
        assert [message.type async for message in socket] == [aiohttp.WSMsgType.TEXT]
        assert await game.view(1) == view
        assert (await later.call("GET")).refusal == (404, "not_found")
        assert (await client.call("GET", "/api/me", token=arbiter)).refusal == (401, "bad_token")
        assert (await game.give(1, "default", key="used")).status == 200

        replaced = (await client.call("GET", "/api/backups", token=ORGANISER_TOKEN)).json["backups"][0]
        assert replaced["reason"] == "before-restore"
        assert await restore(client, f"/api/backups/{replaced['name']}/restore") == "done"
        assert (await game.view())["status"] == "ended"
        assert (await later.call("GET")).status == 200

        assert (await client.call("POST", "/api/server/stop", token=ORGANISER_TOKEN)).status == 204
    assert server.process.wait(30) == 0
    succeeds("verify", "--db", server.database)


@pytest.mark.slow
async def test_a_releases_file_is_taken_and_the_organiser_stays_signed_in(tmp_path):
    release = RELEASES[0]
    content = release.unpack_database(tmp_path).read_bytes()
    with ServerProcess(tmp_path, PAROBOTS_ADMIN_TOKEN=None) as server:
        token = re.search(r"token: (\S+)", server.banner)[1]
        async with client_of(server.url) as client:
            assert await restore(client, "/api/server/restore", token, data=content) == "done"
        assert server.call("GET", "/api/me", token=release.made["organiser"])[0] == 401
    with ServerProcess(tmp_path, PAROBOTS_ADMIN_TOKEN=release.made["organiser"]) as server:
        assert not changed_answers(release, server)


@pytest.mark.slow
async def test_a_corrupt_database_is_replaced_and_kept_as_it_was(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with client_of(server.url) as client:
            game, name = await client.new_game(), await back_up(client)
    with closing(sqlite3.connect(server.database)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games_by_age'")
        [(size,)] = db.execute("PRAGMA page_size")
    with server.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"?" * size)
    with ServerProcess(tmp_path) as server:
        async with client_of(server.url) as client:
            assert (await client.call("POST", "/api/backups", token=ORGANISER_TOKEN)).status == 409
            assert await restore(client, f"/api/backups/{name}/restore") == "done"
        assert [each["id"] for each in server.call("GET", "/api/games")[1]["games"]] == [game.id]
    folder = BackupFolder(server.database)
    assert b"?" * size in (folder.path / folder.kept()[0].name).read_bytes()


@pytest.mark.slow
async def test_nothing_is_replaced_unless_it_could_be_backed_up(server):
    async with client_of(server.url) as client:
        name, game = await back_up(client), await client.new_game()
        (BackupFolder(server.database).path / ".in-the-way.partial").mkdir()
        assert await restore(client, f"/api/backups/{name}/restore") == "failed"
        assert (await game.give(1, "default")).status == 200


async def test_a_wrong_file_is_refused_by_name(client, tmp_path):
    game = await client.new_game()
    good = (await client.call("GET", f"/api/backups/{await back_up(client)}", token=ORGANISER_TOKEN)).content
    scratch = tmp_path / "scratch"
    newer = "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('parobots', '9', '')"
    for content, code in (
        (b"", "foreign_file"),
        (b"Name,Class\n" * 100, "foreign_file"),
        (changed(b"", scratch, "CREATE TABLE marks (pupil)"), "foreign_file"),
        (changed(good, scratch, newer), "newer_file"),
        (good[: len(good) // 2], "damaged_file"),
        (good[:-8192] + bytes(8192), "damaged_file"),
        (changed(good, scratch, "DROP TRIGGER records_no_update"), "damaged_file"),
        (changed(good, scratch, "DROP TABLE games"), "damaged_file"),
        (changed(good, scratch, "UPDATE vault SET value = '[' WHERE kind = 'signing_key'"), "damaged_file"),
    ):
        reply = await client.call(
            "POST", "/api/server/restore?name=урок.db", token=ORGANISER_TOKEN, data=content
        )
        assert reply.refusal == (409, code)
        assert reply.json["detail"].startswith("урок.db ")
    assert (await game.give(1, "default")).status == 200


@pytest.mark.slow
@pytest.mark.parametrize("step", ["check", "backup", "copy", "replace_with"])
async def test_a_kill_leaves_the_old_data_or_the_new(tmp_path, step):
    with ServerProcess(tmp_path) as server:
        async with client_of(server.url) as client:
            first, name, second = await client.new_game(), await back_up(client), await client.new_game()
    with ServerProcess(tmp_path, wrapper=[sys.executable, "-c", DYING, step]) as server:
        with suppress(OSError):
            server.call("POST", f"/api/backups/{name}/restore", token=ORGANISER_TOKEN)
        assert server.process.wait(30) == 9
    with ServerProcess(tmp_path) as server:
        statuses = [server.call("GET", game.path)[0] for game in (first, second)]
    assert statuses == [200, 404 if step == "replace_with" else 200]
    folder = BackupFolder(server.database)
    assert ("before-restore" in [each.reason for each in folder.kept()]) == (step in ("copy", "replace_with"))
    assert not (folder.path / ".restoring").exists()
    succeeds("verify", "--db", server.database)
