"""Prepares showings off the event loop, once for all who watch the same game."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from aiohttp import web

from projections.language import Language
from replays.record import Record
from server.viewer.showing import Showing, show_checked, show_running

Result = TypeVar("Result")

# About 40 MiB, or 400 ordinary games.
MAX_KEPT_FRAMES = 150_000


class Source(NamedTuple):
    """A game to show. `address` is its page, and `audit` the page that explains it."""

    address: str
    audit: str
    records: Sequence[Record]
    running: bool = False


class Studio:
    """One thread for running games and one for the rest, so that no long file holds up a live game."""

    def __init__(self) -> None:
        self._live_worker = ThreadPoolExecutor(1, "viewer-live")
        self._worker = ThreadPoolExecutor(1, "viewer")
        self._kept: OrderedDict[tuple[str, Language], Showing] = OrderedDict()
        self._kept_frames = 0
        self._in_work: dict[tuple[str, Language], asyncio.Future[Showing]] = {}

    async def showing(self, source: Source, language: Language) -> Showing:
        """Of the source's records, or of later ones if another viewer has brought them already."""
        key = (source.address, language)
        while key not in self._kept or self._kept[key].length < len(source.records):
            if key not in self._in_work:
                self._in_work[key] = asyncio.ensure_future(self._prepare(source, language))
            # Shielded, since others may be waiting for it when this viewer leaves.
            prepared = await asyncio.shield(self._in_work[key])
            if prepared.length >= len(source.records):
                return prepared
        self._kept.move_to_end(key)
        return self._kept[key]

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def close(self) -> None:
        for worker in (self._live_worker, self._worker):
            worker.shutdown(wait=False, cancel_futures=True)

    async def _prepare(self, source: Source, language: Language) -> Showing:
        key = (source.address, language)
        try:
            if source.running:
                showing = await asyncio.get_running_loop().run_in_executor(
                    self._live_worker, show_running, source.records, language, self._kept.get(key)
                )
            else:
                showing = await self.run(lambda: show_checked(source.records, language))
        finally:
            del self._in_work[key]
        self._keep(key, showing)
        return showing

    def _keep(self, key: tuple[str, Language], showing: Showing) -> None:
        if earlier := self._kept.pop(key, None):
            self._kept_frames -= len(earlier.frames)
        self._kept[key] = showing
        self._kept_frames += len(showing.frames)
        while self._kept_frames > MAX_KEPT_FRAMES:
            self._kept_frames -= len(self._kept.popitem(last=False)[1].frames)


STUDIO = web.AppKey("studio", Studio)
