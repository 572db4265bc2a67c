"""Works pages out in another process, so that no audit holds up a game."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from aiohttp import web

from server.api.callers import address_of, caller
from server.disputes.casebook import is_official
from server.limits import Rate
from server.services import Services

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AUDITS_PER_ADDRESS = Rate(600, 10)


class Clerk:
    """The public waits in one line. That leaves the other workers to the arbiters and the bots."""

    def __init__(self, server: Services) -> None:
        self._workers = server.workers
        self._rate = server.throttle(AUDITS_PER_ADDRESS, "audits from this address")
        self._public_line = asyncio.Lock()

    async def run(self, request: web.Request, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if is_official(await caller(request)):
            return await self._workers.run(work, *arguments)
        self._rate.spend(address_of(request))
        async with self._public_line:
            return await self._workers.run(work, *arguments)


CLERK = web.AppKey("clerk", Clerk)
