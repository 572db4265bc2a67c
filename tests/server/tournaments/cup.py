"""A tournament on a server, as its organiser and its players reach it."""

from replays.archive.verify import verify_archive
from tests.support.client import Game, eventually
from tests.support.process import ORGANISER_TOKEN

NAMES = ["Иванова Аня", "Петров Боря", "Сидорова Вера", "Ёлкин Гена", "O'Hara Dana", "Фомин Егор", "Шац Женя"]


class Cup:
    def __init__(self, client, id):
        self.client, self.id, self.cards = client, id, {}

    @classmethod
    async def create(cls, client, players=2, preset="lesson", **settings):
        wanted = {"preset": preset, "settings": {"seeding": "listed", "options": {"rounds": 1}, **settings}}
        reply = await client.call("POST", "/api/tournaments", wanted, ORGANISER_TOKEN)
        assert reply.status == 201, reply.content
        cup = cls(client, reply.json["id"])
        await cup.enter(*({"name": NAMES[index % len(NAMES)]} for index in range(players)))
        return cup

    async def call(self, method, suffix="", body=None, token=ORGANISER_TOKEN, key=None):
        return await self.client.call(method, f"/api/tournaments/{self.id}{suffix}", body, token, key)

    async def get(self, suffix="", token=ORGANISER_TOKEN):
        reply = await self.call("GET", suffix, token=token)
        assert reply.status == 200, reply.content
        return reply.json

    async def enter(self, *players):
        reply = await self.call("POST", "/players", {"players": players})
        assert reply.status == 201, reply.content
        self.cards |= {card["player"]: card for card in reply.json["cards"]}

    async def appoint(self, role, name="Helper", **fields):
        reply = await self.call("POST", "/staff", {"name": name, "role": role, **fields})
        assert reply.status == 201, reply.content
        return reply.json["arbiter"] | {"token": reply.json["token"]}

    async def ask(self, type, **fields):
        return await self.call("POST", "/commands", {"type": type, **fields})

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply.status == 200, reply.content
        return reply.json["seq"]

    async def as_player(self, player, method="GET", suffix="", body=None):
        return await self.client.call(method, f"/api/card{suffix}", body, self.cards[player]["token"])

    async def tables(self, round=-1):
        return (await self.get())["rounds"][round]["tables"]

    async def start(self, round):
        """The round's games, each with its players' cards for tokens."""
        await self.do("start_round", round=round, accept_repeats=True)
        return [self.game(table) for table in await self.tables() if table["running_game"]]

    def game(self, table):
        seats = [{"seat": n, "token": self.cards[p]["token"]} for n, p in enumerate(table["players"], 1)]
        return Game(self.client, {"id": table["running_game"], "seats": seats})

    async def until(self, condition):
        async def look():
            view = await self.get()
            return condition(view) and view

        return await eventually(look)

    async def finished(self, round):
        view = await self.until(
            lambda view: len(view["rounds"]) >= round and view["rounds"][round - 1]["finished"]
        )
        return view["rounds"][round - 1]["tables"]

    async def points(self):
        return {row["player"]: row["points"] for row in (await self.get("/standings"))["rows"]}

    async def verified(self):
        return verify_archive((await self.call("GET", "/archive", token=None)).content)


async def first_seat_wins(game):
    assert (await game.give(1, "default")).status == 200
    assert (await game.give(2, "resign")).status == 200
