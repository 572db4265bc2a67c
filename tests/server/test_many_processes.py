"""Two servers on one PostgreSQL database."""

import asyncio
import re
import signal
import sys
from random import Random

import pytest

from server.games.keys import OWNED_GAMES
from tests.support.client import Game, client_of, eventually, server_here
from tests.support.process import ServerProcess

pytestmark = pytest.mark.postgres

LONG_CLOCK = {"question": 600, "program": 600}


@pytest.fixture
async def pair(postgres_url):
    async with server_here(postgres_url) as first, server_here(postgres_url) as second:
        await first.cluster.check_in()
        yield first, second


def seen_from(client, game):
    seats = [{"seat": seat, "token": token} for seat, token in game.tokens.items() if isinstance(seat, int)]
    return Game(client, {"id": game.id, "seats": seats})


async def updates_until(socket, condition):
    """The records of every update up to the first whose view meets the condition."""
    records = []
    while True:
        message = await socket.receive_json()
        records += message.get("records", [])
        if message["type"] == "update" and condition(message["view"]):
            return records


async def start_clocks(client, count, clock):
    games = [await client.new_game(clock=clock) for _ in range(count)]
    for game in games:
        assert (await game.call("POST", "/clock/start", seat="organiser")).status < 300
    return games


async def restarts(game):
    return sum(record["data"].get("kind") == "clock_restarted" for record in await game.records())


async def test_players_on_different_processes_see_every_move_once(pair):
    here = await pair[0].new_game(options={"rounds": 2})
    there, random = seen_from(pair[1], here), Random(1)
    sockets = [await here.socket(1), await there.socket(2), await there.socket()]
    while await random.choice([here, there]).step(random):
        assert await here.view() == await there.view()
    hashes = [record["hash"] for record in await here.records()]
    for socket in sockets:
        records = await updates_until(socket, lambda view: view["status"] == "ended")
        assert [record["hash"] for record in records] == hashes


async def test_a_command_sent_to_both_at_once_counts_once(pair):
    here = await pair[0].new_game()
    there = seen_from(pair[1], here)
    for number in range(8):
        seat = (await there.view())["waiting"][0]["seat"]
        replies = await asyncio.gather(*(game.give(seat, "default", str(number)) for game in (here, there)))
        assert replies[0].status == 200 and replies[0].json == replies[1].json
    assert [record["type"] for record in await here.records()].count("command_accepted") == 8


async def test_a_process_that_was_never_told_of_a_move_takes_the_next_one(pair):
    here = await pair[0].new_game()
    there = seen_from(pair[1], here)
    sockets = {seat: await there.socket(seat) for seat in (1, 2)}
    for socket in sockets.values():
        await socket.receive_json()
    pair[1].store.watchers.clear()
    await here.step(Random(1))
    view = await here.view()
    socket = sockets[view["waiting"][0]["seat"]]
    await socket.send_json(
        {"type": "command", "id": "a", "command": {"type": "default", "turn": view["turn"]}}
    )
    while (answer := await socket.receive_json())["type"] == "update":
        pass
    assert answer["type"] == "accepted"


async def test_a_revoked_token_stops_on_every_process(pair):
    here = await pair[0].new_game()
    there = seen_from(pair[1], here)
    socket = await there.socket(1)
    await socket.receive_json()
    await pair[0].people.revoke(here.tokens[1].partition(".")[0])
    assert (await there.call("GET", seat=1)).refusal == (401, "bad_token")
    assert (await socket.receive_json())["code"] == "bad_token"


async def test_a_name_typed_or_erased_reaches_every_process(pair):
    here = await pair[0].new_game()
    there = seen_from(pair[1], here)
    socket = await there.socket()
    await socket.receive_json()
    for method, body, shown in (("PUT", {"name": "Маша"}, "Маша"), ("DELETE", None, "Лиса")):
        await here.call(method, "/seats/1/name", body, seat=1)
        assert (await there.view())["players"][0]["name"] == shown
        assert (await socket.receive_json())["view"]["players"][0]["name"] == shown


async def test_a_seat_is_present_whichever_process_holds_its_socket(pair):
    async def present(seats):
        return (await here.call("GET", "/presence")).json == {"seats": seats}

    here = await pair[0].new_game()
    sockets = [await here.socket(1), await seen_from(pair[1], here).socket(2)]
    await eventually(lambda: present([1, 2]))
    await sockets[1].close()
    await eventually(lambda: present([1]))


