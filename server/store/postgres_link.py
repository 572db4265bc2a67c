"""Connections to PostgreSQL, and what their failures mean."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import asyncpg

from server.store.base import CannotOpen, Conflict, Unavailable
from server.store.postgres_url import for_the_driver

if TYPE_CHECKING:
    Connection = asyncpg.Connection[asyncpg.Record]
    Pool = asyncpg.Pool[asyncpg.Record]
else:
    Connection, Pool = asyncpg.Connection, asyncpg.Pool

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10

# Set once connected, since PgBouncer refuses them as start-up parameters.
_SETTINGS = {
    # Whatever the database's own default is, a commit waits for the disk.
    "synchronous_commit": "on",
    "default_transaction_isolation": "read committed",
    # A plan made while a table was empty would otherwise scan it whole once it is full.
    "enable_seqscan": "off",
    "jit": "off",
}


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except CannotOpen:
        raise
    except asyncpg.UniqueViolationError as error:
        raise Conflict(error.message) from None
    except asyncpg.PostgresError as error:
        # The whole text of an error may quote a row.
        raise Unavailable(error.message or type(error).__name__) from None
    except TimeoutError:
        raise Unavailable("PostgreSQL did not answer in time") from None
    except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
        # These name addresses, and the message may reach a player.
        raise Unavailable("no connection to PostgreSQL") from error


async def connect(url: str, answer_seconds: float | None = ANSWER_SECONDS) -> Connection:
    connection: Connection = await asyncpg.connect(**_arguments(url), command_timeout=answer_seconds)
    try:
        await _configure(connection)
    except BaseException:
        connection.terminate()
        raise
    return connection


async def new_pool(url: str, size: int) -> Pool:
    """It connects on demand, and so again after the database restarts."""
    pool: Pool = await asyncpg.create_pool(
        **_arguments(url),
        min_size=0,
        max_size=size,
        init=_configure,
        reset=_leave_as_it_is,
        command_timeout=ANSWER_SECONDS,
    )
    return pool


def _arguments(url: str) -> dict[str, Any]:
    return {"timeout": CONNECT_SECONDS} | for_the_driver(url)


async def _configure(connection: Connection) -> None:
    await connection.execute(";".join(f"SET {name} = '{value}'" for name, value in _SETTINGS.items()))


async def fetch(pool: Pool, query: str, *parameters: object) -> list[Any]:
    async with pool.acquire(timeout=ANSWER_SECONDS) as connection:
        return await connection.fetch(query, *parameters)


async def _leave_as_it_is(connection: object) -> None:
    """No query changes its session, so the pool need not spend a round trip to reset it."""
