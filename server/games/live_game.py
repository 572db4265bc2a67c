from typing import get_args

from msgspec.structs import replace

from domain.annotations import RematchOffered
from domain.decide import chance_of
from domain.events import GameCreated
from domain.rulings import DisputeNote, Notes
from domain.state import State
from projections.clock import clock_of, tick
from projections.secrets import Viewer
from projections.view import View, view_of
from replays.streams import Stretch
from server.identity.members import MEMBER_OF
from server.identity.people import TYPED_NAMES, Person
from server.runtime.background import now_ms
from server.store.base import Store
from server.store.live_stream import LiveStream
from server.store.vault import VaultKind

# For each game, the id of the person in each seat; null for a bot.
SEATINGS = VaultKind("seating", tuple[str | None, ...])
_NOTES = set(get_args(DisputeNote))


class LiveGame(LiveStream[GameCreated, State]):
    def __init__(self, id: str, stream: str, first: Stretch) -> None:
        super().__init__(id, stream, first)
        self.chance = chance_of(self.created)
        self.clock = clock_of(self.created, self.created_at)
        self.notes: Notes = ()
        self.rematch: RematchOffered | None = None
        self.persons: tuple[str | None, ...] = ()
        self.typed_names: dict[str, str] = {}
        # The persons of a tournament's game who are members, by their members' ids.
        self.members: dict[str, str] = {}

    def advance(self, stretch: Stretch) -> None:
        if self.clock:
            for record, event in zip(stretch.records, stretch.events, strict=True):
                self.clock = tick(self.clock, event, record.time)
        if not _NOTES.isdisjoint(map(type, stretch.events)):
            numbered = enumerate(stretch.events, stretch.records[0].seq)
            self.notes = (*self.notes, *((seq, event) for seq, event in numbered if type(event) in _NOTES))
        if stretch.state.rematch and not self.rematch:
            self.rematch = next(event for event in stretch.events if type(event) is RematchOffered)
        super().advance(stretch)

    async def read_vault(self, store: Store) -> bool:
        self.persons = self.persons or await SEATINGS.get(store, self.id) or ()
        before = self.typed_names
        persons = list(filter(None, self.persons))
        self.typed_names = await TYPED_NAMES.get_many(store, persons)
        members = await MEMBER_OF.get_many(store, persons) if self.created.tournament else {}
        self.members = {member: person for person, member in members.items()}
        return self.typed_names != before

    @property
    def is_driven(self) -> bool:
        """It has a clock or a bot."""
        return self.clock is not None or None in self.persons

    @property
    def event(self) -> str | None:
        """Its tournament's id."""
        return self.created.tournament.id if self.created.tournament else None

    def seat_of(self, person: Person) -> int | None:
        seated = self.members.get(person.id, person.id)
        if seated in self.persons and person.game in (None, self.id):
            return self.persons.index(seated) + 1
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
        if None in self.persons:
            view = replace(view, bots=tuple(seat for seat, who in enumerate(self.persons, 1) if not who))
        if self.rematch and past is None:
            view = replace(view, rematch=self.rematch)
        return view

    def record_viewer(self, viewer: Viewer) -> Viewer:
        """H2: once the game is over, everyone gets the records whole."""
        return "all" if self.state.over else viewer
