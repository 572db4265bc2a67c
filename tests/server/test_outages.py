import sqlite3
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from replays.files import read_records
from replays.verify import verify
from tests.support.client import TWO_PLAYERS, client_of, eventually
from tests.support.games import CORRIDOR, STAND_STILL


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def disk_full(server):
    """The WAL may grow by part of a page, so the next commit fails half-written."""
    if sys.platform != "linux":
        pytest.skip("limits another process's files as Linux does")
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (server.database.with_suffix(".db-wal").stat().st_size + 5000, hard))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


@pytest.mark.slow
@pytest.mark.parametrize("outage", [locked, disk_full])
async def test_commands_get_a_503_and_play_goes_on_afterwards(server, outage):
    async with client_of(server.url) as client:
        game = await client.new_game(position=CORRIDOR, options={"rounds": 2})
        timed = await client.new_game(clock={"grace": 600})
        await game.give(1, STAND_STILL)
        before, watcher = await game.records(), await game.socket()
        await watcher.receive_json()

        with outage(server):
            assert (await game.give(2, STAND_STILL, "k")).refusal == (503, "unavailable")
            assert (await client.call("POST", "/api/games", {"players": TWO_PLAYERS})).status == 503
            assert (await client.call("GET", "/healthz")).status == 503
            assert await game.records() == before

        assert (await game.give(2, STAND_STILL, "k")).status == 200
        assert (await watcher.receive_json())["records"][0]["seq"] == len(before) + 1
        await game.play_out()
        assert verify(read_records((await game.call("GET", "/replay")).content)).state.places
        assert len((await client.call("GET", "/api/games")).json["games"]) == 2

        async def clock_was_given_back():
            return (await timed.records())[-1]["data"].get("kind") == "clock_restarted"

        await eventually(clock_was_given_back)
