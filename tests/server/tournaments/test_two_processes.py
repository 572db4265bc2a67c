import asyncio

import pytest

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import server_here


@pytest.mark.postgres
async def test_two_servers_asked_the_same_at_once_do_it_once(postgres_url):
    async with server_here(postgres_url) as one, server_here(postgres_url) as other:
        here = await Cup.create(one, 4)
        there = Cup(other, here.id)
        await asyncio.gather(here.enter({"name": "Зоя"}), there.enter({"name": "Ия"}))
        here.cards = there.cards = here.cards | there.cards
        assert sorted(here.cards) == [1, 2, 3, 4, 5, 6]

        seq = (await there.as_player(1)).json["seq"]
        phone = asyncio.create_task(there.as_player(1, suffix=f"?after={seq}"))
        games, same_games = await asyncio.gather(here.start(1), there.start(1))
        assert [game.id for game in games] == [game.id for game in same_games]
        assert (await phone).json["seat"]["game"] == games[0].id

        await asyncio.gather(*map(first_seat_wins, [games[0], *same_games[1:]]))
        assert await here.finished(1) == await there.finished(1)
        await here.call("POST", "/players/1/card")
        assert (await there.as_player(1)).refusal == (401, "bad_token")
        assert (await there.verified()).games == 3
