"""Which tournaments a process holds."""

import gc

from server.runtime.background import now_ms
from server.tournaments.service import TOURNAMENTS
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually, server_here


async def closed_cup(client):
    cup = await Cup.create(client, rounds=1)
    cup.played = (await cup.start(1))[0]
    await first_seat_wins(cup.played)
    await cup.finished(1)
    assert (await cup.ask("close")).status == 200
    return cup


def held(client):
    return {live.id for live in client.app[TOURNAMENTS].cache.held()}


async def until_nothing_is_held(client):
    async def let_go():
        return not held(client)

    # A cycle would keep it until some later collection, which a large server seldom runs.
    gc.disable()
    try:
        await eventually(let_go)
    finally:
        gc.enable()


async def test_neither_start_up_nor_the_list_reads_a_closed_tournament(tmp_path):
    async with server_here(tmp_path / "db") as client:
        closed, running = await closed_cup(client), await Cup.create(client)
    async with server_here(tmp_path / "db") as client:

        async def started():
            return held(client)

        await eventually(started)
        listed = (await client.call("GET", "/api/tournaments")).json["tournaments"]
        assert {each["id"]: each["phase"] for each in listed} == {
            closed.id: "closed",
            running.id: "registration",
        }
        assert (await client.call("GET", "/tournaments")).status == 200
        assert held(client) == {running.id}


async def test_only_a_few_stay_however_many_are_read(tmp_path):
    async with server_here(tmp_path / "db", idle_tournaments=2) as client:
        for _ in range(5):
            await (await closed_cup(client)).get("/standings")

        async def few():
            return len(held(client)) == 2

        await eventually(few)


async def test_a_tournament_that_was_let_go_keeps_its_keys_and_its_set_time(tmp_path):
    async with server_here(tmp_path / "db", idle_seconds=0) as client:
        cup = await Cup.create(client, 4)
        await client.call("GET", "/api/card", token=cup.cards[1]["token"])
        announce = ("POST", "/commands", {"type": "announce", "note": "Hello"})
        first = (await cup.call(*announce, key="k")).json
        await until_nothing_is_held(client)
        assert (await cup.call(*announce, key="k")).json == first
        assert (await cup.get("/control"))["signed_in"] == [1]
        await cup.do("schedule_round", round=1, at=now_ms() + 1000)

        async def the_round_has_its_games():
            return (await client.call("GET", f"/api/games/{cup.id}-2")).status == 200

        await eventually(the_round_has_its_games)


async def test_a_round_under_way_stays_so_that_no_order_is_given_twice(tmp_path):
    async with server_here(tmp_path / "db", idle_tournaments=1) as client:
        cup = await Cup.create(client)
        [game] = await cup.start(1)
        await cup.do("pause")
        await game.call("POST", "/resume", seat="organiser")
        await Cup.create(client)
        await cup.get()
        assert not (await client.games.get(game.id)).state.paused
