"""The store in PostgreSQL, which any number of processes may share."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import asyncpg
import structlog
from msgspec import Raw

from projections.listing import Listing
from replays.record import Record
from server.store import postgres_commit, postgres_schema, postgres_transfer
from server.store.base import (
    LEASE_SECONDS,
    STREAMS_PER_PAGE,
    CannotOpen,
    GameFilter,
    Roll,
    SharedStore,
    Unavailable,
    Write,
    prefix_end,
)
from server.store.batching import Batcher
from server.store.postgres_feed import Follower
from server.store.postgres_link import Connection, Pool, connect, fetch, new_pool, store_errors
from server.store.postgres_url import NO_CERTIFICATE, UNREADABLE, without_secrets
from server.store.rows import decode_listing, listing_row

log = structlog.get_logger()

READERS = 4
CLOSE_SECONDS = 1

# A killed process loses its connection at once; a stalled or unreachable one, its lease.
_ALIVE = f"""
    seen_at > now() - interval '{LEASE_SECONDS} seconds' AND backend IN (SELECT pid FROM pg_stat_activity)
"""
_CHECK_IN = f"""
    WITH alive AS (
        SELECT * FROM processes WHERE {_ALIVE}
    ), forgotten AS (
        DELETE FROM processes WHERE seen_at < now() - interval '1 hour' AND id != $1
    )
    INSERT INTO processes VALUES ($1, $2, now(), coalesce((SELECT max(serving_since) FROM alive), $3))
    ON CONFLICT (id) DO UPDATE SET (backend, seen_at, serving_since) = ($2, now(), excluded.serving_since)
    RETURNING ARRAY(SELECT id FROM alive), serving_since
