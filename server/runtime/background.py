"""Work that no request waits for."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import structlog

log = structlog.get_logger()

RESTART_SECONDS = 1


def now_ms() -> int:
    return time.time_ns() // 1_000_000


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
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("background work failed", exc_info=task.exception())
