"""A game's events as records, and back."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from domain.annotations import Annotation, KnownAnnotation, UnknownAnnotation
from domain.chance import digest
from domain.evolve import Event
from domain.record_types import EVENT_TYPES as EVENT_TYPES
from projections.secrets import TYPES_WITH_SECRETS, Viewer, holds_secret, seen_data
from replays.record import EventDecoder, Head, Record, record_type, seal

_SALT = b'"salt":'

_decode = EventDecoder(EVENT_TYPES)
_decode_annotation = msgspec.json.Decoder(KnownAnnotation).decode
_PAIRS = [
    msgspec.defstruct(name, [("data", kind)], tag=name, array_like=True, gc=False)
    for name, kind in {"annotation": Raw, **{record_type(kind): kind for kind in EVENT_TYPES}}.items()
]
_decode_pairs: Callable[[bytes], list[Any]] = msgspec.json.Decoder(reduce(or_, _PAIRS)).decode_lines


def salted(event: Event, seq: int, seed: str | None) -> Event:
    if seed is None or not holds_secret(event):
        return event
    return replace(event, salt=digest(f"{seed}/salt/{seq}")[:32])


def seal_game(events: Iterable[Event], head: Head, time: int, seed: str | None) -> list[Record]:
    return seal([salted(event, seq, seed) for seq, event in enumerate(events, head.seq + 1)], head, time)


def event_of(record: Record) -> Event:
    return _annotation_in(record.data) if record.type == "annotation" else _decode(record)


def notes_in(records: Iterable[Record]) -> list[tuple[int, int, Annotation]]:
    """The annotations, each after its `seq` and time."""
    return [(each.seq, each.time, _annotation_in(each.data)) for each in records if each.type == "annotation"]


def events_in(lines: bytes) -> list[Event]:
    """Our own JSON lines of `[type, data]`, decoded in one pass."""
    return [_annotation_in(p.data) if type(p.data) is Raw else p.data for p in _decode_pairs(lines)]


def _annotation_in(data: Raw) -> Annotation:
    try:
        annotation: Annotation = _decode_annotation(data)
    except msgspec.ValidationError:
        return UnknownAnnotation()
    return annotation


def seen_records(records: Iterable[Record], viewer: Viewer) -> list[Record]:
    """A running game's records for one viewer. Once it is over, everyone is the viewer "all" (H2).

    For a game with a seed, in which just the salted records hold secrets.
    """
    if viewer == "all":
        return list(records)
    return [
        _redacted(record, viewer)
        if record.type in TYPES_WITH_SECRETS and _SALT in bytes(record.data)
        else record
        for record in records
    ]


def _redacted(record: Record, viewer: Viewer) -> Record:
    data = seen_data(record.type, msgspec.json.decode(record.data), viewer)
    return replace(record, data=Raw(msgspec.json.encode(data)))
