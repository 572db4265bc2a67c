"""Works pages out in another process, so that no audit or scoresheet holds up a game."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from aiohttp import web

from domain.refusal import Refusal
from server.http.callers import address_of, caller
from server.identity.people import is_official
from server.runtime.context import RUNTIME
from server.runtime.limits import Rate

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AUDITS_PER_ADDRESS = Rate(600, 10)
MAX_WAITING_PER_ADDRESS = 30
MAX_WAITING = 200


class Clerk:
    """The public takes one worker, by turns. That leaves the others to the arbiters and the bots."""

    def __init__(self, app: web.Application) -> None:
        self._workers = app[RUNTIME].workers
        self._rate = app[RUNTIME].throttle(AUDITS_PER_ADDRESS, "audits from this address")
        self._public_line = asyncio.Lock()
        self._own_lines: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[object] = Counter()

    async def admit(self, request: web.Request) -> None:
        """Comes before a game's log is read."""
        if not is_official(await caller(request)):
            self._rate.spend(address_of(request))
            self._require_room(address_of(request))

    async def run(self, request: web.Request, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        person, address = await caller(request), address_of(request)
        if is_official(person):
            return await self._workers.run(work, *arguments)
        self._require_room(address)
        # Only one job of each address's strangers, and one of its players, stands in the public line.
        own_line = self._own_lines.setdefault((address, person is None), asyncio.Lock())
        self._waiting[address] += 1
        try:
            async with own_line, self._public_line:
                return await self._workers.run(work, *arguments)
        finally:
            self._waiting -= Counter([address])

    def _require_room(self, address: object) -> None:
        if self._waiting[address] >= MAX_WAITING_PER_ADDRESS or self._waiting.total() >= MAX_WAITING:
            raise Refusal("too_fast", "too many games are waiting to be checked; try again in a moment")


CLERK = web.AppKey("clerk", Clerk)
