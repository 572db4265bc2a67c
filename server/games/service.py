"""Creates games, and adds to them."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import msgspec
import structlog
from cachetools import TTLCache
from msgspec import UNSET

from domain.annotations import Annotation
from domain.decide import Decision, chance_of, creation, noted, open_game
from domain.events import TournamentTable
from domain.evolve import fold
from domain.refusal import Refusal
from domain.scenario import Scenario
from domain.state import State
from projections.listing import LISTED_EVENTS
from replays.game_records import events_in, seal_game
from replays.record import EMPTY_CHAIN, Record
from replays.streams import STREAM_KINDS, Stretch
from server.games.live_game import SEATINGS, LiveGame
from server.identity.members import MEMBER_OF
from server.identity.people import TYPED_NAMES, new_id
from server.runtime import metrics
from server.runtime.background import Background, now_ms
from server.runtime.limits import Limits
from server.store.appending import Commit, append, create
from server.store.base import Damaged, Store, VaultEntry
from server.store.damage import watching_for_damage
from server.store.idempotency import Once
from server.store.stream_cache import StreamCache

log = structlog.get_logger()

# Before a game's id, it tells the other processes that the game has a clock or a bot to attend to.
DRIVEN_GAMES = "driven/"


class Games:
    def __init__(self, store: Store, limits: Limits, background: Background) -> None:
        recent: TTLCache[str, LiveGame] = TTLCache(limits.idle_games, limits.idle_seconds)
        self.store = store
        self.cache = StreamCache(store, background, STREAM_KINDS["game"], LiveGame, recent)
        self.listeners = self.cache.listeners
        self.records = self.cache.records
        # Asked for a game that the store lacks. It may create the game, and then says so.
        self.provide: Callable[[str], Awaitable[bool]] | None = None
        self.listeners.append(_log_the_end)
        store.watchers.append(self._changed_elsewhere)
        metrics.GAMES_IN_MEMORY.set_function(self.cache.__len__)

    async def get(self, game_id: str) -> LiveGame:
        try:
            return await self.cache.get(game_id)
        except Refusal:
            if not (self.provide and await self.provide(game_id)):
                raise
        return await self.cache.get(game_id)

    async def if_sound(self, game_id: str) -> LiveGame | None:
        """For a list of games, which one damaged game must not break."""
        with suppress(Damaged):
            return await self.get(game_id)
        return None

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
        created = creation(scenario, "server", seed, game_id, tournament, ruleset)
        events, state, _ = open_game(created, chance_of(created))
        first = Stretch(seal_game(events, EMPTY_CHAIN, now_ms(), seed), events, state)
        game = self.cache.new(game_id, first)
        game.persons = tuple(persons)
        entries = [*entries, SEATINGS.entry(game_id, game.persons)]
        game = await create(self.cache, game, Commit(first, entries, notices=self._notices(game, first)))
        metrics.GAMES_CREATED.inc()
        log.info("game created", game=game_id, players=len(persons))
        return game

    async def state_at(self, game: LiveGame, seq: int) -> State:
        with watching_for_damage(self.store, game.stream):
            return fold(events_in(await self.store.read_events(game.stream, seq)))

    async def annotate(self, game: LiveGame, make: Callable[[], Annotation | None]) -> None:
        """`make` sees the game as it stands. It may refuse, or give None for nothing to add."""

        def decide() -> Decision | None:
            annotation = make()
            return None if annotation is None else noted(game.state, annotation)

        await self.append(game, decide)

    async def append(
        self,
        game: LiveGame,
        decide: Callable[[], Decision | None],
        once: Once | None = None,
        entries: Sequence[VaultEntry] = (),
    ) -> Sequence[Record]:
        """Commits what `decide` makes of the game, with `entries` for the vault."""

        async def plan() -> Commit | None:
            if (decision := decide()) is None:
                return None
            records = seal_game(decision.events, game.head, now_ms(), game.chance.seed)
            stretch = Stretch(records, decision.events, decision.state)
            return Commit(stretch, entries, (), self._notices(game, stretch))

        return await append(self.cache, game, plan, once)

    async def rename(self, person_id: str, name: str | None) -> None:
        """Sets or erases the name shown for a person."""
        await self.store.write(TYPED_NAMES.overwriting(person_id, name))
        await self.read_vault_again(person_id)

    async def read_vault_again(self, person_id: str) -> None:
        """After a change to the person's name, or to which member they are."""
        for game in self._games_of(person_id):
            await self.cache.show_vault_change(game)

    def _notices(self, game: LiveGame, stretch: Stretch) -> Sequence[str]:
        """With each round, since the process that it falls to lets go of a game that was long idle."""
        if not (self.store.shared and game.is_driven) or stretch.state.over:
            return ()
        listed = any(isinstance(event, LISTED_EVENTS) for event in stretch.events)
        return [DRIVEN_GAMES + game.id] if listed else ()

    def _changed_elsewhere(self, changed: str | None) -> None:
        if changed and (person_id := TYPED_NAMES.key_in(changed) or MEMBER_OF.key_in(changed)):
            for game in self._games_of(person_id):
                game.vault_behind = True
                self.cache.follow(game)

    def _games_of(self, person_id: str) -> list[LiveGame]:
        return [game for game in self.cache.held() if person_id in game.persons]


def _log_the_end(game: LiveGame, records: Sequence[Record]) -> None:
    # A typed result follows the end in the same commit.
    for record in records[-2:] if records is game.latest else ():
        if record.type == "game_ended":
            log.info("game ended", game=game.id, reason=msgspec.json.decode(record.data)["reason"])
