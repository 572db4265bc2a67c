import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class SharedJobs(Generic[T]):
    """All who ask for one thing while it is being made share one job, which outlives any of them."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}

    async def run(self, key: Hashable, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if key not in self._running:
            self._running[key] = asyncio.create_task(job())
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        return await asyncio.shield(self._running[key])


class SharedResults(Generic[T]):
    """Shared jobs whose results never change, so the `most` that were last wanted are kept."""

    def __init__(self, most: int) -> None:
        self._kept: LRUCache[Hashable, T] = LRUCache(most)
        self._jobs: SharedJobs[T] = SharedJobs()

    async def get(self, key: Hashable, job: Callable[[], Awaitable[T]]) -> T:
        async def make() -> T:
            result = self._kept[key] = await job()
            return result

        return self._kept[key] if key in self._kept else await self._jobs.run(key, make)
