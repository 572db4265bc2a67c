"""One link of a hash chain. Games and tournaments are both streams of these."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from domain.record_types import record_type as record_type
from replays import strict_json
from replays.errors import CheckFailed

EventT = TypeVar("EventT")

_encode = msgspec.json.Encoder().encode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


class Record(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """`data` is always held in its RFC 8785 form, so it is hashed, stored and sent as it is."""

    seq: int
    time: int
    type: str
    data: Raw
    hash: str


class Head(NamedTuple):
    """The end of a chain."""

    seq: int
    hash: str


EMPTY_CHAIN = Head(0, "00" * 32)


def head_of(record: Record) -> Head:
    return Head(record.seq, record.hash)


def canonical(value: object) -> bytes:
    """RFC 8785, for our own structs."""
    data = _encode_sorted(value)
    return data if data.isascii() else strict_json.canonical(msgspec.to_builtins(value))


def link_hash(previous: str, seq: int, time: int, type_: str, data: bytes | Raw) -> str:
    parts = bytes.fromhex(previous), data, seq, time, _encode(type_)
    return sha256(b'%b{"data":%b,"seq":%d,"time":%d,"type":%b}' % parts).hexdigest()


def seal(events: Iterable[object], head: Head, time: int) -> list[Record]:
    """The events as the records that follow `head`."""
    seq, previous = head
    records = []
    for event in events:
        seq, type_, data = seq + 1, record_type(event.__class__), canonical(event)
        previous = link_hash(previous, seq, time, type_, data)
        records.append(Record(seq, time, type_, Raw(data), previous))
    return records


def check_link(record: Record, seq: int, previous: str) -> None:
    """That the record is number `seq`, and follows the hash `previous`."""
    if record.seq != seq:
        raise CheckFailed(seq, f"record {seq} is missing: the one in its place has the number {record.seq}")
    if record.hash != link_hash(previous, seq, record.time, record.type, record.data):
        raise CheckFailed(seq, "the hash does not match, so the record was changed")


class EventDecoder(Generic[EventT]):
    """Reads records back into the event classes that they were sealed from."""

    def __init__(self, kinds: Iterable[type[EventT]]) -> None:
        self._decoders = {record_type(kind): msgspec.json.Decoder(kind).decode for kind in kinds}

    def __call__(self, record: Record) -> EventT:
        decode = self._decoders.get(record.type)
        if decode is None:
            raise CheckFailed(record.seq, f"no record has the type {record.type[:64]!r}")
        try:
            return decode(record.data)
        except msgspec.ValidationError as error:
            raise CheckFailed(record.seq, f"not a well-formed {record.type}: {str(error)[:200]}") from None
