"""A game's events as records, and back."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from domain.annotations import Annotation, KnownAnnotation, UnknownAnnotation
from domain.chance import digest
from domain.events import CommandAccepted, Consequence, GameCreated
from domain.evolve import Event
from projections.secrets import TYPES_WITH_SECRETS, Viewer, holds_secret, seen_data
from replays.record import EventDecoder, Head, Record, seal

EVENT_TYPES: tuple[type[Event], ...] = (GameCreated, CommandAccepted, *Consequence.__subclasses__())

_SALT = b'"salt":'

_decode = EventDecoder(EVENT_TYPES)
_decode_annotation = msgspec.json.Decoder(KnownAnnotation).decode
_DECODERS = {**_decode.by_type, "annotation": _decode_annotation}


def salted(event: Event, seq: int, seed: str | None) -> Event:
    if seed is None or not holds_secret(event):
        return event
    return replace(event, salt=digest(f"{seed}/salt/{seq}")[:32])


def seal_game(events: Iterable[Event], head: Head, time: int, seed: str | None) -> list[Record]:
    return seal([salted(event, seq, seed) for seq, event in enumerate(events, head.seq + 1)], head, time)


def event_of(record: Record) -> Event:
    if record.type != "annotation":
        return _decode(record)
    try:
        annotation: Annotation = _decode_annotation(record.data)
    except msgspec.ValidationError:
        return UnknownAnnotation()
    return annotation


def events_of(records: Sequence[Record]) -> list[Event]:
    try:
        return [_DECODERS[record.type](record.data) for record in records]
    except (KeyError, msgspec.ValidationError):
        return [event_of(record) for record in records]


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
