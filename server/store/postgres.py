"""The store in PostgreSQL, which any number of processes may share."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, cast

import asyncpg
import structlog
from msgspec import Raw

from projections.read_models.model import ReadModel
from replays.record import Record
from server.store import postgres_commit, postgres_read_models, postgres_schema, postgres_transfer
from server.store.base import (
    STREAMS_PER_PAGE,
    CannotOpen,
    Progress,
    Roll,
    Rows,
    SharedStore,
    Unavailable,
    Write,
    prefix_end,
)
from server.store.batching import Batcher
from server.store.postgres_feed import Follower
from server.store.postgres_link import (
    ANSWER_SECONDS,
    Connection,
    Pool,
    connect,
    fetch,
    new_pool,
    store_errors,
)
from server.store.postgres_url import NO_CERTIFICATE, UNREADABLE, without_secrets

log = structlog.get_logger()

READERS = 4
CLOSE_SECONDS = 1

_CHECK_IN = f"""
    WITH alive AS (
        SELECT * FROM processes WHERE {postgres_schema.ALIVE}
    ), forgotten AS (
        DELETE FROM processes WHERE seen_at < now() - interval '1 hour' AND id != $1
    )
    INSERT INTO processes VALUES ($1, $2, now(), coalesce((SELECT max(serving_since) FROM alive), $3))
    ON CONFLICT (id) DO UPDATE SET (backend, seen_at, serving_since) = ($2, now(), excluded.serving_since)
    RETURNING ARRAY(SELECT id FROM alive), serving_since
"""

_BETWEEN = "records WHERE xid >= ?::text::xid8 AND xid < ?::text::xid8"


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

    async def vault_keys(self, kind: str, values: Sequence[str], item: int | None = None) -> list[str]:
        # One look-up a value, as above.
        held = "value" if item is None else f"(value::json ->> {item})"
        keys = f"ARRAY(SELECT key FROM vault WHERE kind = '{kind}' AND {held} = wanted)"
        rows = await self._query(f"SELECT unnest({keys}) FROM unnest($1::text[]) AS wanted", list(values))
        return [key for (key,) in rows]

    async def query(self, sql: str, *parameters: object) -> list[Any]:
        first, *rest = sql.split("?")
        numbered = first + "".join(f"${number}{part}" for number, part in enumerate(rest, start=1))
        return [tuple(row) for row in await self._query(numbered, *parameters)]

    async def log_end(self) -> int:
        # Transactions commit out of order, so the log is whole only below the oldest that is still open.
        [(oldest,)] = await self._query("SELECT pg_snapshot_xmin(pg_current_snapshot())::text::bigint")
        return int(oldest)

    async def streams_written(self, start: int, end: int, types: Sequence[str]) -> list[str]:
        query = f"SELECT DISTINCT stream FROM {_BETWEEN} AND type = ANY(?)"
        return [stream for (stream,) in await self.query(query, str(start), str(end), types)]

    async def was_written(self, start: int, end: int) -> bool:
        return bool(await self.query(f"SELECT 1 FROM {_BETWEEN} ORDER BY xid LIMIT 1", str(start), str(end)))

    async def progress(self) -> dict[str, Progress]:
        async with self._connection() as connection:
            return await postgres_read_models.progress_in(connection)

    async def save_progress(
        self, progress: Progress, rows: Sequence[Rows] = (), emptied: ReadModel[Any] | None = None
    ) -> None:
        async with self._connection() as connection:
            await postgres_read_models.save_progress(connection, progress, rows, emptied)

    async def forget_progress(self, name: str) -> None:
        await self._query("DELETE FROM read_models WHERE name = $1", name)

    async def is_served(self) -> bool:
        return bool(await self._query(f"SELECT true FROM processes WHERE {postgres_schema.ALIVE}"))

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

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        with store_errors():
            async with self._readers.acquire(timeout=ANSWER_SECONDS) as connection:
                yield cast(Connection, connection)

    async def _commit(self, writes: Sequence[Write]) -> None:
        statement = postgres_commit.statement(writes, self._follower.writer)
        try:
            with store_errors():
                while not await self._try_to_commit(statement):
                    log.warning("a commit met another in a deadlock, and goes again")
        except Unavailable:
            self._follower.commit_in_doubt()
            raise
        self._follower.committed()

    async def _try_to_commit(self, statement: list[Any]) -> bool:
        try:
            await fetch(self._writer, *statement)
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
