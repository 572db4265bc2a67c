"""Whole databases between PostgreSQL and a SQLite file, row for row."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from server.store.base import CannotOpen, Unavailable
from server.store.postgres_link import Connection
from server.store.rows import COLUMNS
from server.store.sqlite import OWNER_ONLY
from server.store.sqlite_schema import migrations

ROWS_AT_A_TIME = 5_000

_ORDER = {"records": "stream, seq", "vault": "kind, key", "games": "id"}


async def copy_to_file(connection: Connection, path: Path) -> None:
    path.touch(OWNER_ONLY)
    with _sqlite(path, "rw") as file:
        migrations.apply(Database(file, execute_plugins=False))
        async with connection.transaction(isolation="repeatable_read", readonly=True):
            for table, columns in COLUMNS.items():
                insert = (
                    f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
                )
                async for rows in _pages(connection, table):
                    file.executemany(insert, rows)
        file.commit()


async def fill_from_file(connection: Connection, path: Path, location: str) -> dict[str, int]:
    """All of it or none. Every row is read back and compared before the commit. Gives each table's size."""
    with _sqlite(path, "ro") as file:
        async with connection.transaction():
            await connection.execute(f"LOCK TABLE {', '.join(COLUMNS)} IN EXCLUSIVE MODE")
            if await connection.fetchval("SELECT EXISTS (TABLE records) OR EXISTS (TABLE vault)"):
                raise CannotOpen(f"{location} has been used already; move to a new, empty database")
            for table, columns in COLUMNS.items():
                await connection.copy_records_to_table(table, records=_rows(file, table), columns=columns)
                await connection.execute(f"ANALYZE {table}")
            return {table: await _compare(connection, file, table) for table in COLUMNS}


async def _compare(connection: Connection, file: sqlite3.Connection, table: str) -> int:
    originals, count, same = file.execute(_select(table)), 0, True
    async for rows in _pages(connection, table):
        same = same and rows == originals.fetchmany(len(rows))
        count += len(rows)
    if not same or originals.fetchone():
        raise Unavailable(f"the copy of the table {table} differs from the original, so nothing was kept")
    return count


async def _pages(connection: Connection, table: str) -> AsyncIterator[list[tuple[Any, ...]]]:
    cursor = await connection.cursor(_select(table))
    while rows := await cursor.fetch(ROWS_AT_A_TIME):
        yield [tuple(row) for row in rows]


def _rows(file: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    rows = file.execute(_select(table))
    if table == "games":
        return ((*first, bool(private), bool(driven), listing) for *first, private, driven, listing in rows)
    return rows


def _select(table: str) -> str:
    return f"SELECT {', '.join(COLUMNS[table])} FROM {table} ORDER BY {_ORDER[table]}"


@contextmanager
def _sqlite(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as file:
            yield file
    except sqlite3.Error as error:
        raise Unavailable(f"{path}: {error}") from None
