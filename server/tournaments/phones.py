"""The phones that follow one tournament. Each is woken by its own news alone."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

# Enough to share reads of the vault, and few enough that running games get their turn in between.
ANSWERED_AT_ONCE = 32

Turn = asyncio.Future[None]


class Phones:
    """Those with news form a queue, and are woken a few at a time."""

    def __init__(self, seq: int) -> None:
        self._news_for_all = seq
        self._news: dict[int, int] = {}
        self._waiting: defaultdict[int, set[Turn]] = defaultdict(set)
        self._queue: OrderedDict[Turn, None] = OrderedDict()
        self._awake: set[Turn] = set()

    def tell(self, players: Iterable[int] | None, seq: int) -> None:
        """None is for everyone."""
        if players is None:
            self._news_for_all, players = seq, self._waiting
        else:
            players = list(players)
            self._news.update(dict.fromkeys(players, seq))
        self._line_up(turn for player in players for turn in self._waiting.get(player, ()))

    @asynccontextmanager
    async def news(self, player: int, after: int, seconds: float) -> AsyncIterator[None]:
        """Is entered in turn, once the player has news later than `after`, or after this long."""
        loop = asyncio.get_running_loop()
        turn: Turn = loop.create_future()
        self._waiting[player].add(turn)
        timer = loop.call_later(seconds, self._line_up, [turn])
        if max(self._news_for_all, self._news.get(player, 0)) > after:
            self._line_up([turn])
        try:
            await turn
            yield
        finally:
            timer.cancel()
            self._waiting[player].discard(turn)
            self._leave(turn)

    async def told(self) -> None:
        """Returns when all who have news now have been woken."""
        turn: Turn = asyncio.get_running_loop().create_future()
        self._line_up([turn])
        try:
            await turn
        finally:
            self._leave(turn)

    def _line_up(self, turns: Iterable[Turn]) -> None:
        self._queue.update(dict.fromkeys(turns))
        self._wake()

    def _leave(self, turn: Turn) -> None:
        self._awake.discard(turn)
        self._wake()

    def _wake(self) -> None:
        while self._queue and len(self._awake) < ANSWERED_AT_ONCE:
            turn, _ = self._queue.popitem(last=False)
            if not turn.done():
                self._awake.add(turn)
                turn.set_result(None)
