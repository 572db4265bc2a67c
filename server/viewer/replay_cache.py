"""Prepares replays off the event loop, once for all who watch the same game."""

from aiohttp import web
from cachetools import LRUCache

from domain.limits import MAX_PREPARED_REPLAYS_BYTES, WAITING_PAGES
from domain.refusal import Refusal
from projections.language import Language
from projections.phrases import Phrases
from server.http.callers import address_of
from server.http.web.pages import language_of
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.shared_jobs import SharedJobs
from server.runtime.workers import Workers
from server.viewer.prepared_replay import PreparedReplay, ReplayInput, prepare
from server.viewer.sources import Source, replay_after_the_end

_ = Phrases(__name__)

Key = tuple[str, tuple[str, ...], Language]


class ReplayCache:
    """A running game goes before the rest, so that no long file holds up its viewers."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._kept: LRUCache[Key, PreparedReplay] = LRUCache(
            MAX_PREPARED_REPLAYS_BYTES, lambda each: each.size
        )
        self._in_work: SharedJobs[PreparedReplay] = SharedJobs()

    async def prepared(self, source: Source, language: Language, address: str) -> PreparedReplay:
        """As far as the source's `length` at least. The work waits in the turn of the first to ask."""
        key = (source.path, source.names, language)
        prepared = self._kept.get(key)
        while prepared is None or prepared.length < source.length:
            prepared = await self._in_work.run(key, lambda: self._prepare(key, source, language, address))
        return prepared

    def keep(self, source: Source, language: Language, prepared: PreparedReplay) -> None:
        """For one that was prepared elsewhere."""
        self._keep((source.path, source.names, language), prepared)

    async def _prepare(self, key: Key, source: Source, language: Language, address: str) -> PreparedReplay:
        replay = await source.load()
        # A running game has at most one job for each language, so these need no bound.
        ticket = (
            Ticket(Priority.LIVE, address)
            if replay.running
            else Ticket(Priority.PUBLIC, address, WAITING_PAGES)
        )
        prepared = await self._workers.in_thread(ticket, prepare, replay, language, self._kept.get(key))
        self._keep(key, prepared)
        return prepared

    def _keep(self, key: Key, prepared: PreparedReplay) -> None:
        if prepared.size <= self._kept.maxsize:
            self._kept[key] = prepared


REPLAY_CACHE = web.AppKey("replay_cache", ReplayCache)


async def sound_replay(request: web.Request, source: Source) -> ReplayInput:
    """For work that runs the rules on a game. Refuses one that is running, or that fails the check."""
    replay = await replay_after_the_end(source)
    prepared = await request.app[REPLAY_CACHE].prepared(
        source._replace(length=len(replay.records)), language_of(request), address_of(request)
    )
    if prepared.heading.failure:
        raise Refusal("illegal", _("This replay fails the check, so it can only be watched."))
    return replay
