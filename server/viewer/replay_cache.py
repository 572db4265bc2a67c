"""Prepares replays off the event loop, once for all who watch the same game."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from aiohttp import web

from projections.language import Language
from server.viewer.prepared_replay import PreparedReplay, prepare
from server.viewer.sources import Source

Result = TypeVar("Result")
Key = tuple[str, tuple[str, ...], Language]

MAX_KEPT_BYTES = 48 * 2**20


class ReplayCache:
    """One thread for running games and one for the rest, so that no long file holds up a live game."""

    def __init__(self) -> None:
        self._live_worker = ThreadPoolExecutor(1, "viewer-live")
        self._worker = ThreadPoolExecutor(1, "viewer")
        self._kept: OrderedDict[Key, PreparedReplay] = OrderedDict()
        self._kept_bytes = 0
        self._in_work: dict[Key, asyncio.Future[PreparedReplay]] = {}

    async def prepared(self, source: Source, language: Language) -> PreparedReplay:
        """As far as the source's `length` at least."""
        key = (source.path, source.names, language)
        prepared = self._kept.get(key)
        if prepared:
            self._kept.move_to_end(key)
        while prepared is None or prepared.length < source.length:
            if key not in self._in_work:
                self._in_work[key] = asyncio.ensure_future(self._prepare(key, source, language))
            # Shielded, since others may be waiting for it when this viewer leaves.
            prepared = await asyncio.shield(self._in_work[key])
        return prepared

    def keep(self, source: Source, language: Language, prepared: PreparedReplay) -> None:
        """For one that was prepared elsewhere."""
        self._keep((source.path, source.names, language), prepared)

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def close(self) -> None:
        for worker in (self._live_worker, self._worker):
            worker.shutdown(wait=False, cancel_futures=True)

    async def _prepare(self, key: Key, source: Source, language: Language) -> PreparedReplay:
        try:
            replay = await source.load()
            worker = self._live_worker if replay.running else self._worker
            loop = asyncio.get_running_loop()
            prepared = await loop.run_in_executor(worker, prepare, replay, language, self._kept.get(key))
        finally:
            del self._in_work[key]
        self._keep(key, prepared)
        return prepared

    def _keep(self, key: Key, prepared: PreparedReplay) -> None:
        if earlier := self._kept.pop(key, None):
            self._kept_bytes -= earlier.size
        self._kept[key] = prepared
        self._kept_bytes += prepared.size
        while self._kept_bytes > MAX_KEPT_BYTES:
            self._kept_bytes -= self._kept.popitem(last=False)[1].size


REPLAY_CACHE = web.AppKey("replay_cache", ReplayCache)
