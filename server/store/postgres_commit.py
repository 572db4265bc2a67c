"""A batch of writes as one statement.

One statement is one round trip, and leaves no transaction open for a stalled process to block others with.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from server.store.base import DRIVEN_GAMES, Conflict, Write
from server.store.rows import listing_row, record_rows

STATEMENT = """
    WITH appended AS (
        INSERT INTO records (stream, seq, time, type, data, hash, idempotency_key) SELECT * FROM unnest(
            $1::text[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[], $7::text[])
    ), listed AS (
        INSERT INTO games SELECT * FROM unnest(
            $8::text[], $9::text[], $10::bigint[], $11::bigint[], $12::bool[], $13::bool[], $14::text[])
        ON CONFLICT (id) DO UPDATE SET (status, created_at, updated_at, private, driven, listing) = (
            excluded.status, excluded.created_at, excluded.updated_at,
            excluded.private, excluded.driven, excluded.listing)
    ), erased AS (
        DELETE FROM vault USING unnest($15::text[], $16::text[]) AS gone (kind, key)
        WHERE (vault.kind, vault.key) = (gone.kind, gone.key)
    ), claimed AS (
        INSERT INTO vault SELECT * FROM unnest($17::text[], $18::text[], $19::text[])
    ), entered AS (
        INSERT INTO vault SELECT * FROM unnest($20::text[], $21::text[], $22::text[])
        ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value
    )
    INSERT INTO changes (writer, subjects) VALUES ($23, $24)
"""


def parameters(writes: Sequence[Write], writer: str) -> list[Any]:
    """Rows go in sorted, so that two processes take their locks in the same order."""
    records = sorted(record_rows(writes), key=lambda row: row[:2])
    listings = {write.listing.id: listing_row(write.listing) for write in writes if write.listing}
    values, claimed = _vault_outcome(writes)
    entries = [(*key, values[key]) for key in sorted(values) if values[key] is not None]
    subjects = [
        *{write.stream for write in writes if write.records},
        *(DRIVEN_GAMES + write.listing.id for write in writes if write.listing and write.listing.driven),
        *(f"vault/{kind}/{key}" for kind, key in values),
        *(f"erased/{kind}/{key}" for write in writes for kind, key in write.erasures),
    ]
    return [
        *_columns(records, 7),
        *_columns(sorted(listings.values()), 7),
        *_columns(sorted(key for key, value in values.items() if value is None), 2),
        *_columns([entry for entry in entries if entry[:2] in claimed], 3),
        *_columns([entry for entry in entries if entry[:2] not in claimed], 3),
        writer,
        subjects,
    ]


def _vault_outcome(writes: Sequence[Write]) -> tuple[dict[tuple[str, str], str | None], set[tuple[str, str]]]:
    """Each key's last value, None if erased; and the keys that must be free. A statement sees no order."""
    values: dict[tuple[str, str], str | None] = {}
    claimed: set[tuple[str, str]] = set()
    for write in writes:
        if claimed.intersection(write.erasures):
            raise Conflict("a claim and its erasure need a commit each")
        values.update(dict.fromkeys(write.erasures))
        for kind, key, value in write.claims:
            if (kind, key) not in values:
                claimed.add((kind, key))
            elif values[kind, key] is not None:
                raise Conflict("the key is taken")
            values[kind, key] = value
        values.update({(kind, key): value for kind, key, value in write.entries})
    return values, claimed


def _columns(rows: Sequence[tuple[Any, ...]], width: int) -> Iterable[tuple[Any, ...]]:
    return zip(*rows, strict=True) if rows else [()] * width
