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
from replays.game_records import event_of, seal_game
from replays.record import EMPTY_CHAIN, Record
from server import metrics
from server.background import Background, now_ms
from server.limits import Limits
from server.live.game import SEATINGS, LiveGame
from server.people import TYPED_NAMES, new_id
from server.store.base import GAME_STREAMS, Conflict, GameFilter, Store, Unavailable, VaultEntry, Write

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
        entries = [*entries, SEATINGS.entry(game_id, game.persons)]
        await self._write(
            Write(game.stream, records, listing=listing_of(created, state, now, now), entries=entries)
        )
        metrics.GAMES_CREATED.inc()
        log.info("game created", game=game_id, players=len(persons))
        game.behind = True
        with suppress(Unavailable):
            await self._read_names(game)
            game.behind = False
        return self._admit(game, records)

    async def get(self, game_id: str) -> LiveGame:
        """The game as it now stands in the store."""
        game = self._in_memory.get(game_id)
        if game is None:
            return await self._load(game_id)
        self._touch(game)
        if self.store.shared or (game.behind and not game.lock.locked()):
            async with game.lock:
                await self._catch_up(game)
        return game

    async def records(self, game: LiveGame, after: int = 0) -> list[Record]:
        """Exactly as far as `game.head` is when this returns, so that they agree with `game.state`."""
        records: list[Record] = []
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
        await self._show_new_name(person_id)

    async def wake_driven_games(self) -> None:
        """Loads the games with a clock or a bot, so that the listeners take them up."""
        before = None
        while page := await self.store.games(GameFilter(with_private=True, only_driven=True, before=before)):
            for listing in page:
                await self.get(listing.id)
            before = page[-1].created_at, page[-1].id

    async def keep_up(self) -> None:
        """Lets idle games go, and finds out what became of uncertain commits, for those who watch."""
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            metrics.GAMES_IN_MEMORY.set(len(self))
            self._release_idle()
            await self._settle_uncertain()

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
            game.behind = True
            self._uncertain.add(game)
            raise
        game.advance(records, events, state)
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

    async def _load(self, game_id: str) -> LiveGame:
        records = await self.store.read(GAME_STREAMS + game_id) if GAME_ID.fullmatch(game_id) else []
        if not records:
            raise Refusal("not_found", "there is no such game")
        game = LiveGame(records[0], await SEATINGS.get(self.store, game_id) or ())
        await self._take(game, records[1:])
        await self._read_names(game)
        kept = self._admit(game, ())
        # Another process's write while this copy was being read found nobody to tell.
        return await self.get(game_id) if self.store.shared else kept

    def _admit(self, game: LiveGame, records: Sequence[Record]) -> LiveGame:
        kept = self._in_memory.setdefault(game.id, game)
        self._touch(kept)
        if kept is game:
            self._tell(game, records)
        return kept

    async def _catch_up(self, game: LiveGame) -> bool:
        game.behind = False
        try:
            records = await self.store.read(game.stream, game.head.seq)
            if records:
                await self._take(game, records)
                self._tell(game, records)
        except BaseException:
            game.behind = True
            self._uncertain.add(game)
            raise
        return bool(records)

    async def _take(self, game: LiveGame, records: Sequence[Record]) -> None:
        keys = await self.store.keys(game.stream, game.head.seq)
        game.advance(records, [event_of(record) for record in records])
        game.keys.update({key: seq for key, seq in keys.items() if seq <= game.head.seq})

    async def _read_names(self, game: LiveGame) -> None:
        game.typed_names = await TYPED_NAMES.get_many(
            self.store, [person for person in game.persons if person]
        )

    async def _show_new_name(self, person_id: str) -> None:
        for game in [game for game in self._in_memory.values() if person_id in game.persons]:
            await self._read_names(game)
            self._tell(game, ())

    async def _settle_uncertain(self) -> None:
        games, self._uncertain = self._uncertain, set()
        for game in games:
            with suppress(Unavailable):
                async with game.lock:
                    await self._catch_up(game)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed is None:
            self._uncertain.update(self._in_memory.values())
        elif person_id := TYPED_NAMES.key_in(changed):
            self._background.start(self._show_new_name(person_id))
        elif game := self._in_memory.get(changed.removeprefix(GAME_STREAMS)):
            self._uncertain.add(game)
            self._background.start(self._settle_uncertain())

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