"""


class PostgresStore(SharedStore):
    def __init__(self, url: str, readers: Pool, writer: Pool) -> None:
        super().__init__(without_secrets(url))
        self._url = url
        self._readers = readers
        self._writer = writer
        self._batcher = Batcher(self._commit)
        self._follower = Follower(url, self._tell_watchers)

    @classmethod
    async def open(cls, url: str, create: bool, read_only: bool) -> "PostgresStore":
        location = without_secrets(url)
        try:
            async with _session(url) as connection:
                await postgres_schema.prepare(connection, location, create, migrate=not read_only)
                if await connection.fetchval("SHOW fsync") == "off":
                    log.warning("PostgreSQL runs with fsync off, so a power cut can lose acknowledged moves")
            store = cls(url, await new_pool(url, READERS), await new_pool(url, 1))
            await store._follower.start()
        except Unavailable as error:
            raise CannotOpen(_why_not(location, error)) from None
        except (ValueError, OverflowError):
            raise CannotOpen(UNREADABLE) from None
        return store

    async def write(self, write: Write) -> None:
        keys = [key for _, key, *_ in (*write.claims, *write.entries, *write.erasures)]
        if not all(map(_can_be_stored, (write.stream, write.key or "", *keys))):
            # Refused here, since it would fail the whole batch.
            raise ValueError("a name in the store holds no NUL and no lone surrogate")
        await self._batcher.write(write)

    async def read(self, stream: str, after: int = 0) -> list[Record]:
        return (await self.read_with_keys(stream, after))[0]

    async def read_with_keys(self, stream: str, after: int = 0) -> tuple[list[Record], dict[str, int]]:
        rows = await self._query(
            """SELECT seq, time, type, data, hash, idempotency_key FROM records
               WHERE stream = $1 AND seq > $2 ORDER BY seq""",
            stream,
            after,
        )
        records = [
            Record(seq, time, kind, Raw(data.encode()), link) for seq, time, kind, data, link, _ in rows
        ]
        return records, {row[5]: row[0] for row in rows if row[5] is not None}

    async def keys(self, stream: str, after: int = 0) -> dict[str, int]:
        return (await self.read_with_keys(stream, after))[1]

    async def streams_page(self, prefix: str, after: str) -> list[str]:
        rows = await self._query(
            """SELECT stream FROM records WHERE stream >= $1 AND stream < $2 AND stream != $3 AND seq = 1
               ORDER BY stream LIMIT $4""",
            *(max(prefix, after), prefix_end(prefix), after, STREAMS_PER_PAGE),
        )
        return [stream for (stream,) in rows]

    async def vault_get(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        # One look-up a key. For `key = ANY(...)` the planner may choose to read the whole kind.
        rows = await self._query(
            "SELECT k, (SELECT value FROM vault WHERE kind = $1 AND key = k) FROM unnest($2::text[]) AS k",
            kind,
            list(filter(_can_be_stored, keys)),
        )
        return {key: value for key, value in rows if value is not None}

    async def vault_list(self, kind: str, prefix: str = "") -> dict[str, str]:
        query = "SELECT key, value FROM vault WHERE kind = $1 AND key >= $2 AND key < $3 ORDER BY key"
        return dict(await self._query(query, kind, prefix, prefix_end(prefix)))

    async def games(self, wanted: GameFilter) -> list[Listing]:
        conditions = {
            "status = $4": wanted.status,
            "NOT private": not wanted.with_private,
            "driven": wanted.only_driven,
            "(created_at, id) < ($2, $3)": True,
        }
        where = " AND ".join(condition for condition, applies in conditions.items() if applies)
        rows = await self._query(
            f"SELECT listing FROM games WHERE {where} ORDER BY created_at DESC, id DESC LIMIT $1",
            wanted.limit,
            *(wanted.before or (2**63 - 1, "")),
            *([wanted.status] if wanted.status else []),
        )
        return [decode_listing(listing) for (listing,) in rows]

    async def count_open_games(self, updated_since: int) -> int:
        query = "SELECT count(*) FROM games WHERE status = 'playing' AND updated_at >= $1"
        [(count,)] = await self._query(query, updated_since)
        return int(count)

    async def replace_listings(self, listings: Sequence[Listing]) -> None:
        async with _session(self._url) as connection, connection.transaction():
            # A game that moved on while the log was being read would be listed as it was before.
            if await connection.fetchval(f"SELECT true FROM processes WHERE {_ALIVE}"):
                raise CannotOpen(f"{self.location} is in use by a Parobots server; stop them all first")
            await connection.execute("DROP TABLE IF EXISTS games;" + postgres_schema.DERIVED_TABLES)
            await connection.copy_records_to_table("games", records=map(listing_row, listings))

    async def backup(self, path: Path) -> None:
        async with _session(self._url) as connection:
            await postgres_transfer.copy_to_file(connection, path)

    async def restore(self, path: Path) -> dict[str, int]:
        async with _session(self._url) as connection:
            return await postgres_transfer.fill_from_file(connection, path, self.location)

    async def refresh(self) -> None:
        await self._follower.refresh()

    async def check_in(self, process: str, now: int) -> Roll:
        with store_errors():
            [(others, since)] = await fetch(self._writer, _CHECK_IN, process, self._follower.backend, now)
        return Roll(frozenset([process, *others]), since)

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._batcher.flush()
        await self._follower.close()
        self._readers.terminate()
        self._writer.terminate()

    async def _query(self, query: str, *parameters: object) -> list[Any]:
        if not all(_can_be_stored(value) for value in parameters if isinstance(value, str)):
            return []
        # No column holds a larger number, so it finds what the largest finds.
        fitting = [min(value, 2**63 - 1) if isinstance(value, int) else value for value in parameters]
        with store_errors():
            return await fetch(self._readers, query, *fitting)

    async def _commit(self, writes: Sequence[Write]) -> None:
        parameters = postgres_commit.parameters(writes, self._follower.writer)
        try:
            with store_errors():
                while not await self._try_to_commit(parameters):
                    log.warning("a commit met another in a deadlock, and goes again")
        except Unavailable:
            self._follower.commit_in_doubt()
            raise
        self._follower.committed()

    async def _try_to_commit(self, parameters: list[Any]) -> bool:
        try:
            await fetch(self._writer, postgres_commit.STATEMENT, *parameters)
        except asyncpg.DeadlockDetectedError:
            return False
        return True

    def _tell_watchers(self, changed: str | None) -> None:
        for watcher in self.watchers:
            try:
                watcher(changed)
            except Exception:
                log.exception("a watcher failed")


@asynccontextmanager
async def _session(url: str) -> AsyncIterator[Connection]:
    """For work that takes as long as the database is large."""
    with store_errors():
        connection = await connect(url, answer_seconds=None)
        try:
            yield connection
        finally:
            connection.terminate()


def _why_not(location: str, error: Unavailable) -> str:
    cause = error.__cause__
    if isinstance(cause, ValueError):
        return NO_CERTIFICATE if "certificate" in str(cause) else UNREADABLE
    if isinstance(cause, OSError):
        reason = os.strerror(cause.errno) if cause.errno and cause.errno > 0 else cause.strerror or str(cause)
        return f"cannot reach the database {location}: {reason}"
    return f"cannot open the database {location}: {error}"


def _can_be_stored(name: str) -> bool:
    return "\0" not in name and (name.isascii() or not any("\ud800" <= letter <= "\udfff" for letter in name))
