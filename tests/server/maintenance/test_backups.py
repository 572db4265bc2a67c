"""Backups that are made, listed, kept and handed out."""

import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from domain.limits import BACKUPS_KEPT
from server.maintenance.api import BACKUPS
from server.store import backup_folder, open_store
from server.store.backup_folder import BackupFolder, written_whole
from server.store.base import CannotOpen
from tests.release.releases import RELEASES
from tests.server.tournaments.cup import Cup
from tests.support.client import server_here
from tests.support.process import ORGANISER_TOKEN

ELSEWHERE = {"X-Forwarded-For": "192.0.2.7"}


async def ask(client, method, path=""):
    return await client.call(method, f"/api/backups{path}", token=ORGANISER_TOKEN)


async def reasons(client):
    return [backup["reason"] for backup in (await ask(client, "GET")).json["backups"]]


def column(file, query):
    with closing(sqlite3.connect(file)) as db:
        return [value for (value,) in db.execute(query)]


def move_to_an_earlier_day(folder):
    for backup in folder.kept():
        (folder.path / backup.name).rename(folder.path / f"{int(backup.name[:4]) - 1}{backup.name[4:]}")


async def test_a_backup_is_listed_downloaded_and_deleted(client, tmp_path):
    game = await client.new_game()
    made = (await ask(client, "POST")).json
    assert (await ask(client, "GET")).json["backups"][0] == made
    assert 0 <= made["time"] - (await game.records())[0]["time"] < 60_000
    (tmp_path / "copy").write_bytes((await ask(client, "GET", f"/{made['name']}")).content)
    assert column(tmp_path / "copy", "SELECT id FROM games") == [game.id]
    for name in ("..%2F..%2Fparobots.db", "none.db"):
        assert (await ask(client, "GET", f"/{name}")).refusal == (404, "not_found")
    assert (await ask(client, "DELETE", f"/{made['name']}")).status == 204
    assert "manual" not in await reasons(client)


async def test_each_reason_keeps_its_own_number_and_other_files_stay(client):
    backups = client.app[BACKUPS]
    daily = await backups.make("daily")
    (backups.folder.path / "mine.db").touch()
    (backups.folder.path / ".parobots-1.partial").touch()
    made = [await backups.make("manual") for _ in range(BACKUPS_KEPT + 2)]
    names = {file.name for file in backups.folder.path.iterdir()}
    assert names == {"mine.db", daily.name, *(each.name for each in made[2:])}


async def test_closing_an_event_makes_one(client):
    cup = await Cup.create(client)
    assert "event-closed" not in await reasons(client)
    assert (await cup.call("POST", "/commands", {"type": "close"})).status == 200
    newest = (await ask(client, "GET")).json["backups"][0]
    assert newest["reason"] == "event-closed"
    file = client.app[BACKUPS].folder.path / newest["name"]
    assert "tournament_closed" in column(file, "SELECT type FROM records")


async def test_a_day_gets_one_only_if_something_has_changed(client):
    backups = client.app[BACKUPS]

    async def count_after_a_check():
        await backups.make_daily_if_due()
        return len(await reasons(client))

    assert await count_after_a_check() == 0
    await client.new_game()
    assert await count_after_a_check() == 1
    await client.new_game()
    assert await count_after_a_check() == 1
    assert len(column(backups.folder.path / backups.folder.kept()[0].name, "SELECT id FROM games")) == 2
    await client.new_game()
    move_to_an_earlier_day(backups.folder)
    assert await count_after_a_check() == 2
    move_to_an_earlier_day(backups.folder)
    assert await count_after_a_check() == 2
    await client.call("PUT", "/api/settings", {"casual_games": False}, ORGANISER_TOKEN)
    assert await count_after_a_check() == 3


async def test_replacing_todays_pushes_out_no_earlier_day(client):
    backups = client.app[BACKUPS]
    for _ in range(BACKUPS_KEPT):
        await backups.make("daily")
        move_to_an_earlier_day(backups.folder)
    earlier = backups.folder.kept()
    await backups.make("manual")
    for _ in range(3):
        await client.new_game()
        await backups.make_daily_if_due()
    assert [each for each in backups.folder.kept() if each.reason == "daily"][1:] == earlier[:-1]


async def test_the_end_of_the_app_waits_for_an_events_backup(tmp_path, monkeypatch):
    async with server_here(tmp_path / "a.db") as client:
        backups, closing_down = client.app[BACKUPS], asyncio.Event()

        async def slowly(file, backup=backups.store.backup):
            await closing_down.wait()
            await backup(file)

        cup = await Cup.create(client)
        monkeypatch.setattr(backups.store, "backup", slowly)
        await cup.call("POST", "/commands", {"type": "close"})
        closing_down.set()
    assert "event-closed" in [each.reason for each in backups.folder.kept()]


