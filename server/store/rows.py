"""Writes as rows, which are the same in both databases."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from projections.read_models.model import Table
from server.store.base import Rows, Write

_encode = msgspec.json.Encoder().encode


class TableChange(NamedTuple):
    """`rows` replace those with their keys. Of the streams in `cleared`, every other row goes."""

    table: Table[Any]
    rows: list[tuple[Any, ...]]
    cleared: list[str]


def record_rows(writes: Sequence[Write]) -> list[tuple[Any, ...]]:
    return [
        (write.stream, r.seq, r.time, r.type, str(r.data, "utf-8"), r.hash, None if index else write.key)
        for write in writes
        for index, r in enumerate(write.records)
    ]


def table_changes(replacements: Iterable[Rows]) -> list[TableChange]:
    """A stream's last rows count. All is sorted, so that two processes take their locks in one order."""
    latest = {(rows.table.name, rows.id): rows for rows in replacements}
    changes: dict[str, TableChange] = {}
    for _, (table, id, rows) in sorted(latest.items()):
        change = changes.setdefault(table.name, TableChange(table, [], []))
        fields = table.column_names[:-1]
        change.rows.extend((*(getattr(row, name) for name in fields), _encode(row).decode()) for row in rows)
        if len(table.key) > 1 or not rows:
            change.cleared.append(id)
    return list(changes.values())
