"""Stepping through a game's records, without running any rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.evolve import Event, evolve, fold
from domain.state import State
from replays.game_records import event_of
from replays.record import Record


class Moment(NamedTuple):
    """A record, its event, and the state after it."""

    record: Record
    event: Event
    state: State


def state_after(records: Iterable[Record]) -> State:
    return fold(map(event_of, records))


def moments(records: Iterable[Record]) -> Iterator[Moment]:
    state: State | None = None
    for record in records:
        event = event_of(record)
        state = evolve(state, event) if state else fold([event])
        yield Moment(record, event, state)
