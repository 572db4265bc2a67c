"""A client for async tests, speaking to a real port."""

import asyncio
import json
from contextlib import asynccontextmanager
from random import Random

import aiohttp
import msgspec

from projections.view import View
from server.bots.random_bot import choose_at_random
from server.games.keys import GAME_COMMANDS, GAMES, SUBSCRIBERS
from server.identity.keys import PEOPLE
from server.runtime.context import RUNTIME, Config
from server.runtime.limits import Limits
from server.serve import local_url, serving
from server.store.keys import CLUSTER, STORE
from tests.support.process import ORGANISER_TOKEN

TWO_PLAYERS = [{"name": "Лиса"}, {"name": "Otter"}]


class Reply:
    def __init__(self, response, content):
        self.status, self.headers, self.content = response.status, response.headers, content

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def refusal(self):
        assert self.headers["Content-Type"] == "application/problem+json", self.content
        return self.status, self.json["code"]


class Client:
    """`app` and its parts are set when the server runs in this process."""

    def __init__(self, session, url, app=None):
        self.session, self.url, self.app = session, url, app
        if app is not None:
            self.store, self.cluster, self.people = app[STORE], app[CLUSTER], app[PEOPLE]
            self.games, self.commands, self.subscribers = app[GAMES], app[GAME_COMMANDS], app[SUBSCRIBERS]
            self.workers = app[RUNTIME].workers

    async def call(self, method, path, body=None, token=None, key=None, **options):
        headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
        given = {name: value for name, value in headers.items() if value is not None}
        async with self.session.request(
            method, self.url + path, json=body, headers=given, **options
        ) as response:
            return Reply(response, await response.read())

    async def new_game(self, **scenario):
        reply = await self.call("POST", "/api/games", {"players": TWO_PLAYERS, **scenario}, ORGANISER_TOKEN)
        assert reply.status == 201, reply.content
        return Game(self, reply.json)


class Game:
    def __init__(self, client, created):
        self.client, self.id = client, created["id"]
        self.path = f"/api/games/{self.id}"
        self.tokens = {seat["seat"]: seat["token"] for seat in created["seats"]}
        self.tokens |= {None: None, "organiser": ORGANISER_TOKEN}

    async def call(self, method, suffix="", body=None, seat=None, key=None):
        return await self.client.call(method, self.path + suffix, body, self.tokens[seat], key)

    async def view(self, seat=None):
        return (await self.call("GET", seat=seat)).json

    async def records(self, seat=None):
        return (await self.call("GET", "/events", seat=seat)).json["records"]

    async def give(self, seat, command, key=None):
        return await self.call(
            "POST", "/commands", {"type": command} if isinstance(command, str) else command, seat, key
        )

    async def step(self, random):
        """One random legal answer. False once the game is over."""
        waiting = (await self.view())["waiting"]
        if waiting:
            seat = waiting[0]["seat"]
            reply = await self.give(seat, random_answer(await self.view(seat), seat, random))
            assert reply.status == 200, reply.content
        return bool(waiting)

    async def play_out(self, seed=0):
        random = Random(seed)
        while await self.step(random):
            pass

    async def socket(self, seat=None, **hello):
        socket = await self.client.session.ws_connect(f"{self.client.url}{self.path}/ws")
        await socket.send_json({"type": "hello", **({"token": self.tokens[seat]} if seat else {}), **hello})
        return socket


def random_answer(view, seat, random):
    return json.loads(msgspec.json.encode(choose_at_random(msgspec.convert(view, View), seat, random)))


async def eventually(condition, seconds=60):
    """Waits for an async function to give something true."""
    async with asyncio.timeout(seconds):
        while not (result := await condition()):
            await asyncio.sleep(0.02)
    return result


@asynccontextmanager
async def client_of(url, app=None):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield Client(session, url, app)


@asynccontextmanager
async def server_here(database, **limits):
    """The whole server in this process, on a free port."""
    config = Config(ORGANISER_TOKEN, Limits(**limits), bot_pace=0)
    async with (
        serving(str(database), "127.0.0.1", 0, config) as app,
        client_of(local_url(app), app) as client,
    ):
        yield client
