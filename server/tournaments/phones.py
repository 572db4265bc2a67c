"""The phones that follow one tournament. Each is woken by its own news alone."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress


class Phones:
    def __init__(self, seq: int) -> None:
        self._news_for_all = seq
        self._news: dict[int, int] = {}
        self._waiting: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)

    def tell(self, players: Iterable[int] | None, seq: int) -> None:
        """None is for everyone."""
        if players is None:
            self._news_for_all, players = seq, list(self._waiting)
        for player in players:
            self._news[player] = seq
            if waiting := self._waiting.pop(player, None):
                waiting.set()

    async def wait(self, player: int, after: int, seconds: float) -> None:
        """Returns once the player has news later than `after`, or after this long."""
        if max(self._news_for_all, self._news.get(player, 0)) <= after:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._waiting[player].wait()
