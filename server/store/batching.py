"""Group commit: all writes that arrive during one commit share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from server.runtime import metrics
from server.store.base import Conflict, Write

MAX_BATCH = 500

_Waiting = tuple[Write, "asyncio.Future[None]"]


class Batcher:
    def __init__(self, commit: Callable[[Sequence[Write]], Awaitable[None]]) -> None:
        self._commit = commit
        self._queue: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    async def write(self, write: Write) -> None:
        done = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def flush(self) -> None:
        if self._writer:
            await self._writer

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:MAX_BATCH], self._queue[MAX_BATCH:]
            await self._settle(batch)

    async def _settle(self, batch: list[_Waiting]) -> None:
        failure = None
        try:
            with metrics.COMMIT_SECONDS.time():
                await self._commit([write for write, _ in batch])
        except Exception as error:
            failure = error
        if isinstance(failure, Conflict) and len(batch) > 1:
            # Halving finds the write at fault, so that it fails alone.
            await self._settle(batch[: len(batch) // 2])
            await self._settle(batch[len(batch) // 2 :])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
