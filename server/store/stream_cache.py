"""The streams of one kind that this process holds: loaded on demand, kept up, and let go when idle."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import structlog
from cachetools import TTLCache

from domain.refusal import Refusal
from projections.read_models import READ_MODELS
from replays.record import EMPTY_CHAIN, Record
from replays.streams import StreamKind, Stretch, rows_after
from server.runtime.background import Background
from server.runtime.shared_jobs import SharedJobs
from server.store.base import Damaged, Store, Unavailable
from server.store.damage import chained, set_aside, sound_records, watching_for_damage
from server.store.live_stream import LiveStream

log = structlog.get_logger()

STREAM_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
UPKEEP_SECONDS = 1

Live = TypeVar("Live", bound=LiveStream[Any, Any])
# Goes on from a state, or from None, as a StreamKind's `fold` does, but may do so off the loop.
Fold = Callable[[Any, Sequence[Record]], Awaitable[Stretch]]


class StreamCache(Generic[Live]):
    """A stream stays in memory while anything holds it, such as a socket, or while it is in `recent`."""

    def __init__(
        self,
        store: Store,
        background: Background,
        kind: StreamKind,
        make: Callable[[str, str, Stretch], Live],
        recent: "TTLCache[str, Live]",
        fold: Fold | None = None,
    ) -> None:
        self.store = store
        self.kind = kind
        self.models = [each for each in READ_MODELS.values() if each.in_commit and each.source == kind.name]
        # Told a stream and its new records. With none, it has just been loaded, or its vault has changed.
        self.listeners: list[Callable[[Live, Sequence[Record]], None]] = []
        self._listed_events = {event for model in self.models for event in model.events}
        self._background = background
        self._make = make
        self._recent = recent
        self._fold_elsewhere = fold
        self._in_memory: WeakValueDictionary[str, Live] = WeakValueDictionary()
        self._uncertain: set[Live] = set()
        # A crowd that comes back after a restart shares one read.
        self._loading: SharedJobs[Live] = SharedJobs()
        store.watchers.append(self._changed_elsewhere)

    def __len__(self) -> int:
        return len(self._in_memory)

    def held(self) -> list[Live]:
        return list(self._in_memory.values())

    def if_held(self, id: str) -> Live | None:
        return self._in_memory.get(id)

    async def get(self, id: str) -> Live:
        """The stream, with every write that this process has made or heard of."""
        live = self._in_memory.get(id)
        if live is None:
            return await self._loading.run(id, lambda: self._load(id))
        if live.stream in self.store.damaged:
            raise Damaged(live.stream)
        self.touch(live)
        if live.behind and (self.store.shared or not live.lock.locked()):
            await self._bring_up_to_date(live)
        return live

    async def records(self, live: Live, after: int = 0) -> list[Record]:
        """Exactly as far as `live.head` is when this returns, so that they agree with `live.state`."""
        records: list[Record] = []
        if live.latest and live.latest[0].seq <= after + 1:
            records = [record for record in live.latest if record.seq > after]
        while after + len(records) < live.head.seq:
            reached, head = after + len(records), live.head.seq
            records += await sound_records(self.store, live.stream, reached)
            if after + len(records) < head:
                raise set_aside(self.store, live.stream, f"record {head} is missing")
        return records[: max(0, live.head.seq - after)]

    def new(self, id: str, first: Stretch) -> Live:
        """A copy that is not held yet."""
        live = self._make(id, f"{self.kind.name}/{id}", first)
        self._take(live, first)
        return live

    async def adopt(self, live: Live) -> Live:
        """Takes in a stream that has just been created."""
        with suppress(Unavailable):
            await self._read_vault(live)
        kept = self._admit(live, live.latest)
        if self.store.shared or live.vault_behind:
            self.follow(kept)
        return kept

    def rows_after(self, live: Live, stretch: Stretch) -> dict[str, Sequence[Any]]:
        """The stream's rows in each read model in which the stretch changes them."""
        changed: dict[str, Sequence[Any]] = {}
        if self._listed_events.isdisjoint(map(type, stretch.events)):
            return changed
        for model in self.models:
            before = live.rows.get(model.name, ())
            if (after := rows_after(model, before, live.created, live.created_at, stretch)) != before:
                changed[model.name] = after
        return changed

    async def catch_up(self, live: Live) -> bool:
        """Under the stream's lock. Whether there were new records."""
        doubts = live.doubts
        try:
            with watching_for_damage(self.store, live.stream):
                vault_changed = live.vault_behind and await self._read_vault(live)
                records, keys = await self.store.read_with_keys(live.stream, live.head.seq)
                if records:
                    self._take(live, await self._fold(live.state, chained(records, *live.head)))
                    live.keys.update(keys)
        except Damaged:
            raise
        except BaseException:
            self.doubt(live)
            raise
        # News that came during the read may be of a later write.
        if doubts == live.doubts:
            live.behind = False
            self._uncertain.discard(live)
        if records or vault_changed:
            self.tell(live, records)
        return bool(records)

    async def show_vault_change(self, live: Live) -> None:
        await self._read_vault(live)
        self.tell(live, ())

    def doubt(self, live: Live) -> None:
        """It is read again before its next use, or at the next upkeep."""
        live.behind = True
        live.doubts += 1
        self._uncertain.add(live)

    def follow(self, live: Live) -> None:
        """It is read again at once."""
        self.doubt(live)
        self._background.start(self._settle(live))

    def tell(self, live: Live, records: Sequence[Record]) -> None:
        for listener in self.listeners:
            try:
                listener(live, records)
            except Exception:
                log.exception("a listener failed", stream=live.stream)

    def touch(self, live: Live) -> None:
        self._recent[live.id] = live

    async def keep_up(self) -> None:
        """Lets idle streams go, and finds out what became of uncertain commits, for those who watch."""
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            self._recent.expire()
            uncertain, self._uncertain = self._uncertain, set()
            while uncertain:
                self._background.start(self._settle(uncertain.pop()))

    async def _load(self, id: str) -> Live:
        stream = f"{self.kind.name}/{id}"
        with watching_for_damage(self.store, stream):
            records, keys = await self.store.read_with_keys(stream) if STREAM_ID.fullmatch(id) else ([], {})
            if not records:
                raise Refusal("not_found", f"there is no such {self.kind.name}")
            live = self.new(id, await self._fold(None, chained(records, *EMPTY_CHAIN)))
            live.keys = keys
            await self._read_vault(live)
        kept = self._admit(live, ())
        if self.store.shared:
            # Another process's write while this copy was being read found nobody to tell.
            kept.vault_behind = True
            self.doubt(kept)
            await self._bring_up_to_date(kept)
        return kept

    async def _fold(self, state: Any, records: Sequence[Record]) -> Stretch:
        if self._fold_elsewhere:
            return await self._fold_elsewhere(state, records)
        return self.kind.fold(state, records)

    def _take(self, live: Live, stretch: Stretch) -> None:
        live.rows.update(self.rows_after(live, stretch))
        live.advance(stretch)

    def _admit(self, live: Live, records: Sequence[Record]) -> Live:
        kept = self._in_memory.setdefault(live.id, live)
        self.touch(kept)
        if kept is live:
            self.tell(live, records)
        return kept

    async def _bring_up_to_date(self, live: Live) -> None:
        async with live.lock:
            if live.behind:
                await self.catch_up(live)

    async def _read_vault(self, live: Live) -> bool:
        live.vault_behind = False
        try:
            return await live.read_vault(self.store)
        except BaseException:
            live.vault_behind = True
            raise

    async def _settle(self, live: Live) -> None:
        with suppress(Unavailable, Damaged):
            await self._bring_up_to_date(live)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed is None:
            for live in self.held():
                live.vault_behind = True
                self.doubt(live)
            return
        kind, _, id = changed.partition("/")
        if kind == self.kind.name and (held := self._in_memory.get(id)):
            self.follow(held)
