"""The games that this process holds: loaded on demand, kept up with the store, and let go when idle."""

import asyncio
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import structlog

from domain.refusal import Refusal
from replays.game_records import event_of
from replays.record import Record
from server.games.live_game import SEATINGS, LiveGame
from server.identity.people import TYPED_NAMES
from server.runtime import metrics
from server.runtime.background import Background
from server.runtime.limits import Limits
from server.store.base import GAME_STREAMS, Store, Unavailable

log = structlog.get_logger()

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
UPKEEP_SECONDS = 1

# Told a game and its new records. With none, it has just been loaded, or a name in it has changed.
Listener = Callable[[LiveGame, Sequence[Record]], None]


class Holding:
    def __init__(
        self, store: Store, limits: Limits, background: Background, listeners: list[Listener]
    ) -> None:
        self._store = store
        self._listeners = listeners
        self._limits = limits
        self._background = background
        # A game stays in memory while a socket, a clock or a bot holds it, or while it was recently used.
        self._in_memory: WeakValueDictionary[str, LiveGame] = WeakValueDictionary()
        self._recent: OrderedDict[LiveGame, float] = OrderedDict()
        self._uncertain: set[LiveGame] = set()
        self._loading: dict[str, asyncio.Task[LiveGame]] = {}
        store.watchers.append(self._changed_elsewhere)

    def __len__(self) -> int:
        return len(self._in_memory)

    async def get(self, game_id: str) -> LiveGame:
        """The game, with every write that this process has made or heard of."""
        game = self._in_memory.get(game_id)
        if game is None:
            return await self._load_once(game_id)
        self.touch(game)
        if game.behind and (self._store.shared or not game.lock.locked()):
            await self._bring_up_to_date(game)
        return game

    async def adopt(self, game: LiveGame, records: Sequence[Record]) -> LiveGame:
        """Takes in a game that has just been created."""
        with suppress(Unavailable):
            await self._read_names(game)
        kept = self._admit(game, records)
        if self._store.shared or game.names_behind:
            self._follow(kept)
        return kept

    async def show_new_name(self, person_id: str) -> None:
        for game in self._games_of(person_id):
            await self._read_names(game)
            self.tell(game, ())

    async def keep_up(self) -> None:
        """Lets idle games go, and finds out what became of uncertain commits, for those who watch."""
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            metrics.GAMES_IN_MEMORY.set(len(self))
            self._release_idle()
            games, self._uncertain = self._uncertain, set()
            while games:
                await self._settle(games.pop())

    async def catch_up(self, game: LiveGame) -> bool:
        """Whether there were new records."""
        doubts = game.doubts
        try:
            renamed = game.names_behind and await self._read_names(game)
            records, keys = await self._store.read_with_keys(game.stream, game.head.seq)
            if records:
                _take(game, records, keys)
        except BaseException:
            self.doubt(game)
            raise
        # News that came during the read may be of a later write.
        if doubts == game.doubts:
            game.behind = False
            self._uncertain.discard(game)
        if records or renamed:
            self.tell(game, records)
        return bool(records)

    def doubt(self, game: LiveGame) -> None:
        """It is read again before its next use, or at the next upkeep."""
        game.behind = True
        game.doubts += 1
        self._uncertain.add(game)

    def tell(self, game: LiveGame, records: Sequence[Record]) -> None:
        for listener in self._listeners:
            try:
                listener(game, records)
            except Exception:
                log.exception("a listener failed", game=game.id)

    def touch(self, game: LiveGame) -> None:
        self._recent[game] = time.monotonic()
        self._recent.move_to_end(game)
        if len(self._recent) > self._limits.idle_games:
            self._recent.popitem(last=False)

    async def _load_once(self, game_id: str) -> LiveGame:
        """A crowd that comes back after a restart shares one read."""
        if game_id not in self._loading:
            self._loading[game_id] = asyncio.create_task(self._load(game_id))
            self._loading[game_id].add_done_callback(lambda _: self._loading.pop(game_id))
        return await asyncio.shield(self._loading[game_id])

    async def _load(self, game_id: str) -> LiveGame:
        stream = GAME_STREAMS + game_id
        records, keys = await self._store.read_with_keys(stream) if GAME_ID.fullmatch(game_id) else ([], {})
        if not records:
            raise Refusal("not_found", "there is no such game")
        game = LiveGame(records[0], await SEATINGS.get(self._store, game_id) or ())
        _take(game, records[1:], keys)
        await self._read_names(game)
        kept = self._admit(game, ())
        if self._store.shared:
            # Another process's write while this copy was being read found nobody to tell.
            kept.names_behind = True
            self.doubt(kept)
            await self._bring_up_to_date(kept)
        return kept

    def _admit(self, game: LiveGame, records: Sequence[Record]) -> LiveGame:
        kept = self._in_memory.setdefault(game.id, game)
        self.touch(kept)
        if kept is game:
            self.tell(game, records)
        return kept

    async def _bring_up_to_date(self, game: LiveGame) -> None:
        async with game.lock:
            if game.behind:
                await self.catch_up(game)

    async def _read_names(self, game: LiveGame) -> bool:
        """Whether they changed."""
        before, game.names_behind = game.typed_names, False
        try:
            game.typed_names = await TYPED_NAMES.get_many(self._store, list(filter(None, game.persons)))
        except BaseException:
            game.names_behind = True
            raise
        return game.typed_names != before

    async def _settle(self, game: LiveGame) -> None:
        with suppress(Unavailable):
            await self._bring_up_to_date(game)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed is None:
            for game in self._in_memory.values():
                game.names_behind = True
                self.doubt(game)
        elif person_id := TYPED_NAMES.key_in(changed):
            for game in self._games_of(person_id):
                game.names_behind = True
                self._follow(game)
        elif held := self._in_memory.get(changed.removeprefix(GAME_STREAMS)):
            self._follow(held)

    def _follow(self, game: LiveGame) -> None:
        self.doubt(game)
        self._background.start(self._settle(game))

    def _games_of(self, person_id: str) -> list[LiveGame]:
        return [game for game in self._in_memory.values() if person_id in game.persons]

    def _release_idle(self) -> None:
        idle_since = time.monotonic() - self._limits.idle_seconds
        while self._recent and next(iter(self._recent.values())) < idle_since:
            self._recent.popitem(last=False)


def _take(game: LiveGame, records: Sequence[Record], keys: dict[str, int]) -> None:
    game.advance(records, [event_of(record) for record in records])
    game.keys.update(keys)
