"""The processes that serve one database, and which of them attends to what.

Sharing out the work only saves effort. If two do act at once, the log takes one record and refuses the other.
"""

import asyncio
import math
import secrets
import time
from collections.abc import Callable
from hashlib import blake2b

import structlog

from server.runtime import metrics
from server.runtime.background import now_ms
from server.runtime.time_gaps import Gap, TimeGaps
from server.store.base import LEASE_SECONDS, Roll, SharedStore, Store, Unavailable

log = structlog.get_logger()

CHECK_IN_SECONDS = 0.5
STEP_IN_SECONDS = 3


class Cluster:
    def __init__(self, store: Store, time_gaps: TimeGaps) -> None:
        self.id = secrets.token_hex(6)
        # When the last downtime ended: a spell in which no process was running, or the database was down.
        self.serving_since = now_ms()
        # Called when a process comes or goes, and when this one is back in touch with the database.
        self.on_change: list[Callable[[], None]] = []
        # Told of each spell that every process lost to a stall or a sleep, and of a clock that was set.
        self.on_gap: list[Callable[[Gap], None]] = []
        self.now = time_gaps.now
        self._store = store
        # When the last check-in was made, unless it failed.
        self._checked_in_at: int | None = None
        self._told_until = 0
        time_gaps.listeners.append(self._gap_here)
        self._roll = Roll(frozenset([self.id]), 0)
        self._good_until = 0.0 if store.shared else math.inf
        metrics.PROCESSES.set(1)

    @property
    def processes(self) -> frozenset[str]:
        return self._roll.processes

    def owns(self, key: str) -> bool:
        """True in one process. When a process leaves, only its own keys change hands."""
        if time.monotonic() >= self._good_until:
            return False
        return self.id == max(self._roll.processes, key=lambda id_: blake2b(f"{id_}/{key}".encode()).digest())

    def should_act(self, key: str, overdue_seconds: float) -> bool:
        """The owner acts at once. It may not hold a long idle game, so any other acts a little later."""
        in_touch = time.monotonic() < self._good_until
        return self.owns(key) or (in_touch and overdue_seconds > STEP_IN_SECONDS)

    async def run(self) -> None:
        while self._store.shared:
            await asyncio.sleep(CHECK_IN_SECONDS)
            await self.check_in()

    async def check_in(self) -> None:
        if not isinstance(self._store, SharedStore):
            return
        asked_at = time.monotonic()
        try:
            roll = await self._store.check_in(self.id, now_ms())
        except Unavailable:
            self._good_until, self._checked_in_at = 0, None
            return
        changed = roll != self._roll or time.monotonic() >= self._good_until
        now = self.now()
        if roll.serving_since != self._roll.serving_since:
            if self._checked_in_at is None:
                # It was read off another machine's clock, which may be ahead.
                self.serving_since = min(roll.serving_since, now)
            elif (start := max(self._checked_in_at, self._told_until)) < now:
                self._tell_gap(Gap(start, now))
        self._checked_in_at = now
        self._roll, self._good_until = roll, asked_at + LEASE_SECONDS
        if changed:
            self._announce()

    def _gap_here(self, gap: Gap) -> None:
        # Other processes may have served during a stall, and only the next check-in can tell.
        if len(self._roll.processes) == 1 or not gap.is_stall:
            self._tell_gap(gap)

    def _tell_gap(self, gap: Gap) -> None:
        self._told_until = gap.end
        if gap.ms < 0:
            # They must stay in the past.
            self.serving_since += gap.ms
            self._store.last_outage += gap.ms
        log.warning("the server stalled or slept, or its clock was set", ms=gap.ms)
        for listener in self.on_gap:
            listener(gap)

    def _announce(self) -> None:
        metrics.PROCESSES.set(len(self._roll.processes))
        log.info("serving", process=self.id, processes=len(self._roll.processes))
        for listener in self.on_change:
            try:
                listener()
            except Exception:
                log.exception("a listener failed")
