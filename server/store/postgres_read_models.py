"""The read models' tables in PostgreSQL."""

from collections.abc import Iterable, Sequence
from typing import Any

from projections.read_models.model import ReadModel
from server.store.base import FIRST_PROGRESS, Conflict, Progress, Rows
from server.store.postgres_link import ANSWER_SECONDS, Connection
from server.store.rows import TableChange, table_changes
from server.store.table_schema import column_types, creation

_TYPES = {str: "text", int: "bigint", float: "float8", bool: "boolean"}
# Texts sort by their bytes, as in SQLite.
SQL_TYPES = _TYPES | {str: 'text COLLATE "C"'}

_NEXT_STEP = """
    INSERT INTO read_models VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (name) DO UPDATE SET (version, step, position, building) = ($2, $3, $4, $5)
        WHERE read_models.step + 1 = $3
    RETURNING true
"""


def as_clauses(changes: Iterable[TableChange], parameters: list[Any]) -> list[str]:
    """Parts of a WITH that make the changes. Their values are added to `parameters`."""

    def array(values: Sequence[Any], kind: type) -> str:
        parameters.append(values)
        return f"${len(parameters)}::{_TYPES[kind]}[]"

    clauses = []
    for table, rows, cleared in changes:
        types, key = column_types(table).values(), ", ".join(table.key)
        arrays = [array([row[index] for row in rows], kind) for index, kind in enumerate(types)]
        updates = ", ".join(f"{name} = excluded.{name}" for name in (*table.columns, table.whole))
        clauses.append(
            f"put_{table.name} AS (INSERT INTO {table.name} SELECT * FROM unnest({', '.join(arrays)}) "
            f"ON CONFLICT ({key}) DO UPDATE SET {updates})"
        )
        if cleared:
            kept = f"SELECT * FROM unnest({', '.join(arrays[: len(table.key)])})"
            where = f"{table.key[0]} = ANY({array(cleared, str)}) AND ({key}) NOT IN ({kept})"
            clauses.append(f"clear_{table.name} AS (DELETE FROM {table.name} WHERE {where})")
    return clauses


async def progress_in(connection: Connection) -> dict[str, Progress]:
    migrated = await connection.fetchval("SELECT to_regclass('read_models') IS NOT NULL")
    rows: Sequence[Any] = await connection.fetch("TABLE read_models") if migrated else [FIRST_PROGRESS]
    return {row[0]: Progress(*row) for row in rows}


async def save_progress(
    connection: Connection, progress: Progress, rows: Sequence[Rows], emptied: ReadModel[Any] | None
) -> None:
    async with connection.transaction():
        # A process that stalls here would hold back every read model.
        await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{ANSWER_SECONDS}s'")
        if not await connection.fetchval(_NEXT_STEP, *progress):
            raise Conflict(f"the read model {progress.name} has moved on")
        if emptied:
            await connection.execute(";".join(creation(emptied, SQL_TYPES)))
        parameters: list[Any] = []
        if clauses := as_clauses(table_changes(rows), parameters):
            await connection.execute(f"WITH {', '.join(clauses)} SELECT", *parameters)
