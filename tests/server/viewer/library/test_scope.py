"""Searches and statistics of a member, a season, a championship and a hidden event."""

import pytest

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.server.tournaments.test_championships import ROSTER, Championship
from tests.server.viewer.library.stock import found
from tests.support.client import server_here
from tests.support.club import add_members, ask, new_season, week
from tests.support.process import ORGANISER_TOKEN


async def counted(client, query):
    return (await ask(client, "GET", f"/api/statistics?{query}", token=None))["games"]


@pytest.mark.slow
async def test_a_members_games_are_for_the_organiser_and_their_own_card(client):
    anya, *others = await add_members(client, "Иванова Аня", "Петров Боря", "Шац Женя", "Фомин Егор")
    cup = await week(client, [anya, *others])
    [hers] = [game.id for game in await cup.start(1) if cup.cards[1]["token"] in game.tokens.values()]
    earlier = await Cup.create(client)
    [linked] = await earlier.start(1)
    await first_seat_wins(linked)
    assert await found(client, ORGANISER_TOKEN, member=anya["id"]) == {hers}

    await earlier.call("PATCH", "/members", {"links": [{"player": 2, "member": anya["id"]}]})
    assert await found(client, anya["token"], member=anya["id"]) == {hers, linked.id}
    assert await found(client, anya["token"], member=anya["id"], tournament=cup.id) == {hers}
    assert await found(client, anya["token"], member=anya["id"], event="player_resigned") == {linked.id}
    for token, member, refusal in (
        (None, anya["id"], (401, "no_token")),
        ("wrong", anya["id"], (401, "bad_token")),
        (others[0]["token"], anya["id"], (403, "forbidden")),
        (others[0]["token"], "m-unknown", (403, "forbidden")),
        (ORGANISER_TOKEN, "m-unknown", (404, "not_found")),
    ):
        assert (await client.call("GET", f"/api/games?member={member}", token=token)).refusal == refusal


@pytest.mark.slow
async def test_a_season_and_a_championship_gather_their_events_but_not_a_hidden_one(location):
    async with server_here(location) as client:
        season, members = await new_season(client), await add_members(client, "Аня", "Боря")
        cups = [await week(client, members, season) for _ in range(2)]
        championship = await Championship.create(client)
        await championship.enter(ROSTER)
        games = [game for cup in (*cups, *championship.sections) for game in await cup.start(1)]
        for game in games:
            await first_seat_wins(game)
        real, trial, *of_sections = (game.id for game in games)
        assert await found(client, season=season) == {real, trial}
        assert await found(client, tournament=championship.id) == {*of_sections}
        assert await found(client, tournament=championship.id, season=season) == set()
        assert await counted(client, f"tournament={championship.id}") == 2

        await cups[1].call("PUT", "/hidden")
        assert await found(client) == await found(client, rule="G4") == {real, *of_sections}
        assert await found(client, season=season) == {real}
        assert await found(client, tournament=cups[1].id) == {trial}
        assert trial in await found(client, ORGANISER_TOKEN, private="true")
        scopes = ("", f"season={season}", f"tournament={cups[1].id}")
        assert [await counted(client, scope) for scope in scopes] == [3, 1, 1]
        assert (await client.call("GET", "/api/games?season=unknown")).refusal == (404, "not_found")
