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
from server.store.base import LEASE_SECONDS, Roll, SharedStore, Store, Unavailable

log = structlog.get_logger()

CHECK_IN_SECONDS = 0.5
STEP_IN_SECONDS = 3


class Cluster:
    def __init__(self, store: Store) -> None:
        self.id = secrets.token_hex(6)
        # When the last downtime ended: a spell in which no process at all was serving.
        self.serving_since = now_ms()
        # Called when a process comes or goes, and when this one is back in touch with the database.
        self.on_change: list[Callable[[], None]] = []
        self._store = store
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
            self._good_until = 0
            return
        changed = roll != self._roll or time.monotonic() >= self._good_until
        if roll.serving_since != self._roll.serving_since:
            # It was read off another machine's clock, which may be ahead.
            self.serving_since = min(roll.serving_since, now_ms())
        self._roll, self._good_until = roll, asked_at + LEASE_SECONDS
        if changed:
            self._announce()

    def _announce(self) -> None:
        metrics.PROCESSES.set(len(self._roll.processes))
        log.info("serving", process=self.id, processes=len(self._roll.processes))
        for listener in self.on_change:
            try:
                listener()
            except Exception:
                log.exception("a listener failed")
