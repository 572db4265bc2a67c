"""Games to search in, and the search as a test asks it."""

import msgspec

from domain.scenario import Scenario
from server.identity.people import new_id
from tests.support.client import Game, eventually
from tests.support.games import CORRIDOR, STAND_STILL, program

STRIKE_THE_KNIGHT = program("attack", "left", "right", "wait")


async def search(client, token=None, **filters):
    reply = await client.call("GET", "/api/games", token=token, params={"limit": 100, **filters})
    assert reply.status == 200, reply.content
    assert "indexing" not in reply.json
    return reply.json


async def found(client, token=None, **filters):
    return {game["id"] for game in (await search(client, token, **filters))["games"]}


async def bots_game(client, seed, players=2, **scenario):
    """A finished one. Its id is fixed by nothing, but its play is by the seed."""
    bots = [{"name": f"Бот {seat}", "bot": "random"} for seat in range(1, players + 1)]
    wanted = {"seed": str(seed), "players": bots, "options": {"setup": "quick", "rounds": 3}, **scenario}
    live = await client.games.create(msgspec.convert(wanted, Scenario), [None] * players, new_id())
    game = Game(client, {"id": live.id, "seats": []})

    async def has_ended():
        return (await game.view())["places"]

    await eventually(has_ended)
    return game


async def one_round(client, first, tie_break="none", card="rock", **scenario):
    """In the corridor, where seat 2 stands still and seat 1 faces a Knight."""
    game = await client.new_game(
        position=CORRIDOR,
        options={"rounds": 1, "tie_break": tie_break},
        decks={"luck": ["none"], "event": [card]},
        seed="corridor",
        **scenario,
    )
    for seat, command in ((1, first), (2, STAND_STILL)):
        assert (await game.give(seat, command)).status == 200
    return game
