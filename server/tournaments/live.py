"""A tournament in memory, as of its last committed record."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from domain.tournament.games import may_change_orders
from domain.tournament.state import Tournament
from replays.archive.stream import event_of
from replays.record import Record, head_of

T = TypeVar("T")

TOURNAMENT_STREAMS = "tournament/"


class LiveTournament:
    """Only `Streams` changes it."""

    def __init__(self, records: Sequence[Record], state: Tournament) -> None:
        self.id = state.id
        self.stream = TOURNAMENT_STREAMS + state.id
        self.created_at = records[0].time
        self.state = state
        self.head = head_of(records[-1])
        # The last record that may have changed what the running games should do.
        self.orders_seq = self.head.seq
        self.lock = asyncio.Lock()
        # The store may hold records that this copy has not seen.
        self.behind = False
        self._changed = asyncio.Event()
        self._worked_out: dict[object, asyncio.Future[Any]] = {}

    def advance(self, records: Sequence[Record], state: Tournament) -> None:
        self.state, self.head = state, head_of(records[-1])
        if any(may_change_orders(event_of(record)) for record in records):
            self.orders_seq = self.head.seq
        self._worked_out = {}
        self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def change(self, seconds: float) -> None:
        """Returns at the next change, or after this long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def once(self, work: Callable[[Tournament], Awaitable[T]]) -> T:
        """Works something out of the present state once, however many ask for it at the same time."""
        cache = self._worked_out
        if work not in cache:
            cache[work] = asyncio.ensure_future(work(self.state))
        try:
            result: T = await asyncio.shield(cache[work])
        except Exception:
            cache.pop(work, None)
            raise
        return result
