"""A club on a server, as its teacher reaches it."""

from tests.server.tournaments.cup import Cup
from tests.support.process import ORGANISER_TOKEN


async def ask(client, method, path, body=None, token=ORGANISER_TOKEN):
    reply = await client.call(method, path, body, token)
    assert reply.status < 300, reply.content
    return reply.json if reply.content else None


async def add_members(client, *lines):
    """A line is a name, or all of its fields."""
    members = [{"name": line} if isinstance(line, str) else line for line in lines]
    return (await ask(client, "POST", "/api/members", {"members": members}))["members"]


async def new_season(client, **fields):
    return (await ask(client, "POST", "/api/seasons", {"title": "Autumn", **fields}))["id"]


async def week(client, members, season=None, **settings):
    """An event of one round, with the members as its players 1, 2 and so on."""
    settings = {"seeding": "listed", "rounds": 1, "options": {"rounds": 1}, **settings}
    cup = Cup(
        client,
        (await ask(client, "POST", "/api/tournaments", {"settings": settings, "season": season}))["id"],
    )
    await cup.enter(*({"member": member["id"]} for member in members))
    return cup


async def type_round(cup, round, merit=lambda player: player):
    """On cardboard. The lower a player's merit, the better their place."""
    await cup.start(round)
    for table in await cup.tables():
        if not table["result"]:
            merits = [merit(player) for player in table["players"]]
            places = [1 + sum(other < own for other in merits) for own in merits]
            await cup.do("enter_result", round=round, table=table["number"], places=places)


async def closed_week(client, members, season=None, rounds=1, **settings):
    """Whoever is listed earlier wins."""
    cup = await week(client, members, season, cardboard=True, rounds=rounds, **settings)
    for round in range(1, rounds + 1):
        await type_round(cup, round)
    await cup.do("close")
    return cup