async def test_each_key_has_one_owner(pair):
    owners = [[client.cluster.owns(str(key)) for client in pair] for key in range(100)]
    assert set(map(tuple, owners)) == {(True, False), (False, True)}


async def test_bots_play_whichever_process_made_their_game(pair):
    bots = [{"name": name, "bot": "random"} for name in "AB"]
    for game in [await pair[0].new_game(players=bots, options={"rounds": 1}) for _ in range(8)]:
        await updates_until(await game.socket(), lambda view: view["status"] == "ended")


async def test_joining_restarts_no_clock_but_downtime_restarts_each_once(postgres_url):
    async with server_here(postgres_url) as first:
        games = await start_clocks(first, 6, LONG_CLOCK)
        async with server_here(postgres_url) as second:
            for game in await start_clocks(second, 6, {"question": 1}):
                await updates_until(await game.socket(), lambda view: view["turn"] > 1)
        assert [await restarts(game) for game in games] == [0] * 6

    async with server_here(postgres_url) as first, server_here(postgres_url):
        games = [seen_from(first, game) for game in games]
        for game in games:
            assert await eventually(lambda game=game: restarts(game)) == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot stop a process")
@pytest.mark.parametrize("fate", ["SIGKILL", "SIGSTOP"])
async def test_the_clocks_and_bots_of_a_lost_process_are_taken_over(postgres_url, tmp_path, fate):
    with ServerProcess(tmp_path, postgres_url) as lost:
        async with client_of(lost.url) as client, server_here(postgres_url) as survivor:
            waiting = await start_clocks(client, 4, LONG_CLOCK)
            players = [{"name": "Bot", "bot": "random"}, {"name": "Лиса"}]
            games = [
                await client.new_game(players=players, clock={"question": 1, "grace": 1}) for _ in range(8)
            ]
            lost.process.send_signal(getattr(signal, fate))
            try:
                for game in games:
                    socket = await seen_from(survivor, game).socket()
                    givers = set()
                    while givers != {"clock", "bot"}:
                        records = (await socket.receive_json())["records"]
                        givers |= {r["data"]["by"] for r in records if r["type"] == "command_accepted"}
                assert [await restarts(seen_from(survivor, game)) for game in waiting] == [0] * 4
            finally:
                lost.kill()


async def test_a_jump_of_the_clock_times_nobody_out_on_two_processes(pair, wall_clock):
    [game] = await start_clocks(pair[0], 1, LONG_CLOCK)
    wall_clock.move(7200)

    async def shifted():
        return [record for record in await game.records() if record["data"].get("kind") == "clock_shifted"]

    assert len(await eventually(shifted)) == 1
    assert "command_accepted" not in {record["type"] for record in await game.records()}


async def test_nobody_is_charged_for_the_databases_downtime(pair, postgres):
    [game] = await start_clocks(pair[0], 1, LONG_CLOCK)
    socket = await seen_from(pair[1], game).socket()
    await socket.receive_json()
    await asyncio.to_thread(postgres.crash)
    assert (await game.give(1, "default")).refusal == (503, "unavailable")
    assert (await pair[1].call("GET", "/healthz")).status == 503
    assert re.search(rb"parobots_unavailable_total [1-9]", (await pair[1].call("GET", "/metrics")).content)
    async with pair[1].session.get(
        f"{pair[1].url}/play/{game.id}?lang=ru", headers={"Accept": "text/html"}
    ) as page:
        assert (page.status, "Минутку" in await page.text()) == (503, True)
    await asyncio.to_thread(postgres.start)
    assert (await socket.receive_json())["records"][0]["data"]["kind"] == "clock_restarted"


async def test_a_clock_resumed_after_a_long_pause_runs_out_on_either_process(postgres_url):
    async with (
        server_here(postgres_url, idle_seconds=0) as first,
        server_here(postgres_url, idle_seconds=0) as second,
    ):
        await first.cluster.check_in()
        games = [await first.new_game(clock={"question": 1}) for _ in range(6)]
        for game in games:
            for action in ("/pause", "/clock/start"):
                await game.call("POST", action, seat="organiser")
        sockets = [await game.socket() for game in games]

        async def second_holds_none():
            second.app[OWNED_GAMES]._held.clear()  # as it does after a day
            return not len(second.games.cache)

        await eventually(second_holds_none)
        for game in games:
            await game.call("POST", "/resume", seat="organiser")
        for socket in sockets:
            await updates_until(socket, lambda view: view["turn"] > 1)
