import asyncio
from collections.abc import Sequence

from msgspec.structs import replace

from domain.decide import chance_of
from domain.events import GameCreated
from domain.evolve import Event, evolve, initial_state
from domain.state import State
from projections.clock import clock_of, tick
from projections.secrets import Viewer
from projections.view import View, view_of
from replays.game_records import event_of
from replays.record import Record, head_of
from server.identity.people import Person
from server.runtime.background import now_ms
from server.store.base import GAME_STREAMS
from server.store.vault import VaultKind

# For each game, the id of the person in each seat; null for a bot.
SEATINGS = VaultKind("seating", tuple[str | None, ...])


class LiveGame:
    """What is known of a game as of its last committed record. Only `Games` and `Holding` change it."""

    def __init__(self, first: Record, persons: Sequence[str | None]) -> None:
        created = event_of(first)
        assert isinstance(created, GameCreated)
        self.id = str(created.game)
        self.stream = GAME_STREAMS + self.id
        self.created = created
        self.created_at = first.time
        self.chance = chance_of(created)
        self.state = initial_state(created)
        self.head = head_of(first)
        self.clock = clock_of(created, first.time)
        self.persons = tuple(persons)
        self.typed_names: dict[str, str] = {}
        self.keys: dict[str, int] = {}
        # The last commit made here, which is all that most readers lack.
        self.latest: Sequence[Record] = ()
        self.lock = asyncio.Lock()
        # The store may hold records that this copy has not seen.
        self.behind = False
        self.names_behind = False
        self.doubts = 0

    def advance(self, records: Sequence[Record], events: Sequence[Event], state: State | None = None) -> None:
        """`state` is the one after the events, where the caller has it already."""
        if state is None:
            state = self.state
            for event in events:
                state = evolve(state, event)
        if self.clock:
            for record, event in zip(records, events, strict=True):
                self.clock = tick(self.clock, event, record.time)
        self.state, self.head = state, head_of(records[-1])

    def seat_of(self, person: Person) -> int | None:
        if person.id in self.persons and person.game in (None, self.id):
            return self.persons.index(person.id) + 1
        return None

    def absent_seats(self) -> list[int]:
        """Those that the clock still waits for."""
        return [p.seat for p in self.state.standing() if self.clock and p.seat not in self.clock.arrived]

    def shown_names(self) -> list[str]:
        pairs = zip(self.persons, self.state.players, strict=True)
        return [self.typed_names.get(person or "", player.name) for person, player in pairs]

    def view(self, viewer: Viewer, past: State | None = None) -> View:
        """The present view, or that of a `past` state, with typed names in the nicknames' places."""
        view = view_of(past or self.state, viewer)
        if self.typed_names:
            named = zip(view.players, self.shown_names(), strict=True)
            view = replace(view, players=[replace(player, name=name) for player, name in named])
        if self.clock and past is None and not self.state.over:
            view = replace(view, clock=self.clock.view(now_ms()))
        return view

    def record_viewer(self, viewer: Viewer) -> Viewer:
        """H2: once the game is over, everyone gets the records whole."""
        return "all" if self.state.over else viewer
