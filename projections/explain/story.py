"""A game's history, to look causes up in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import msgspec

from domain.events import CommandAccepted, GameCreated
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

    def __init__(
        self, moments: Iterable[Moment], viewer: Viewer, names: Sequence[str] = (), lone_line: bool = False
    ) -> None:
        """A `lone_line` has no game behind it, so it has no number, and no program to have come from."""
        self.lone_line = lone_line
        self._moments = list(moments)
        created = self.event(1)
        assert isinstance(created, GameCreated)
        self.created = created
        self.last = len(self._moments)
        self.names = names or [player.name for player in created.scenario.players]
        self._when = list(_rounds_and_lines(state for _, _, state in self._moments))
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
        return self._when[seq - 1]

    def seqs_of(self, round_: int, line: int | None = None) -> list[int]:
        """The records of one line, or of a whole round."""
        return [seq for seq, (r, n) in enumerate(self._when, start=1) if r == round_ and line in (None, n)]

    def lines(self) -> list[tuple[int, int]]:
        """Each round and line, in order. Line 0 is the writing of the programs."""
        return list(dict.fromkeys(self._when))

    def missed_deadline(self, seq: int) -> int | None:
        """The deadline, if it had passed when command `seq` was recorded."""
        clock = self.clock_before(seq)
        return clock.deadline if clock and clock.started and self.record(seq).time >= clock.deadline else None

    def clock_before(self, seq: int) -> Clock | None:
        clock = clock_of(self.created, self.record(1).time)
        if clock:
            for record, event, _ in self._moments[1 : seq - 1]:
                clock = tick(clock, event, record.time)
        given = self.event(seq)
        return clock.of_seat(given.seat) if clock and isinstance(given, CommandAccepted) else clock


def _rounds_and_lines(states: Iterable[State]) -> Iterator[tuple[int, int]]:
    """What follows a round's last line, up to the next round, counts with that line."""
    when = 0, 0
    for state in states:
        when = max(when, (state.round, state.line))
        yield when
