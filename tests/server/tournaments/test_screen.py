"""A page fetches what it shows, and that agrees with the whole answers."""

import asyncio

import pytest

from server.games.keys import GAMES
from server.tournaments.service import TOURNAMENTS
from tests.server.tournaments.cup import Cup
from tests.support.process import ORGANISER_TOKEN


async def crowd(client, players):
    cup = await Cup.create(client, 0, cardboard=True)
    names = ({"name": f"Ёлкина Аня {n}", "club": f"Школа {n // 25}"} for n in range(players))
    await cup.enter(*names)
    await cup.do("start_round", round=1)
    await cup.do("enter_result", round=1, table=40, places=[2, 1])
    return cup


@pytest.mark.slow
async def test_an_update_of_a_thousand_players_is_small_even_unpacked(client):
    async def size(query, token=ORGANISER_TOKEN):
        reply = await cup.call("GET", f"/screen?{query}", token=token)
        assert reply.status == 200, reply.content
        return len(reply.content)

    cup = await crowd(client, 1000)
    assert await size("standings=0&clubs=0", None) < 20_000
    for tab in ("tables=last:0&short_rounds=true", "players=0", "standings=0&clubs=0&crosstable=true&ties=0"):
        assert await size(f"desk=true&{tab}") < 50_000


async def test_the_pages_of_a_list_add_up_to_the_whole(client):
    cup = await crowd(client, 90)
    lines, tables = [], []
    for page in range(3):
        screen = await cup.get(f"/screen?standings={40 * page}&tables=1:{32 * page}")
        lines += screen["standings"]["lines"]["items"]
        tables.append(screen["rounds"][0]["tables"]["items"])
    rows = (await cup.get("/standings"))["rows"]
    assert [(each["player"], each["place"]) for each in lines] == [
        (row["player"], row["place"]) for row in rows
    ]
    assert tables[0] + tables[1] == await cup.tables()
    assert tables[2] == tables[1], "a start beyond the end gives the last page"


async def test_the_clubs_of_one_group_are_those_of_its_standings(client):
    cup = await Cup.create(client, 0, cardboard=True)
    players = [
        {"name": f"Child {n}", "club": f"School {n % 4}", "group": f"5{'AB'[n % 2]}"} for n in range(8)
    ]
    await cup.call("POST", "/players", {"players": players})
    await cup.do("start_round", round=1)
    for table in range(1, 5):
        await cup.do("enter_result", round=1, table=table, places=[1, 2])
    clubs = (await cup.get("/screen?clubs=0&group=5A"))["clubs"]["items"]
    assert clubs == (await cup.get("/standings?group=5A"))["clubs"] and len(clubs) == 2


async def test_a_stray_line_end_asks_for_no_tables(client):
    cup = await Cup.create(client, 4)
    assert (await cup.get("/screen?tables=%0A"))["rounds"] == []


async def test_a_pause_reaches_the_first_tables_before_the_last_ones_exist(client, monkeypatch):
    cup, games, made = await Cup.create(client, 60), client.app[GAMES], []
    create, begun, first_was_paused = games.create, asyncio.Event(), []
    live = await client.app[TOURNAMENTS].cache.get(cup.id)

    async def after_the_pause(*arguments, **options):
        begun.set()
        while not live.state.paused:
            await live.change(1)
        first_was_paused.append(bool(made) and made[0].state.paused)
        made.append(game := await create(*arguments, **options))
        return game

    monkeypatch.setattr(games, "create", after_the_pause)
    starting = asyncio.create_task(cup.do("start_round", round=1))
    await begun.wait()
    await asyncio.gather(cup.do("pause"), starting)
    assert len(made) == 30 and first_was_paused[-1] and all(game.state.paused for game in made)


async def test_a_search_finds_only_by_the_names_that_its_caller_may_see(client):
    async def found(words, token=ORGANISER_TOKEN):
        screen = await cup.get(f"/screen?standings=0&find={words}", token)
        return [each["name"] for each in screen["standings"]["lines"]["items"]]

    cup = await crowd(client, 90)
    assert await found("77 елкина") == ["Ёлкина Аня 77"]
    assert await found("елкина", None) == []
    assert (await cup.call("GET", "/screen?desk=true", token=cup.cards[1]["token"])).status == 403
    await cup.call("PATCH", "/settings", {"settings": {"public_names": "real"}})
    assert await found("аня 77", None) == ["Ёлкина Аня 77"]
    await cup.call("PUT", "/players/78/name", {"name": "Шац Женя"})
    assert await found("шац", None) == await found("шац") == ["Шац Женя"]
    await cup.call("DELETE", "/names")
    assert await found("шац", None) == await found("шац") == []
