"""Storage: one interface, with a database behind it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

import platformdirs

from server.store.base import Store
from server.store.sqlite import SqliteStore

# "create" makes the database if there is none. Only "read" works beside a running SQLite server.
Access = Literal["create", "write", "read"]


def default_location() -> str:
    return str(platformdirs.user_data_path("parobots", appauthor=False) / "parobots.db")


@asynccontextmanager
async def open_store(location: str | None, access: Access = "create") -> AsyncIterator[Store]:
    path = Path(location or default_location()).expanduser().resolve()
    store = SqliteStore(path, create=access == "create", read_only=access == "read")
    try:
        yield store
    finally:
        await store.close()
