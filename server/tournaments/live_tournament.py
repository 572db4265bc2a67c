"""A tournament in memory, as of its last committed record."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from domain.tournament.games import may_change_orders
from domain.tournament.state import Tournament
from projections.tournament.news import concerned
from replays.archive.stream import event_of
from replays.record import Record, head_of
from server.tournaments.phones import Phones

T = TypeVar("T")

TOURNAMENT_STREAMS = "tournament/"
KEPT_SECONDS = 60


class WorkedOut(NamedTuple, Generic[T]):
    state: Tournament
    seq: int
    value: T


class LiveTournament:
    """Only `Streams` changes it."""

    def __init__(self, records: Sequence[Record], state: Tournament) -> None:
        self.id = state.id
        self.stream = TOURNAMENT_STREAMS + state.id
        self.created_at = records[0].time
        self.changed_at = records[-1].time
        self.state = state
        self.head = head_of(records[-1])
        # The last record that may have changed what the running games should do.
        self.orders_seq = self.head.seq
        self.lock = asyncio.Lock()
        # The store may hold records that this copy has not seen.
        self.behind = False
        # Idempotency keys, each with its record's `seq`, as far as they have been read.
        self.keys: dict[str, int] = {}
        self.keys_read_to = 0
        self.phones = Phones(self.head.seq)
        self._changed = asyncio.Event()
        self._worked_out: dict[object, WorkedOut[Any]] = {}
        self._working: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    def advance(self, records: Sequence[Record], state: Tournament) -> None:
        self.state, self.head, self.changed_at = state, head_of(records[-1]), records[-1].time
        events = [event_of(record) for record in records]
        if any(map(may_change_orders, events)):
            self.orders_seq = self.head.seq
        self.phones.tell(concerned(state, events), self.head.seq)
        self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def change(self, seconds: float) -> None:
        """Returns at the next change, or after this long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def once(self, work: Callable[[Tournament], Awaitable[T]]) -> WorkedOut[T]:
        """Works something out of the present state, or of a later one.

        One run at a time serves all who asked before it began, so a burst of results queues no work.
        """
        wanted = self.head.seq
        async with self._working[work]:
            done = self._worked_out.get(work)
            if done is None or done.seq < wanted:
                state, seq = self.state, self.head.seq
                done = self._worked_out[work] = WorkedOut(state, seq, await work(state))
                asyncio.get_running_loop().call_later(KEPT_SECONDS, self._forget, work, seq)
            return done

    def _forget(self, work: object, seq: int) -> None:
        if work in self._worked_out and self._worked_out[work].seq == seq:
            del self._worked_out[work]
