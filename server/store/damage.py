"""Finds a stream that is no longer what was written, and sets it aside so that all the others go on."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from replays.errors import CheckFailed
from replays.record import EMPTY_CHAIN, Record, check_link
from server.store.base import Corrupt, Damaged, Store

log = structlog.get_logger()


def set_aside(store: Store, stream: str, cause: str) -> Damaged:
    """Until the process ends. `cause` must quote no record, since those hold secrets."""
    if stream not in store.damaged:
        store.damaged[stream] = cause
        log.error("a damaged stream is set aside", stream=stream, cause=cause)
    return Damaged(stream)


@contextmanager
def watching_for_damage(store: Store, stream: str) -> Iterator[None]:
    """Around reading or decoding anything of the stream's."""
    if stream in store.damaged:
        raise Damaged(stream)
    try:
        yield
    except CheckFailed as failure:
        raise set_aside(store, stream, f"record {failure.seq} is changed or missing") from None
    except (ValueError, Corrupt):
        raise set_aside(store, stream, "its records cannot be read") from None


async def sound_records(store: Store, stream: str, after: int = 0) -> list[Record]:
    with watching_for_damage(store, stream):
        # The record before them is read for its hash.
        records = await store.read(stream, max(0, after - 1))
        if not after:
            return chained(records, *EMPTY_CHAIN)
        return chained(records[1:], after, records[0].hash) if records else []


def chained(records: list[Record], seq: int, previous: str) -> list[Record]:
    """The same, if they follow the record with that `seq` and hash."""
    for number, record in enumerate(records, seq + 1):
        check_link(record, number, previous)
        previous = record.hash
    return records
