"""The two kinds of stream, games and tournaments, as far as they can be treated alike."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from domain import evolve as game
from domain.tournament import evolve as tournament
from projections.read_models.model import Entry, News, ReadModel, Source
from replays import game_records
from replays.archive import stream as tournament_records
from replays.record import Record


class Stretch(NamedTuple):
    """Records that follow each other, their events, and the state after them."""

    records: Sequence[Record]
    events: Sequence[Any]
    state: Any


class StreamKind(NamedTuple):
    """`fold` goes on from a state, or from None at the start. Each commit opens with one of `openers`."""

    name: Source
    fold: Callable[[Any, Sequence[Record]], Stretch]
    openers: tuple[str, ...]


def _fold_game(state: Any, records: Sequence[Record]) -> Stretch:
    events = list(map(game_records.event_of, records))
    return Stretch(records, events, reduce(game.evolve, events, state) if state else game.fold(events))


def _fold_tournament(state: Any, records: Sequence[Record]) -> Stretch:
    events: list[Any] = list(map(tournament_records.event_of, records))
    timed = [(event, record.time) for event, record in zip(events, records, strict=True)]
    if state is None:
        state, timed = tournament.begin(events[0]), timed[1:]
    return Stretch(records, events, tournament.fold_timed(state, timed))


STREAM_KINDS: dict[Source, StreamKind] = {
    "game": StreamKind("game", _fold_game, ("command_accepted", "annotation")),
    "tournament": StreamKind("tournament", _fold_tournament, ("tournament_command",)),
}


def rows_after(
    model: ReadModel[Any], rows: Sequence[Any], created: object, created_at: int, stretch: Stretch
) -> Sequence[Any]:
    """A stream's rows in the model once it has the stretch: the very same, if that does not concern it."""
    entries = [
        Entry(record.seq, record.time, event)
        for record, event in zip(stretch.records, stretch.events, strict=True)
        if isinstance(event, model.events)
    ]
    return tuple(model.fold(rows, News(created, created_at, entries, stretch.state))) if entries else rows


def rows_of(model: ReadModel[Any], records: Sequence[Record]) -> Sequence[Any]:
    """Those of a whole stream."""
    whole = STREAM_KINDS[model.source].fold(None, records)
    return rows_after(model, (), whole.events[0], records[0].time, whole)
