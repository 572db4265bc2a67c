"""Reviews games in a worker process, once for all who ask."""

from collections.abc import Sequence

from aiohttp import web
from cachetools import LRUCache

from domain.limits import MOST_REVIEWS_KEPT, WAITING_REVIEWS
from replays.record import Record
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.pacing import out_of_line
from server.runtime.shared_jobs import SharedJobs
from server.runtime.workers import Workers
from server.viewer.shown_review import DrawnReview, drawn_review


class ReviewCache:
    """By a source's path: play never changes once it has ended, and a ruling does not touch the review."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._kept: LRUCache[str, DrawnReview] = LRUCache(MOST_REVIEWS_KEPT)
        self._in_work: SharedJobs[DrawnReview] = SharedJobs()

    async def review(self, path: str, records: Sequence[Record], address: str) -> DrawnReview:
        async def work() -> DrawnReview:
            ticket = Ticket(Priority.PUBLIC, address, WAITING_REVIEWS)
            drawn = self._kept[path] = await self._workers.in_process(ticket, drawn_review, records)
            return drawn

        if drawn := self._kept.get(path):
            return drawn
        async with out_of_line():
            return await self._in_work.run(path, work)


REVIEW_CACHE = web.AppKey("review_cache", ReviewCache)
