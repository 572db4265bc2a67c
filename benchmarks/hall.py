"""A tournament's organiser, open pages and phones. Each asks the server what its real script asks."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from time import time
from typing import Any, NamedTuple

import aiohttp
import msgspec
from msgspec import Struct

from benchmarks.wire import Wire
from domain.limits import MOST_PLAYERS_AT_ONCE
from tests.support.process import ORGANISER_TOKEN

ROUNDS = 3
CLUB_SIZE = 25
CONNECTING_AT_ONCE = 100
# As in live.js.
BREATH_SECONDS = 0.2
CHARACTERS_PER_SECOND_OF_REST = 50_000
PLAYERS_PER_SECOND_OF_REST = 1000

_SETTINGS = {"rounds": ROUNDS, "grace_seconds": 3600, "question_seconds": 3600, "program_seconds": 3600}


class Page(NamedTuple):
    """What one update fetches; the first is the long poll. The release had no `/screen`."""

    token: str | None
    requests: Sequence[str]
    in_the_release: Sequence[str]


_WHOLE = ("?", "/standings?sums=false")
STANDINGS_PAGE = Page(None, ["/screen?standings=0&clubs=0"], _WHOLE)
CONTROL_PAGE = Page(
    ORGANISER_TOKEN, ["/screen?desk=true&tables=last:0&short_rounds=true&pairing=0"], [*_WHOLE, "/control"]
)
CONTROL_STANDINGS = Page(
    ORGANISER_TOKEN,
    ["/screen?desk=true&standings=0&crosstable=true&clubs=0&ties=0"],
    CONTROL_PAGE.in_the_release,
)


class Update(NamedTuple):
    seq: int
    sent_bytes: int
    unpacked_bytes: int


class Hall:
    def __init__(self, session: aiohttp.ClientSession, port: int) -> None:
        self.port = port
        self.path = ""
        self.tokens: dict[int, str] = {}
        self._session = session
        self._has_screen = False

    @classmethod
    @asynccontextmanager
    async def open(cls, port: int, players: int, **settings: object) -> AsyncIterator["Hall"]:
        async with aiohttp.ClientSession(
            f"http://127.0.0.1:{port}", auto_decompress=False, timeout=aiohttp.ClientTimeout()
        ) as session:
            hall = cls(session, port)
            created = await hall.call("/api/tournaments", {"settings": _SETTINGS | settings, "seed": "hall"})
            hall.path = f"/api/tournaments/{created['id']}"
            hall._has_screen = any(
                "/screen" in path for path in (await hall.call("/api/openapi.json"))["paths"]
            )
            for first in range(0, players, MOST_PLAYERS_AT_ONCE):
                entries = [_entry(each) for each in range(first, min(players, first + MOST_PLAYERS_AT_ONCE))]
                cards = (await hall.call(hall.path + "/players", {"players": entries}))["cards"]
                hall.tokens |= {card["player"]: card["token"] for card in cards}
            yield hall

    async def call(self, path: str, body: object = None) -> Any:
        return msgspec.json.decode(_unpacked(await self._send(path, body, ORGANISER_TOKEN)))

    async def give(self, type: str, **fields: object) -> int:
        seq: int = (await self.call(self.path + "/commands", {"type": type, **fields}))["seq"]
        return seq

    async def start(self, round: int) -> int:
        return await self.give("start_round", round=round, accept_repeats=True)

    async def type_result(self, round: int, table: int) -> int:
        places = [[1, 2], [2, 1], [1, 1]][table % 3]
        return await self.give("enter_result", round=round, table=table, places=places)

    async def results_are_in(self) -> None:
        while True:
            if not (await self.call(self.path + "/control"))["tables"]:
                return
            await asyncio.sleep(BREATH_SECONDS)

    async def games_are_indexed(self) -> None:
        while True:
            if "indexing" not in await self.call("/api/games?card=dragon"):
                return

    async def update(self, page: Page, after: int | None = None) -> Update:
        first, *others = page.requests if self._has_screen else page.in_the_release
        first += "" if after is None else f"&after={after}"
        sent = [await self._send(self.path + each, None, page.token) for each in (first, *others)]
        bodies = list(map(_unpacked, sent))
        answer = msgspec.json.decode(bodies[0])
        return Update(answer["seq"], sum(map(len, sent)), sum(map(len, bodies)))

    async def keep_open(self, page: Page, updates: list[Update]) -> None:
        updates.append(await self.update(page))
        while True:
            size = updates[-1].unpacked_bytes
            field = len(self.tokens) / PLAYERS_PER_SECOND_OF_REST if self._has_screen else 0
            await asyncio.sleep(BREATH_SECONDS + field + size / CHARACTERS_PER_SECOND_OF_REST)
            updates.append(await self.update(page, updates[-1].seq))

    async def _send(self, path: str, body: object, token: str | None) -> bytes:
        headers = {"Accept-Encoding": "gzip", "Accept-Language": "ru"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        async with self._session.request(
            "POST" if body else "GET", path, json=body, headers=headers
        ) as reply:
            content = await reply.read()
            if not reply.ok:
                raise RuntimeError(f"{path} gave {reply.status}: {_unpacked(content).decode()}")
            return content


def _entry(index: int) -> dict[str, str]:
    return {
        "name": f"Иванова Аня {index}",
        "club": f"Школа {index // CLUB_SIZE}",
        "group": f"{index % 7 + 5} класс",
    }


def _unpacked(content: bytes) -> bytes:
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


class Seat(Struct):
    round: int
    table: int
    game: str | None
    players: list[int]


class Card(Struct):
    seq: int
    seat: Seat | None
    messages: list[msgspec.Raw]


_decode_card = msgspec.json.Decoder(Card).decode


class Phones:
    """Every player's card, each following its news on a connection of its own."""

    def __init__(self, hall: Hall) -> None:
        self.on_card: Callable[[int, Card], None] = lambda player, card: None
        self._hall = hall

    @asynccontextmanager
    async def following(self) -> AsyncIterator[asyncio.TaskGroup]:
        async with asyncio.TaskGroup() as group:
            waiting, followers = iter(self._hall.tokens), []

            async def connect() -> None:
                for player in waiting:
                    wire = await Wire.connect(self._hall.port)
                    card = await self._ask(wire, player, "")
                    followers.append(group.create_task(self._follow(wire, player, card)))

            await asyncio.gather(*(connect() for _ in range(CONNECTING_AT_ONCE)))
            yield group
            for follower in followers:
                follower.cancel()

    async def reached(self, has_news: Callable[[Card], object]) -> dict[int, tuple[float, Card]]:
        """When each phone first had the news, in Unix seconds."""
        told: dict[int, tuple[float, Card]] = {}
        all_told = asyncio.Event()

        def note(player: int, card: Card) -> None:
            if has_news(card):
                told.setdefault(player, (time(), card))
            if len(told) == len(self._hall.tokens):
                all_told.set()

        self.on_card = note
        await all_told.wait()
        return told

    async def _follow(self, wire: Wire, player: int, card: Card) -> None:
        try:
            while True:
                await asyncio.sleep(BREATH_SECONDS)
                card = await self._ask(wire, player, f"?after={card.seq}")
                self.on_card(player, card)
        finally:
            wire.close()

    async def _ask(self, wire: Wire, player: int, query: str) -> Card:
        headers = f"Authorization: Bearer {self._hall.tokens[player]}\r\nAccept-Encoding: gzip\r\n"
        return _decode_card(_unpacked(await wire.request("GET", "/api/card" + query, headers=headers)))
