"""Keeps background work to a small share of the time while commands are coming in."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from time import monotonic

from server.store.base import Store

REST_FOR_WORK = 50


class GivingWay:
    """Work is paid for with a rest, which ends early once nothing is written for `quiet_seconds`."""

    def __init__(self, store: Store, quiet_seconds: float) -> None:
        self._store = store
        self._quiet_seconds = quiet_seconds
        self._rest_due = 0.0
        # Where the log ended when it was last found quiet.
        self._quiet_at: int | None = None
        self._waiting = 0
        self._hurry = asyncio.Event()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Someone waits for the work, so it takes no rest meanwhile."""
        self._waiting += 1
        self._hurry.set()
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._hurry.clear()

    @asynccontextmanager
    async def work(self) -> AsyncIterator[None]:
        """Around one short piece of it."""
        while self._rest_due >= self._quiet_seconds and not self._waiting:
            await self._rest()
        began = monotonic()
        yield
        self._rest_due = 0 if self._waiting else self._rest_due + (monotonic() - began) * REST_FOR_WORK

    async def _rest(self) -> None:
        if self._quiet_at is None or await self._was_written_since(self._quiet_at):
            end = await self._store.log_end()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._quiet_seconds):
                    await self._hurry.wait()
            self._quiet_at = None if await self._was_written_since(end) else end
        self._rest_due = self._rest_due - self._quiet_seconds if self._quiet_at is None else 0

    async def _was_written_since(self, position: int) -> bool:
        end = await self._store.log_end()
        return end > position and bool(await self._store.streams_written(position, end))
