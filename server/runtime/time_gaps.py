"""Notices when the wall clock moves on without the server: a stall, a sleep, or someone setting it."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from server.runtime.background import now_ms

TICK_SECONDS = 0.1
# A shorter silence is the ordinary delay of a busy server.
LEAST_GAP_MS = 2000


class Gap(NamedTuple):
    """The wall clock just before and just after. `end` is the earlier if the clock was set back.

    In a stall, the machine's steady clock went on as well.
    """

    start: int
    end: int
    is_stall: bool = True

    @property
    def ms(self) -> int:
        return self.end - self.start


class TimeGaps:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Gap], None]] = []
        self._last_seen, self._last_steady = now_ms(), time.monotonic()

    def now(self) -> int:
        """The listeners have heard of any gap before it."""
        before, steady_before = self._last_seen, self._last_steady
        now, _ = self._last_seen, self._last_steady = now_ms(), time.monotonic()
        if abs(now - before) > LEAST_GAP_MS:
            jump = now - before - 1000 * (self._last_steady - steady_before)
            for listener in self.listeners:
                listener(Gap(before, now, is_stall=abs(jump) <= LEAST_GAP_MS))
        return now

    async def run(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.now()