def test_a_brief_lock_is_waited_out_and_the_new_name_is_synced(tmp_path, monkeypatch):
    locks, synced = [PermissionError(), PermissionError()], []

    def replace(file, target, real=Path.replace):
        if locks:
            raise locks.pop()
        real(file, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    with written_whole(tmp_path / "a") as file:
        file.write_text("first")
    assert os.name == "nt" or synced == [(tmp_path / "a").stat().st_ino, tmp_path.stat().st_ino]
    locks.append(PermissionError())
    monkeypatch.setattr(backup_folder, "LOCKED_SECONDS", 0)
    with pytest.raises(PermissionError), written_whole(tmp_path / "a") as file:
        file.write_text("second")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["first"]


async def test_a_leftover_that_cannot_be_deleted_stops_nothing(client):
    (client.app[BACKUPS].folder.path / f".parobots-{os.getpid()}.partial").mkdir(parents=True)
    assert (await ask(client, "POST")).status == 201


async def test_a_server_inside_another_program_refuses_to_restore_or_stop(client):
    name = (await ask(client, "POST")).json["name"]
    for path in (f"/api/backups/{name}/restore", f"/api/backups/{name}/restore", "/api/server/stop"):
        assert (await client.call("POST", path, token=ORGANISER_TOKEN)).refusal == (409, "embedded")


async def test_a_caller_through_a_proxy_is_elsewhere_for_every_purpose(client):
    name = (await ask(client, "POST")).json["name"]
    client.session.headers.update(ELSEWHERE)
    assert (await ask(client, "DELETE", f"/{name}")).refusal == (409, "not_at_the_server")
    assert "manual" in await reasons(client)
    room = (await client.call("GET", "/api/room", token=ORGANISER_TOKEN)).json
    assert room["devices"] == 1 and [each["url"] for each in room["addresses"]] == [client.url]


async def test_a_backup_whose_games_cannot_be_read_is_given_to_nobody(client):
    name = (await ask(client, "POST")).json["name"]
    (client.app[BACKUPS].folder.path / name).write_bytes(b"?" * 4096)
    assert (await ask(client, "GET", f"/{name}")).refusal == (409, "damaged_file")


async def test_one_that_cannot_be_written_is_reported(client, tmp_path):
    (tmp_path / "backups").write_text("in the way")
    assert (await ask(client, "POST")).refusal == (409, "backup_failed")
    assert (await client.call("GET", "/api/server", token=ORGANISER_TOKEN)).json["backups"]["failing"]


@pytest.mark.slow
async def test_an_upgrade_waits_for_its_backup(tmp_path):
    database = RELEASES[0].unpack_database(tmp_path)
    queries = (
        "SELECT name FROM sqlite_master ORDER BY name",
        "SELECT hash FROM records",
        "SELECT key FROM vault",
    )
    before = [column(database, query) for query in queries]
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(CannotOpen, match="no backup could be made"):
        async with open_store(str(database)):
            pass
    (tmp_path / "backups").unlink()
    for _ in range(2):
        async with open_store(str(database)):
            pass
    folder = BackupFolder(database)
    [backup] = folder.kept()
    assert backup.reason == "before-upgrade"
    assert [column(folder.path / backup.name, query) for query in queries] == before


async def test_a_running_games_secrets_stay_at_the_servers_computer(client):
    earlier = (await ask(client, "POST")).json["name"]
    game = await client.new_game()
    later = (await ask(client, "POST")).json["name"]
    assert (await ask(client, "GET", f"/{later}")).status == 200
    client.session.headers.update(ELSEWHERE)
    assert (await ask(client, "GET", f"/{earlier}")).status == 200
    assert (await ask(client, "GET", f"/{later}")).refusal == (409, "not_at_the_server")
    await game.give(1, "resign")
    assert (await ask(client, "GET", f"/{later}")).status == 200
    assert (await ask(client, "POST", f"/{later}/restore")).refusal == (409, "not_at_the_server")


async def test_a_running_prize_game_is_given_to_nobody(client):
    cup = await Cup.create(client, 2, "prize", rounds=1, check_in=False)
    (game,) = await cup.start(1)
    name = (await ask(client, "POST")).json["name"]
    assert (await ask(client, "GET", f"/{name}")).refusal == (409, "sealed")
    await game.give(1, "resign")
    assert (await ask(client, "GET", f"/{name}")).status == 200


@pytest.mark.postgres
async def test_on_postgresql_it_is_the_operators_work(postgres_url):
    async with server_here(postgres_url) as client:
        assert (await client.call("GET", "/api/server", token=ORGANISER_TOKEN)).json["backups"] is None
        assert await reasons(client) == []
        for path in ("/api/backups", "/api/server/restore", "/api/server/stop"):
            assert (await client.call("POST", path, token=ORGANISER_TOKEN)).refusal == (409, "not_sqlite")
