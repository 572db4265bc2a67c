"""Work that no request waits for."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

import structlog

log = structlog.get_logger()

RESTART_SECONDS = 1
CANCEL_AGAIN_SECONDS = 1


def now_ms() -> int:
    return time.time_ns() // 1_000_000


async def end_tasks(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Cancels until they end, since Python 3.11's `wait_for`, which asyncpg uses, can swallow a cancel."""
    left = set(tasks)
    while left:
        for task in left:
            task.cancel()
        _, left = await asyncio.wait(left, timeout=CANCEL_AGAIN_SECONDS)


class Background:
    """Keeps tasks alive, logs their failures, and ends them at shutdown."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def keep_running(self, loop: Callable[[], Awaitable[None]]) -> None:
        """For work that the server cannot do without: after a failure it starts again."""

        async def restarting() -> None:
            while True:
                try:
                    return await loop()
                except Exception:
                    log.exception("background work failed, and starts again")
                    await asyncio.sleep(RESTART_SECONDS)

        self.start(restarting())

    async def close(self) -> None:
        while self._tasks:
            await end_tasks(self._tasks)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("background work failed", exc_info=task.exception())
