import asyncio
import signal
import sys

import pytest

from projections.clock import ANIMATION_MS
from replays.files import read_records
from replays.verify import verify
from server.games.timekeeper import TICK_SECONDS, Timekeeper
from server.store.base import LEASE_SECONDS
from tests.support.client import client_of, eventually
from tests.support.games import CORRIDOR, STAND_STILL
from tests.support.process import ServerProcess

LONG = {"question": 600, "program": 600, "grace": 600}


@pytest.fixture(autouse=True)
def no_animation(monkeypatch):
    for kind in ANIMATION_MS:
        monkeypatch.setitem(ANIMATION_MS, kind, 0)


async def notes(game, kind):
    return [record["data"] for record in await game.records() if record["data"].get("kind") == kind]


async def by_the_clock(game):
    """Waits for the end, and gives each seat and command that the clock spoke for."""

    async def ended():
        return (await game.view())["places"]

    await eventually(ended)
    verify(read_records((await game.call("GET", "/replay")).content))
    given = [record["data"] for record in await game.records() if record["type"] == "command_accepted"]
    return [(command["seat"], command["command"]["type"]) for command in given if command["by"] == "clock"]


async def test_the_clock_starts_when_every_seat_has_arrived(client):
    game = await client.new_game(clock=LONG)
    first = await (await game.socket(1)).receive_json()
    assert (first["view"]["clock"]["started"], first["view"]["clock"]["arrived"]) == (False, [1])
    assert (await game.view(2))["clock"]["started"]
    assert [note["reason"] for note in await notes(game, "clock_started")] == ["all_arrived"]


async def test_the_organiser_starts_the_clock_and_adds_time_on_the_record(client):
    game = await client.new_game(clock=LONG)
    await game.call("POST", "/clock/start", seat="organiser")
    await game.call("POST", "/clock/add", {"seconds": 3000}, seat="organiser")
    assert (await game.view())["clock"]["left_ms"] > 3_000_000
    assert (await notes(game, "time_added"))[0]["by"]["nickname"] == "Organiser"
    untimed = await client.new_game()
    assert (await untimed.call("POST", "/clock/start", seat="organiser")).refusal == (409, "no_clock")


async def test_when_time_runs_out_the_default_answers_and_the_record_says_so(client):
    game = await client.new_game(position=CORRIDOR, options={"rounds": 1}, clock=LONG | {"program": 1})
    await game.give(1, STAND_STILL)
    await game.view(2)
    assert await by_the_clock(game) == [(2, "default")]


async def test_a_paused_clock_does_not_run_out(client):
    paused, running = [
        await client.new_game(position=CORRIDOR, options={"rounds": 1}, clock=LONG | {"program": 1})
        for _ in "ab"
    ]
    await paused.call("POST", "/pause", seat="organiser")
    for game in (paused, running):
        await game.call("POST", "/clock/start", seat="organiser")
    await by_the_clock(running)
    assert len((await paused.view())["waiting"]) == 2
    await paused.call("POST", "/resume", seat="organiser")
    assert await by_the_clock(paused) == [(1, "default"), (2, "default")]


async def test_a_seat_that_never_arrives_is_resigned_and_if_none_does_nobody_wins(client):
    clock = LONG | {"grace": 1, "resign_absent": True}
    against_a_bot = await client.new_game(
        players=[{"name": "A"}, {"name": "B", "bot": "random"}], clock=clock
    )
    deserted = await client.new_game(clock=clock)
    assert await by_the_clock(against_a_bot) == [(1, "resign")]
    assert await by_the_clock(deserted) == [(None, "stop")]
    assert (await deserted.view())["places"] == [1, 1]


@pytest.mark.slow
async def test_the_third_program_in_a_row_to_run_out_resigns_the_seat_but_never_all(client):
    clock = {"program": 1, "grace": 1, "resign_idle": True}
    walled_in = CORRIDOR | {"tiles": [tile | {"exits": ""} for tile in CORRIDOR["tiles"]]}
    players = [{"name": "A"}, {"name": "B", "bot": "random"}]
    against_a_bot = await client.new_game(players=players, position=walled_in, clock=clock)
    deserted = await client.new_game(position=walled_in, clock=clock)
    given = [command for seat, command in await by_the_clock(against_a_bot) if seat == 1]
    assert given == ["default", "default", "resign"]
    assert (await by_the_clock(deserted))[4:] == [(None, "stop")]
    assert (await notes(deserted, "clock_started"))[0]["reason"] == "grace_over"


