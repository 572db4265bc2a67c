"""Failures halfway through, after which a game must go on by itself."""

import asyncio
import sqlite3
import time
from contextlib import closing

from domain.limits import ABANDONED_MS
from server.store.base import Unavailable
from tests.support.client import eventually, server_here
from tests.support.games import CORRIDOR, STAND_STILL

AGAINST_A_BOT = [{"name": "Fox"}, {"name": "Bot", "bot": "hunter"}]


async def test_a_bot_that_cannot_think_still_answers(client, monkeypatch):
    async def no_processes(*work):
        raise OSError("out of processes")

    monkeypatch.setattr(client.workers, "in_process", no_processes)
    game = await client.new_game(players=AGAINST_A_BOT, position=CORRIDOR)

    async def bot_has_handed_in():
        return (await game.view())["waiting"] == [{"seat": 1, "ask": "program"}]

    await eventually(bot_has_handed_in)


async def test_a_commit_that_was_kept_but_reported_failed_is_told_once_and_not_repeated(client, monkeypatch):
    game = await client.new_game(position=CORRIDOR)
    watcher, write = await game.socket(), client.store.write
    seq = (await watcher.receive_json())["view"]["seq"]

    async def answer_lost(change):
        await write(change)
        raise Unavailable("the connection broke")

    with monkeypatch.context() as patch:
        patch.setattr(client.store, "write", answer_lost)
        assert (await game.give(1, STAND_STILL, "k")).status == 503
    assert [record["seq"] for record in (await watcher.receive_json())["records"]] == [seq + 1, seq + 2]
    assert (await game.give(1, STAND_STILL, "k")).json["seq"] == seq + 2 == (await game.view())["seq"]


async def test_a_rematch_that_failed_halfway_is_announced_by_the_next_request(client, monkeypatch):
    game, write = await client.new_game(), client.store.write
    await game.give(1, "resign")

    async def old_game_locked(change):
        if change.stream.endswith(game.id):
            raise Unavailable("locked")
        await write(change)

    with monkeypatch.context() as patch:
        patch.setattr(client.store, "write", old_game_locked)
        assert (await game.call("POST", "/rematch", seat=1)).status == 503
    for seat in (1, 2):
        await game.call("POST", "/rematch", seat=seat)
    assert [record["data"].get("kind") for record in await game.records()].count("rematch_offered") == 1


async def test_a_crowd_after_a_restart_shares_one_read(tmp_path, monkeypatch):
    async with server_here(tmp_path / "db") as client:
        game = await client.new_game()
    async with server_here(tmp_path / "db") as client:
        reads, read = [], client.store.read_with_keys
        monkeypatch.setattr(client.store, "read_with_keys", lambda *what: reads.append(what) or read(*what))
        loaded = await asyncio.gather(*(client.games.get(game.id) for _ in range(20)))
    assert (len(set(loaded)), len(reads)) == (1, 1)


async def test_an_abandoned_game_is_not_loaded_at_start_up(tmp_path, monkeypatch):
    real_time = time.time_ns
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: real_time() - 2 * ABANDONED_MS * 10**6)
        async with server_here(tmp_path / "db") as client:
            await client.new_game(players=AGAINST_A_BOT)
            patch.undo()
            await client.new_game(players=AGAINST_A_BOT)
    async with server_here(tmp_path / "db") as client:

        async def games_held():
            return len(client.games.cache)

        await eventually(games_held)
        await client.call("GET", "/api/games")
        assert await games_held() == 1


async def test_a_name_erased_during_a_backup_leaves_the_files_after_it(client, tmp_path):
    game = await client.new_game()
    await game.call("PUT", "/seats/1/name", {"name": "Ivanova"}, seat=1)
    with closing(sqlite3.connect(client.store.location)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM vault").fetchall()
        assert (await game.call("DELETE", "/seats/1/name", seat=1)).status == 204

    async def scrubbed():
        await client.new_game()
        return not any(
            b"Ivanova" in path.read_bytes() for path in tmp_path.glob("*.db*") if path.suffix != ".lock"
        )

    await eventually(scrubbed)
