"""Notices when the wall clock moves on without the server: a stall, a sleep, or someone setting it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from server.runtime.background import now_ms

TICK_SECONDS = 0.1
# A shorter silence is the ordinary delay of a busy server.
LEAST_GAP_MS = 2000


class Gap(NamedTuple):
    """The wall clock just before and just after. `end` is the earlier if the clock was set back."""

    start: int
    end: int

    @property
    def ms(self) -> int:
        return self.end - self.start


class TimeGaps:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Gap], None]] = []
        self._last_seen = now_ms()

    def now(self) -> int:
        """The listeners have heard of any gap before it."""
        gap = Gap(self._last_seen, now_ms())
        self._last_seen = gap.end
        if abs(gap.ms) > LEAST_GAP_MS:
            for listener in self.listeners:
                listener(gap)
        return gap.end

    async def run(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.now()
