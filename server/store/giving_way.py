"""Keeps background work to a small share of the time while commands are coming in."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from time import monotonic

from domain.limits import INDEXING_SECONDS
from server.store.base import Store

# The seconds of rest that may be owed while someone waits.
_CREDIT = INDEXING_SECONDS.burst / INDEXING_SECONDS.per_second


class GivingWay:
    """Work is paid for with a rest, which is let off once nothing is written for `quiet_seconds`."""

    def __init__(self, store: Store, quiet_seconds: float) -> None:
        self._store = store
        self._quiet_seconds = quiet_seconds
        self._paid_for_at = 0.0
        # Where the log ended when it was last found quiet.
        self._quiet_at: int | None = None
        self._waiting = 0
        self._hurry = asyncio.Event()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Someone waits for the work, so some of it is done now and paid for later."""
        if not self._waiting:
            self._hurry.set()
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    @asynccontextmanager
    async def work(self) -> AsyncIterator[None]:
        """Around one short piece of it."""
        while self._owes_rest():
            await self._rest()
        began = monotonic()
        yield
        rest = (monotonic() - began) / INDEXING_SECONDS.per_second
        self._paid_for_at = max(self._paid_for_at, began) + rest

    def _owes_rest(self) -> bool:
        credit = _CREDIT if self._waiting else self._quiet_seconds
        return self._paid_for_at - monotonic() > credit

    async def _rest(self) -> None:
        self._hurry.clear()
        if self._quiet_at is None or await self._was_written_since(self._quiet_at):
            self._quiet_at, end = None, await self._store.log_end()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._quiet_seconds):
                    await self._hurry.wait()
                    return
            if await self._was_written_since(end):
                return
            self._quiet_at = end
        self._paid_for_at = 0

    async def _was_written_since(self, position: int) -> bool:
        end = await self._store.log_end()
        return end > position and await self._store.was_written(position, end)
