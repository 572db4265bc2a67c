"""Whole databases between PostgreSQL and a SQLite file, row for row.

A position means nothing in the other database, so the read models that follow one are built again there.
"""

import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from projections.read_models import READ_MODELS
from projections.read_models.model import ReadModel
from server.store import sqlite_schema
from server.store.base import CannotOpen, Progress, Unavailable
from server.store.postgres_link import Connection
from server.store.postgres_read_models import progress_in
from server.store.sqlite_files import OWNER_ONLY
from server.store.table_schema import column_types, creation

ROWS_AT_A_TIME = 5_000


class _Copied(NamedTuple):
    """A table. SQLite keeps its `truths` as numbers."""

    name: str
    key: tuple[str, ...]
    columns: tuple[str, ...]
    truths: tuple[str, ...] = ()

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name} ORDER BY {', '.join(self.key)}"


_LOG_AND_VAULT = (
    _Copied(
        "records", ("stream", "seq"), ("stream", "seq", "time", "type", "data", "hash", "idempotency_key")
    ),
    _Copied("vault", ("kind", "key"), ("kind", "key", "value")),
)


async def copy_to_file(connection: Connection, path: Path) -> None:
    path.touch(OWNER_ONLY)
    with _sqlite(path, "rw") as file:
        sqlite_schema.migrations.apply(Database(file, execute_plugins=False))
        file.execute("DELETE FROM read_models")
        async with connection.transaction(isolation="repeatable_read", readonly=True):
            models = _whole_models(await progress_in(connection))
            for model in models:
                for statement in creation(model, sqlite_schema.SQL_TYPES):
                    file.execute(statement)
                file.execute("INSERT INTO read_models VALUES (?, ?, 0, 0, NULL)", (model.name, model.version))
            for table in _tables(models):
                places = ", ".join("?" * len(table.columns))
                insert = f"INSERT INTO {table.name} ({', '.join(table.columns)}) VALUES ({places})"
                async for rows in _pages(connection, table):
                    file.executemany(insert, rows)
        file.execute(sqlite_schema.DROP_THE_VAULTS_QUEUE)
        file.commit()


async def fill_from_file(connection: Connection, path: Path, location: str) -> dict[str, int]:
    """All of it or none. Every row is read back and compared before the commit. Gives each table's size.

    Both databases have been opened to write, so they have the same read models.
    """
    with _sqlite(path, "ro") as file:
        async with connection.transaction():
            tables = _tables(_whole_models(await progress_in(connection)))
            await connection.execute(
                f"LOCK TABLE {', '.join(each.name for each in tables)} IN EXCLUSIVE MODE"
            )
            if await connection.fetchval("SELECT EXISTS (TABLE records) OR EXISTS (TABLE vault)"):
                raise CannotOpen(f"{location} has been used already; move to a new, empty database")
            for table in tables:
                await connection.copy_records_to_table(
                    table.name, records=_rows(file, table), columns=table.columns
                )
                await connection.execute(f"ANALYZE {table.name}")
            return {table.name: await _compare(connection, file, table) for table in tables}


def _whole_models(progress: Mapping[str, Progress]) -> list[ReadModel[Any]]:
    built = {(each.name, each.version) for each in progress.values() if each.building is None}
    return [
        model for model in READ_MODELS.values() if model.in_commit and (model.name, model.version) in built
    ]


def _tables(models: list[ReadModel[Any]]) -> list[_Copied]:
    tables = list(_LOG_AND_VAULT)
    for table in (table for model in models for table in model.tables):
        truths = tuple(name for name, kind in column_types(table).items() if kind is bool)
        tables.append(_Copied(table.name, table.key, table.column_names, truths))
    return tables


async def _compare(connection: Connection, file: sqlite3.Connection, table: _Copied) -> int:
    originals, count, same = file.execute(table.select), 0, True
    async for rows in _pages(connection, table):
        same = same and rows == originals.fetchmany(len(rows))
        count += len(rows)
    if not same or originals.fetchone():
        raise Unavailable(
            f"the copy of the table {table.name} differs from the original, so nothing was kept"
        )
    return count


async def _pages(connection: Connection, table: _Copied) -> AsyncIterator[list[tuple[Any, ...]]]:
    cursor = await connection.cursor(table.select)
    while rows := await cursor.fetch(ROWS_AT_A_TIME):
        yield [tuple(row) for row in rows]


def _rows(file: sqlite3.Connection, table: _Copied) -> Iterator[tuple[Any, ...]]:
    for row in file.execute(table.select):
        named = zip(table.columns, row, strict=True)
        yield tuple(
            bool(value) if name in table.truths and value is not None else value for name, value in named
        )


@contextmanager
def _sqlite(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as file:
            yield file
    except sqlite3.Error as error:
        raise Unavailable(f"{path}: {error}") from None
