"""Creates and appends to games. Every change goes to disk first, and to the listeners after."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

import structlog
from msgspec import UNSET

from domain.annotations import Annotation
from domain.decide import Decision, chance_of, creation, noted, open_game
from domain.events import GameEnded, TournamentTable
from domain.evolve import fold
from domain.refusal import Refusal
from domain.scenario import Scenario
from domain.state import State
from projections.listing import LISTED_EVENTS, listing_of
from replays.game_records import events_in, seal_game
from replays.record import EMPTY_CHAIN, Record
from server.games.holding import Holding, Listener
from server.games.live_game import SEATINGS, LiveGame
from server.identity.people import TYPED_NAMES, new_id
from server.runtime import metrics
from server.runtime.background import Background, now_ms
from server.runtime.limits import Limits
from server.store.base import Conflict, Store, Unavailable, VaultEntry, Write

log = structlog.get_logger()

MAX_RACES_LOST = 20


class Games:
    def __init__(self, store: Store, limits: Limits, background: Background) -> None:
        self.store = store
        self.listeners: list[Listener] = []
        self.holding = Holding(store, limits, background, self.listeners)

    async def get(self, game_id: str) -> LiveGame:
        return await self.holding.get(game_id)

    async def create(
        self,
        scenario: Scenario,
        persons: Sequence[str | None],
        game_id: str | None = None,
        tournament: TournamentTable | None = None,
        entries: Sequence[VaultEntry] = (),
        ruleset: str | None = None,
    ) -> LiveGame:
        """`entries` go to the vault in the same commit. Raises Conflict if the id is taken."""
        game_id = game_id or new_id()
        seed = secrets.token_hex(16) if scenario.seed is UNSET else scenario.seed
        created, now = creation(scenario, "server", seed, game_id, tournament, ruleset), now_ms()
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
        return await self.holding.adopt(game, records)

    async def records(self, game: LiveGame, after: int = 0) -> list[Record]:
        """Exactly as far as `game.head` is when this returns, so that they agree with `game.state`."""
        records: list[Record] = []
        if game.latest and game.latest[0].seq <= after + 1:
            records = [record for record in game.latest if record.seq > after]
        while after + len(records) < game.head.seq:
            records += await self.store.read(game.stream, after + len(records))
        return records[: max(0, game.head.seq - after)]

    async def state_at(self, game: LiveGame, seq: int) -> State:
        return fold(events_in(await self.store.read_events(game.stream, seq)))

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
        self.holding.touch(game)
        async with game.lock:
            for _ in range(MAX_RACES_LOST):
                if game.behind:
                    await self.holding.catch_up(game)
                try:
                    decision = decide()
                except Refusal:
                    if self.store.shared and await self.holding.catch_up(game):
                        continue
                    raise
                if decision is None:
                    if self.store.shared and await self.holding.catch_up(game):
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
        await self.holding.show_new_name(person_id)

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
            self.holding.doubt(game)
            raise
        game.advance(records, events, state)
        game.latest = records
        if key:
            game.keys[key] = records[0].seq
        if isinstance(events[-1], GameEnded):
            log.info("game ended", game=game.id, reason=events[-1].reason)
        self.holding.tell(game, records)
        return records

    async def _write(self, write: Write) -> None:
        try:
            await self.store.write(write)
        except Unavailable:
            self.store.last_outage = now_ms()
            raise
