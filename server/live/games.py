"""Loads, creates and appends to games. Every change goes to disk first, and to the listeners after."""

import asyncio
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import structlog
from msgspec import UNSET

from domain.annotations import Annotation
from domain.decide import Decision, chance_of, creation, noted, open_game
from domain.events import GameEnded, TournamentTable
from domain.refusal import Refusal
from domain.scenario import Scenario
from projections.listing import LISTED_EVENTS, listing_of
from replays.game_records import events_of, seal_game
from replays.record import EMPTY_CHAIN, Record
from server import metrics
from server.background import Background, now_ms
from server.limits import Limits
from server.live.game import SEATINGS, LiveGame
from server.people import TYPED_NAMES, new_id
from server.store.base import GAME_STREAMS, Conflict, Store, Unavailable, VaultEntry, Write

log = structlog.get_logger()

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
MAX_RACES_LOST = 20
UPKEEP_SECONDS = 1

# Told a game and its new records. With none, the game has just been loaded, or a name in it has changed.
Listener = Callable[[LiveGame, Sequence[Record]], None]


class Games:
    def __init__(self, store: Store, limits: Limits, background: Background) -> None:
        self.store = store
        self.listeners: list[Listener] = []
        self.last_outage = 0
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

    async def create(
        self,
        scenario: Scenario,
        persons: Sequence[str | None],
        game_id: str | None = None,
        tournament: TournamentTable | None = None,
        entries: Sequence[VaultEntry] = (),
    ) -> LiveGame:
        """`entries` go to the vault in the same commit. Raises Conflict if the id is taken."""
        game_id = game_id or new_id()
        seed = secrets.token_hex(16) if scenario.seed is UNSET else scenario.seed
        created, now = creation(scenario, "server", seed, game_id, tournament), now_ms()
        events, state, _ = open_game(created, chance_of(created))
        records = seal_game(events, EMPTY_CHAIN, now, seed)
        game = LiveGame(records[0], persons)
        game.advance(records[1:], events[1:], state)
        game.latest = records
        entries = [*entries, SEATINGS.entry(game_id, game.persons)]
        await self._write(
            Write(game.stream, records, listing=listing_of(created, state, now, now), entries=entries)
        )
        metrics.GAMES_CREATED.inc()
        log.info("game created", game=game_id, players=len(persons))
        with suppress(Unavailable):
            await self._read_names(game)
        kept = self._admit(game, records)
        if self.store.shared or game.names_behind:
            self._follow(kept)
        return kept

    async def get(self, game_id: str) -> LiveGame:
        """The game, with every write that this process has made or heard of."""
        game = self._in_memory.get(game_id)
        if game is None:
            return await self._load_once(game_id)
        self._touch(game)
        if game.behind and (self.store.shared or not game.lock.locked()):
            await self._bring_up_to_date(game)
        return game

    async def records(self, game: LiveGame, after: int = 0) -> list[Record]:
        """Exactly as far as `game.head` is when this returns, so that they agree with `game.state`."""
        records: list[Record] = []
        if game.latest and game.latest[0].seq <= after + 1:
            records = [record for record in game.latest if record.seq > after]
        while after + len(records) < game.head.seq:
            records += await self.store.read(game.stream, after + len(records))
        return records[: max(0, game.head.seq - after)]

    async def annotate(
        self, game: LiveGame, make: Callable[[], Annotation | None], *entries: VaultEntry
    ) -> None:
        """`make` sees the game as it stands. It may refuse, or give None for nothing to add."""

        def decide() -> Decision | None:
            annotation = make()
            return None if annotation is None else noted(game.state, annotation)

        await self.append(game, decide, entries=entries)

    async def append(
        self,
        game: LiveGame,
        decide: Callable[[], Decision | None],
        key: str | None = None,
        entries: Sequence[VaultEntry] = (),
    ) -> list[Record]:
        """Commits what `decide` makes of the game. It is asked again if another process got in first."""
        self._touch(game)
        async with game.lock:
            for _ in range(MAX_RACES_LOST):
                if game.behind:
                    await self._catch_up(game)
                try:
                    decision = decide()
                except Refusal:
                    if self.store.shared and await self._catch_up(game):
                        continue
                    raise
                if decision is None:
                    if self.store.shared and await self._catch_up(game):
                        continue
                    return []
                with suppress(Conflict):
                    return await self._commit(game, decision, key, entries)
        raise Unavailable("the game is changing too fast")

    async def rename(self, person_id: str, name: str | None) -> None:
        """Sets or erases the name shown for a person."""
        # Erasing first also scrubs the old name from the database's files.
        entries = [] if name is None else [TYPED_NAMES.entry(person_id, name)]
        await self._write(Write(erasures=[(TYPED_NAMES.kind, person_id)], entries=entries))
        for game in self._games_of(person_id):
            await self._read_names(game)
            self._tell(game, ())

    async def keep_up(self) -> None:
        """Lets idle games go, and finds out what became of uncertain commits, for those who watch."""
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            metrics.GAMES_IN_MEMORY.set(len(self))
            self._release_idle()
            games, self._uncertain = self._uncertain, set()
            while games:
                await self._settle(games.pop())

    async def _commit(
        self, game: LiveGame, decision: Decision, key: str | None, entries: Sequence[VaultEntry]
    ) -> list[Record]:
        events, state, now = decision.events, decision.state, now_ms()
        records = seal_game(events, game.head, now, game.chance.seed)
        listed = any(isinstance(event, LISTED_EVENTS) for event in events)
        listing = listing_of(game.created, state, game.created_at, now) if listed else None
        try:
            await self._write(Write(game.stream, records, key, listing, entries=entries))
        except BaseException:
            self._doubt(game)
            raise
        game.advance(records, events, state)
        game.latest = records
        if key:
            game.keys[key] = records[0].seq
        if isinstance(events[-1], GameEnded):
            log.info("game ended", game=game.id, reason=events[-1].reason)
        self._tell(game, records)
        return records

    async def _write(self, write: Write) -> None:
        try:
            await self.store.write(write)
        except Unavailable:
            self.last_outage = now_ms()
            raise

    async def _load_once(self, game_id: str) -> LiveGame:
        """A crowd that comes back after a restart shares one read."""
        if game_id not in self._loading:
            self._loading[game_id] = asyncio.create_task(self._load(game_id))
            self._loading[game_id].add_done_callback(lambda _: self._loading.pop(game_id))
        return await asyncio.shield(self._loading[game_id])

    async def _load(self, game_id: str) -> LiveGame:
        stream = GAME_STREAMS + game_id
        records, keys = await self.store.read_with_keys(stream) if GAME_ID.fullmatch(game_id) else ([], {})
        if not records:
            raise Refusal("not_found", "there is no such game")
        game = LiveGame(records[0], await SEATINGS.get(self.store, game_id) or ())
        _take(game, records[1:], keys)
        await self._read_names(game)
        kept = self._admit(game, ())
        if self.store.shared:
            # Another process's write while this copy was being read found nobody to tell.
            kept.names_behind = True
            self._doubt(kept)
            await self._bring_up_to_date(kept)
        return kept

    def _admit(self, game: LiveGame, records: Sequence[Record]) -> LiveGame:
        kept = self._in_memory.setdefault(game.id, game)
        self._touch(kept)
        if kept is game:
            self._tell(game, records)
        return kept

    async def _bring_up_to_date(self, game: LiveGame) -> None:
        async with game.lock:
            if game.behind:
                await self._catch_up(game)

    async def _catch_up(self, game: LiveGame) -> bool:
        """Whether there were new records."""
        doubts = game.doubts
        try:
            renamed = game.names_behind and await self._read_names(game)
            records, keys = await self.store.read_with_keys(game.stream, game.head.seq)
            if records:
                _take(game, records, keys)
        except BaseException:
            self._doubt(game)
            raise
        # News that came during the read may be of a later write.
        if doubts == game.doubts:
            game.behind = False
            self._uncertain.discard(game)
        if records or renamed:
            self._tell(game, records)
        return bool(records)

    async def _read_names(self, game: LiveGame) -> bool:
        """Whether they changed."""
        before, game.names_behind = game.typed_names, False
        try:
            game.typed_names = await TYPED_NAMES.get_many(self.store, list(filter(None, game.persons)))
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
                self._doubt(game)
        elif person_id := TYPED_NAMES.key_in(changed):
            for game in self._games_of(person_id):
                game.names_behind = True
                self._follow(game)
        elif held := self._in_memory.get(changed.removeprefix(GAME_STREAMS)):
            self._follow(held)

    def _doubt(self, game: LiveGame) -> None:
        """It is read again before its next use, or at the next upkeep."""
        game.behind = True
        game.doubts += 1
        self._uncertain.add(game)

    def _follow(self, game: LiveGame) -> None:
        self._doubt(game)
        self._background.start(self._settle(game))

    def _games_of(self, person_id: str) -> list[LiveGame]:
        return [game for game in self._in_memory.values() if person_id in game.persons]

    def _tell(self, game: LiveGame, records: Sequence[Record]) -> None:
        for listener in self.listeners:
            try:
                listener(game, records)
            except Exception:
                log.exception("a listener failed", game=game.id)

    def _touch(self, game: LiveGame) -> None:
        self._recent[game] = time.monotonic()
        self._recent.move_to_end(game)
        if len(self._recent) > self._limits.idle_games:
            self._recent.popitem(last=False)

    def _release_idle(self) -> None:
        idle_since = time.monotonic() - self._limits.idle_seconds
        while self._recent and next(iter(self._recent.values())) < idle_since:
            self._recent.popitem(last=False)


def _take(game: LiveGame, records: Sequence[Record], keys: dict[str, int]) -> None:
    game.advance(records, events_of(records))
    game.keys.update(keys)