@pytest.mark.slow
async def test_at_a_deserted_shared_device_each_clock_runs_out_in_turn_and_nobody_wins(client):
    walled_in = CORRIDOR | {"tiles": [tile | {"exits": ""} for tile in CORRIDOR["tiles"]]}
    game = await client.new_game(position=walled_in, clock={"program": 1, "resign_idle": True})
    await game.call("POST", "/shared-device", {"token": game.tokens[2]}, seat=1)
    await game.call("POST", "/clock/start", seat="organiser")
    assert await by_the_clock(game) == [(1, "default"), (2, "default")] * 2 + [(1, "default"), (None, "stop")]
    first, second, *_ = [record for record in await game.records() if record["type"] == "command_accepted"]
    assert second["time"] - first["time"] >= 1000


async def a_running_clock(client, seconds):
    game = await client.new_game(position=CORRIDOR, options={"rounds": 1}, clock=LONG | {"program": seconds})
    await game.call("POST", "/clock/start", seat="organiser")
    return game


def time_of(records, kind):
    return next(each["time"] for each in records if kind in (each["type"], each["data"].get("kind")))


@pytest.mark.slow
async def test_a_restart_gives_the_whole_time_again(server):
    async with client_of(server.url) as client:
        game = await a_running_clock(client, 3)
    server.restart()
    async with client_of(server.url) as game.client:
        await by_the_clock(game)
        records = await game.records()
    assert time_of(records, "command_accepted") - time_of(records, "clock_restarted") >= 3000


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("store", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_a_stalled_process_gives_back_what_it_lost_and_restarts_no_clock(request, tmp_path, store):
    database = request.getfixturevalue("postgres_url") if store == "postgres" else None
    with ServerProcess(tmp_path, database) as server:
        async with client_of(server.url) as client:
            game = await a_running_clock(client, 4)
            await asyncio.sleep(1)
            server.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(LEASE_SECONDS + 1)
            server.process.send_signal(signal.SIGCONT)
            await by_the_clock(game)
            records, shifts = await game.records(), await notes(game, "clock_shifted")
            assert await notes(game, "clock_restarted") == []
    given_back = sum(note["ms"] for note in shifts)
    assert given_back >= 1000 * LEASE_SECONDS
    assert time_of(records, "command_accepted") - time_of(records, "clock_started") >= 4000 + given_back


@pytest.mark.parametrize("jumps", [[3600], [-3600], [-30], [2.5, 2.5, 2.5], [3600, -3600], [-3600, 7200]])
async def test_however_the_wall_clock_jumps_the_time_left_stays(client, wall_clock, jumps):
    wall_clock.stop()
    game = await a_running_clock(client, 100)
    for _ in range(40):
        wall_clock.move(1)
        client.cluster.now()
    for seconds in jumps:
        wall_clock.move(seconds)

        async def put_right():
            return (await game.view())["clock"]["left_ms"] == 60_000

        await eventually(put_right)
        await game.call("POST", "/clock/add", {"seconds": 1}, seat="organiser")
        wall_clock.move(1)
        client.cluster.now()
    assert [note["ms"] for note in await notes(game, "clock_shifted")] == [1000 * each for each in jumps]
    assert await notes(game, "clock_restarted") == []


async def test_idle_clocks_cost_nothing_until_one_runs_out(client, monkeypatch):
    for _ in range(5):
        await a_running_clock(client, 600)
    await asyncio.sleep(2 * TICK_SECONDS)
    short = await a_running_clock(client, 1)
    looked_at, is_due = set(), Timekeeper._is_due
    monkeypatch.setattr(
        Timekeeper, "_is_due", lambda self, game, *more: looked_at.add(game.id) or is_due(self, game, *more)
    )
    await by_the_clock(short)
    assert looked_at == {short.id}
