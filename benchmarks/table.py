"""Two players at one game, each on a WebSocket, who give random legal answers."""

import asyncio
from collections.abc import Sequence
from functools import partial
from random import Random
from time import perf_counter
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from benchmarks.wire import Wire
from domain.cards import ACTION_CARDS, ACTIONS_AFTER_BONUS, Bonus

PLAYERS = [{"name": "Лиса"}, {"name": "Otter"}]
HAND = [card for card, count in ACTION_CARDS.items() for _ in range(count)]


class _Seat(Struct):
    seat: int
    lines: Sequence[int] = ()


class _View(Struct):
    """Only what an answer needs is decoded."""

    seq: int
    turn: int
    bonus: Bonus | None
    waiting: list[_Seat]
    players: list[_Seat]
    legal: list[Raw]


class _Message(Struct):
    type: str
    view: _View | None = None
    seq: int = 0


_decode = msgspec.json.Decoder(_Message).decode


class Move(NamedTuple):
    """When its player was answered, and when both players had seen it."""

    answered: float
    seen: float


class Table:
    def __init__(self, random: Random) -> None:
        self.id = ""
        self._random = random
        self._wires: list[Wire] = []
        self._views: list[_View | None] = [None, None]
        self._moves = 0
        # Until the command in flight is answered, there is no seq to wait for.
        self._awaited_seq: int | None = 1
        self._answered = 0.0
        self._settled: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, ports: Sequence[int], random: Random, clock: bool = False) -> "Table":
        """With two ports, the players sit on different processes."""
        table = cls(random)
        table._wires = [await Wire.connect(port) for port in random.sample([ports[0], ports[-1]], 2)]
        scenario = {"players": PLAYERS, **({"clock": {"question": 3600, "program": 3600}} if clock else {})}
        answer = await table._wires[0].request("POST", "/api/games", msgspec.json.encode(scenario))
        created = msgspec.json.decode(answer)
        await table._greet(created["id"], [seat["token"] for seat in created["seats"]])
        return table

    @classmethod
    async def join(cls, port: int, game: str, tokens: Sequence[str], random: Random) -> "Table":
        """At a tournament's game."""
        table = cls(random)
        table._wires = [await Wire.connect(port) for _ in tokens]
        await table._greet(game, tokens)
        return table

    async def _greet(self, game: str, tokens: Sequence[str]) -> None:
        self.id = game
        for index, wire in enumerate(self._wires):
            await wire.upgrade(f"/api/games/{game}/ws")
            wire.on_message = partial(self._hear, index)
            wire.on_lost = partial(self._fail, "the server closed a player's socket")
            wire.send(msgspec.json.encode({"type": "hello", "token": tokens[index]}))
        await self._settled

    @property
    def over(self) -> bool:
        return not self._view(0).waiting

    async def move(self) -> Move:
        index = self._view(0).waiting[0].seat - 1
        self._moves += 1
        self._awaited_seq, self._settled = None, asyncio.get_running_loop().create_future()
        answer = self._answer(self._view(index), index)
        self._wires[index].send(b'{"type":"command","id":"%d","command":%b}' % (self._moves, answer))
        await self._settled
        return Move(self._answered, perf_counter())

    def close(self) -> None:
        for wire in self._wires:
            wire.on_lost = lambda: None
            wire.close()

    def _view(self, index: int) -> _View:
        view = self._views[index]
        assert view, "a table is open only once both players have a view"
        return view

    def _answer(self, view: _View, index: int) -> bytes | Raw:
        if view.legal:
            return self._random.choice(view.legal)
        cards: list[str] = [*self._random.sample(HAND, len(HAND))]
        lines = [[cards.pop()] for _ in range(self._random.choice(view.players[index].lines))]
        if view.bonus and cards:
            self._random.choice(lines)[:0] = [view.bonus, *cards[: ACTIONS_AFTER_BONUS[view.bonus] - 1]]
        return msgspec.json.encode({"type": "program", "turn": view.turn, "lines": lines})

    def _hear(self, index: int, text: bytes) -> None:
        message = _decode(text)
        if message.type == "update":
            self._views[index] = message.view
        elif message.type == "accepted":
            self._awaited_seq, self._answered = message.seq, perf_counter()
        else:
            self._fail(f"the server said {text.decode()}")
        seq = self._awaited_seq
        if seq and not self._settled.done() and all(view and view.seq >= seq for view in self._views):
            self._settled.set_result(None)

    def _fail(self, why: str) -> None:
        if self._settled.done():
            raise RuntimeError(why)
        self._settled.set_exception(RuntimeError(why))
