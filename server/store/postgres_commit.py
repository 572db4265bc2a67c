"""A batch of writes as one statement.

One statement is one round trip, and leaves no transaction open for a stalled process to block others with.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from server.store.base import Conflict, Write
from server.store.postgres_read_models import as_clauses
from server.store.rows import record_rows, table_changes

_LOG_AND_VAULT = """
    appended AS (
        INSERT INTO records (stream, seq, time, type, data, hash, idempotency_key) SELECT * FROM unnest(
            $1::text[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[], $7::text[])
    ), erased AS (
        DELETE FROM vault USING unnest($8::text[], $9::text[]) AS gone (kind, key)
        WHERE (vault.kind, vault.key) = (gone.kind, gone.key)
    ), claimed AS (
        INSERT INTO vault SELECT * FROM unnest($10::text[], $11::text[], $12::text[])
    ), entered AS (
        INSERT INTO vault SELECT * FROM unnest($13::text[], $14::text[], $15::text[])
        ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value
    )
"""
_FEED = "INSERT INTO changes (writer, subjects) VALUES ($16, $17)"


def statement(writes: Sequence[Write], writer: str) -> list[Any]:
    """The SQL, and then its parameters."""
    parameters = _parameters(writes, writer)
    tables = as_clauses(table_changes(rows for write in writes for rows in write.rows), parameters)
    return [f"WITH {', '.join([_LOG_AND_VAULT, *tables])} {_FEED}", *parameters]


def _parameters(writes: Sequence[Write], writer: str) -> list[Any]:
    """Rows go in sorted, so that two processes take their locks in the same order."""
    records = sorted(record_rows(writes), key=lambda row: row[:2])
    values, claimed = _vault_outcome(writes)
    entries = [(*key, values[key]) for key in sorted(values) if values[key] is not None]
    subjects = [
        *{write.stream for write in writes if write.records},
        *(notice for write in writes for notice in write.notices),
        *(f"vault/{kind}/{key}" for kind, key in values),
        *(f"erased/{kind}/{key}" for write in writes for kind, key in write.erasures),
    ]
    return [
        *_columns(records, 7),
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
