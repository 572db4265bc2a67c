"""A game's history, to look causes up in."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

import msgspec

from domain.events import GameCreated
from domain.evolve import Event
from domain.state import State
from projections.clock import Clock, clock_of, tick
from projections.secrets import Viewer, seen_data, sees_everything

EventT = TypeVar("EventT")


class Record(Protocol):
    @property
    def time(self) -> int: ...
    @property
    def type(self) -> str: ...
    @property
    def data(self) -> msgspec.Raw: ...


Moment = tuple[Record, Event, State]


class Story:
    """Events and states hold secrets. Whoever would tell one asks `seen` first."""

    def __init__(self, moments: Iterable[Moment], viewer: Viewer) -> None:
        self._moments = list(moments)
        created = self.event(1)
        assert isinstance(created, GameCreated)
        self.created = created
        self.last = len(self._moments)
        self.viewer: Viewer = "all" if sees_everything(self.after(self.last), viewer) else viewer

    def record(self, seq: int) -> Record:
        return self._moments[seq - 1][0]

    def event(self, seq: int) -> Event:
        return self._moments[seq - 1][1]

    def after(self, seq: int) -> State:
        return self._moments[seq - 1][2]

    def before(self, seq: int) -> State:
        return self.after(max(seq - 1, 1))

    def seen(self, seq: int) -> dict[str, Any]:
        """The fields of a record that the reader may know."""
        record = self.record(seq)
        return seen_data(record.type, msgspec.json.decode(record.data), self.viewer)

    @property
    def seed(self) -> str | None:
        """None while it is a secret, and for a game on cardboard."""
        return self.seen(1).get("seed")

    def between(self, kind: type[EventT], first: int, last: int) -> Iterator[tuple[int, EventT]]:
        for seq in range(first, min(last, self.last) + 1):
            if isinstance(event := self.event(seq), kind):
                yield seq, event

    def latest(
        self, kind: type[EventT], seq: int, test: Callable[[EventT], object] = lambda event: True
    ) -> tuple[int, EventT]:
        """The last such event up to `seq`. The rules guarantee that there is one."""
        for earlier in range(seq, 0, -1):
            if isinstance(event := self.event(earlier), kind) and test(event):
                return earlier, event
        raise LookupError(f"no {kind.__name__} up to seq {seq}")

    def end_of_line(self, seq: int) -> int:
        """The last record that belongs to the same line of the same round."""
        here = self.round_and_line(seq)
        while seq < self.last and self.round_and_line(seq + 1) == here:
            seq += 1
        return seq

    def round_and_line(self, seq: int) -> tuple[int, int]:
        return self.after(seq).round, self.after(seq).line

    def clock_before(self, seq: int) -> Clock | None:
        clock = clock_of(self.created, self.record(1).time)
        if clock:
            for record, event, _ in self._moments[1 : seq - 1]:
                clock = tick(clock, event, record.time)
        return clock
