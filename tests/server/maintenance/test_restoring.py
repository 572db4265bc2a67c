"""Restoring and stopping, on a server in a process of its own."""

import re
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import aiohttp
import pytest

from server.store.backup_folder import BackupFolder
from tests.release.releases import RELEASES, changed_answers, succeeds
from tests.server.tournaments.cup import Cup
from tests.support.client import client_of, eventually
from tests.support.club import add_members, ask, week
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

NO_ROOM = """
import errno, sys
from server.cli import main
from server.store.backup_folder import BackupFolder

def adding(self, file, real=BackupFolder.adding):
    if "before-restore" in file.name:
        raise OSError(errno.ENOSPC, "no space")
    return real(self, file)

BackupFolder.adding = adding
del sys.argv[1:4]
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


async def last_replaced(client):
    backups = (await client.call("GET", "/api/backups", token=ORGANISER_TOKEN)).json["backups"]
    return next(each["name"] for each in backups if each["reason"] == "before-restore")


async def appoint(client, name):
    return (await client.call("POST", "/api/arbiters", {"name": name}, ORGANISER_TOKEN)).json


def changed(content, file, statement):
    file.write_bytes(content)
    with closing(sqlite3.connect(file)) as db:
        db.executescript(statement)
    return file.read_bytes()


@pytest.mark.slow
async def test_an_erased_child_stays_erased_after_a_restore_from_a_memory_stick(server):
    async with client_of(server.url) as client:
        ann, boris = members = await add_members(client, "Жмыхова Аня", "Петров Боря")
        cup = await week(client, members)
        for note in ("Жмыховой подойти", "Петрову подойти"):
            await cup.do("announce", note=note)
        path = f"/api/backups/{await back_up(client)}"
        stick = (await client.call("GET", path, token=ORGANISER_TOKEN)).content
        await ask(client, "DELETE", path)
        # So the erasure never sees the text.
        await cup.call("DELETE", "/names")
        erasure = await ask(client, "POST", "/api/erasures", {"member": ann["id"]})

        assert await restore(client, "/api/server/restore", data=stick) == "done"
        assert [each["name"] for each in (await cup.get())["players"]] == [ann["nickname"], boris["name"]]
        assert list((await cup.get("/events"))["notes"].values()) == ["Петрову подойти"]
        assert (await client.call("GET", "/api/card", token=ann["token"])).status == 401
        assert await ask(client, "GET", f"/api/erasures/{erasure['id']}") == erasure
        database = Path((await ask(client, "GET", "/api/server"))["database"])
        files = [each for each in database.parent.rglob("*") if each.is_file()]
        assert "Жмыхов".encode() in stick
        assert [each for each in files if "Жмыхов".encode() in each.read_bytes()] == []


@pytest.mark.slow
async def test_a_restore_forgets_all_since_and_can_itself_be_undone(server):
    async with client_of(server.url) as client:
        game = await client.new_game()
        name, view = await back_up(client), await game.view(1)
        await game.give(1, "resign", key="used")
        later = await client.new_game()
        socket = await later.socket(1)

        assert await restore(client, f"/api/backups/{name}/restore") == "done"
        assert [message.type async for message in socket] == [aiohttp.WSMsgType.TEXT]
        assert await game.view(1) == view
        assert (await later.call("GET")).refusal == (404, "not_found")
        assert (await game.give(1, "default", key="used")).status == 200

        assert await restore(client, f"/api/backups/{await last_replaced(client)}/restore") == "done"
        assert (await game.view())["status"] == "ended"
        assert (await later.call("GET")).status == 200

        last = await client.new_game()
        assert (await client.call("POST", "/api/server/stop", token=ORGANISER_TOKEN)).status == 204
    assert server.process.wait(30) == 0
    succeeds("verify", "--db", server.database)
    folder = BackupFolder(server.database)
    assert folder.kept()[0].reason == "daily"
    assert last.id.encode() in (folder.path / folder.kept()[0].name).read_bytes()


@pytest.mark.slow
async def test_a_restore_revives_no_arbiters_link_and_opens_no_seal(server):
    async with client_of(server.url) as client:

        async def ask(method, path):
            return await client.call(method, path, token=ORGANISER_TOKEN)

        gone, cup = (
            await appoint(client, "Ada"),
            await Cup.create(client, 2, "prize", rounds=1, check_in=False),
        )
        before_the_round = await back_up(client)
        for path in ("", "/name"):
            await ask("DELETE", f"/api/arbiters/{gone['arbiter']['id']}{path}")
        new, (game,) = await appoint(client, "Bea"), await cup.start(1)
        during, arbiters = await back_up(client), (await ask("GET", "/api/arbiters")).json
        await game.give(1, "resign")

        assert await restore(client, f"/api/backups/{during}/restore") == "done"
        assert (await ask("GET", f"/api/backups/{await last_replaced(client)}")).refusal == (409, "sealed")
        assert await restore(client, f"/api/backups/{before_the_round}/restore") == "done"
        assert (await ask("GET", f"/api/backups/{await last_replaced(client)}")).refusal == (409, "sealed")
        assert (await client.call("GET", "/api/me", token=gone["token"])).refusal == (401, "bad_token")
        assert (await client.call("GET", "/api/me", token=new["token"])).status == 200
        assert (await ask("GET", "/api/arbiters")).json == arbiters


@pytest.mark.slow
async def test_a_corrupt_vault_is_replaced_and_only_the_organiser_stays_signed_in(tmp_path):
    with ServerProcess(tmp_path, PAROBOTS_ADMIN_TOKEN=None) as server:
        token = re.search(r"token: (\S+)", server.banner)[1]
        arbiter = server.call("POST", "/api/arbiters", {"name": "Ada"}, token)[1]["token"]
        name = server.call("POST", "/api/backups", token=token)[1]["name"]
    with closing(sqlite3.connect(server.database)) as db, db:
        rows = [(f"filler{number:04}",) for number in range(2000)]
        db.executemany(
            "INSERT INTO vault SELECT kind, ?, value FROM vault WHERE kind = 'arbiter' LIMIT 1", rows
        )
        [(size,)] = db.execute("PRAGMA page_size")
    content = server.database.read_bytes()
    pages = [content[start : start + size] for start in range(0, len(content), size)]
    is_hit = lambda page: b"filler1000" in page and b"filler1001" in page  # noqa: E731
    server.database.write_bytes(b"".join(b"?" * size if is_hit(page) else page for page in pages))
    with ServerProcess(tmp_path, PAROBOTS_ADMIN_TOKEN=None) as server:
        async with client_of(server.url) as client:
            assert await restore(client, f"/api/backups/{name}/restore", token) == "done"
        assert server.call("GET", "/api/me", token=arbiter)[0] == 401
        assert [
            each["revoked"] for each in server.call("GET", "/api/arbiters", token=token)[1]["arbiters"]
        ] == [True]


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
    [replaced] = folder.path.glob("*-before-restore.db")
    assert b"?" * size in replaced.read_bytes()


@pytest.mark.slow
async def test_nothing_is_replaced_unless_it_could_be_backed_up(tmp_path):
    with ServerProcess(tmp_path, wrapper=[sys.executable, "-c", NO_ROOM]) as server:
        async with client_of(server.url) as client:
            name, game = await back_up(client), await client.new_game()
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
