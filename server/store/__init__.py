"""Storage: one interface, with SQLite or PostgreSQL behind it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

import platformdirs

from server.store.base import CannotOpen, Store
from server.store.postgres_url import is_url
from server.store.read_models import ReadModels
from server.store.sqlite import SqliteStore

# "create" makes the database if there is none. Only "read" works beside a running SQLite server.
Access = Literal["create", "write", "read"]


def default_location() -> str:
    return str(platformdirs.user_data_path("parobots", appauthor=False) / "parobots.db")


def file_beside(location: str | None, suffix: str) -> Path:
    """Names a file after the database. PostgreSQL's lie in the data folder."""
    if location and is_url(location):
        return Path(default_location()).with_name(f"postgresql{suffix}")
    return Path(f"{Path(location or default_location()).expanduser().resolve()}{suffix}")


@asynccontextmanager
async def open_store(location: str | None, access: Access = "create") -> AsyncIterator[Store]:
    """`location` is a file's name or a postgresql:// URL."""
    store = await _open(location or default_location(), create=access == "create", read_only=access == "read")
    try:
        if access != "read":
            await ReadModels(store).prepare()
        yield store
    finally:
        await store.close()


async def _open(location: str, create: bool, read_only: bool) -> Store:
    if not is_url(location):
        return SqliteStore(Path(location).expanduser().resolve(), create, read_only)
    try:
        from server.store.postgres import PostgresStore
    except ModuleNotFoundError as error:
        if error.name != "asyncpg":
            raise
        raise CannotOpen(
            'PostgreSQL needs the `postgres` extra: in the Parobots folder, run pip install ".[postgres]"'
        ) from None
    return await PostgresStore.open(location, create, read_only)
