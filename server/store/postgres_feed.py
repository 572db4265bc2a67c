"""What other processes have committed, with nothing missed and no waiting for a slow one.

Transactions get their numbers in one order and commit in another, so "everything after N" skips rows.
Here the cursor is a snapshot, which also lists the transactions that were still open. The next read takes
exactly what that snapshot could not see. NOTIFY only wakes the reader, who also polls.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import structlog

from server.runtime.background import end_tasks
from server.store.base import Unavailable
from server.store.postgres_link import Connection, connect, store_errors

log = structlog.get_logger()

CHANNEL = "parobots"
POLL_SECONDS = 0.5
RECONNECT_SECONDS = 0.2
KEPT_SECONDS = 300
PRUNE_SECONDS = 30

# The upper bound leaves out the rows of a dump that was restored to a younger server.
_READ = """
    SELECT pg_current_snapshot()::text, extract(epoch FROM now())::float8, ARRAY(
        SELECT DISTINCT unnest(subjects) FROM changes
        WHERE writer != $2 AND (
            xid >= pg_snapshot_xmax($1::text::pg_snapshot) AND xid < pg_snapshot_xmax(pg_current_snapshot())
            OR xid = ANY(ARRAY(SELECT pg_snapshot_xip($1::text::pg_snapshot)))))
"""


class Cursor(NamedTuple):
    snapshot: str
    read_at: float


async def read_changes(
    connection: Connection, cursor: Cursor | None, except_by: str = ""
) -> tuple[list[str] | None, Cursor]:
    """What changed since the cursor. None is "anything may have": there was no cursor, or it is too old."""
    [(snapshot, now, subjects)] = await connection.fetch(_READ, cursor and cursor.snapshot, except_by)
    complete = cursor is not None and now - cursor.read_at < KEPT_SECONDS / 2
    return subjects if complete else None, Cursor(snapshot, now)


class Follower:
    """Reads the feed on a connection of its own, and wakes the other processes after this one's commits."""

    def __init__(self, url: str, tell: Callable[[str | None], None]) -> None:
        # The feed leaves out what was written under this name.
        self.writer = secrets.token_hex(8)
        self._url = url
        self._tell = tell
        self._connection: Connection | None = None
        self._backend = 0
        self._cursor: Cursor | None = None
        self._wake = asyncio.Event()
        self._waiting: list[asyncio.Future[bool]] = []
        self._unread = self._unannounced = False
        self._poll_at = self._prune_at = 0.0

    async def start(self) -> None:
        await self._read()
        self._task = asyncio.create_task(self._follow())

    async def close(self) -> None:
        await end_tasks([self._task])
        with suppress(Unavailable):
            await self._announce()
        self._disconnect()

    @property
    def backend(self) -> int:
        """PostgreSQL's process for the connection. It ends when this process does."""
        if self._connection is None:
            raise Unavailable("no connection to PostgreSQL")
        return self._backend

    def committed(self) -> None:
        # NOTIFY locks out every other notifying commit, so it is sent after ours and not inside it.
        self._unannounced = True
        self._wake.set()

    def commit_in_doubt(self) -> None:
        """It may yet go through, and under a new name this process will hear of that like any other."""
        self.writer = secrets.token_hex(8)

    async def refresh(self) -> None:
        """All who ask during one read share the next."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(done)
        self._read_soon()
        if not await done:
            raise Unavailable("no connection to PostgreSQL")

    async def _follow(self) -> None:
        while True:
            poll = asyncio.get_running_loop().call_later(POLL_SECONDS, self._read_soon)
            await self._wake.wait()
            poll.cancel()
            self._wake.clear()
            waiting, self._waiting = self._waiting, []
            worked = await self._take_turn()
            for done in waiting:
                if not done.done():
                    done.set_result(worked)
            if not worked:
                await asyncio.sleep(RECONNECT_SECONDS)
                self._read_soon()

    async def _take_turn(self) -> bool:
        try:
            await self._announce()
            # A process that writes without a pause never waits long enough for the timer.
            if self._unread or time.monotonic() >= self._poll_at:
                await self._read()
            await self._prune()
        except Exception as error:
            # Every request waits for this task, so it outlives any failure.
            if not isinstance(error, Unavailable):
                log.exception("reading the feed failed")
            elif self._cursor:
                log.warning("lost the database", cause=str(error))
            self._disconnect()
            return False
        return True

    async def _announce(self) -> None:
        if self._unannounced and self._connection:
            self._unannounced = False
            with store_errors():
                await self._connection.execute("SELECT pg_notify($1, $2)", CHANNEL, self.writer)

    async def _read(self) -> None:
        self._unread, self._poll_at = False, time.monotonic() + POLL_SECONDS
        with store_errors():
            connection = self._connection or await self._connect()
            subjects, self._cursor = await read_changes(connection, self._cursor, self.writer)
        for subject in [None] if subjects is None else subjects:
            self._tell(subject)

    async def _prune(self) -> None:
        if self._connection and time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + PRUNE_SECONDS
            with store_errors():
                await self._connection.execute(
                    "DELETE FROM changes WHERE made_at < now() - make_interval(secs => $1)", KEPT_SECONDS
                )

    async def _connect(self) -> Connection:
        self._connection = await connect(self._url)
        # The number that comes with the connection is a made-up one behind PgBouncer.
        self._backend = await self._connection.fetchval("SELECT pg_backend_pid()")
        self._connection.add_termination_listener(lambda _: self._read_soon())
        await self._connection.add_listener(CHANNEL, self._notified)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.terminate()
        # After a crash or a failover, the numbers in a snapshot may be given out again.
        self._connection = self._cursor = None

    def _notified(self, connection: object, backend: int, channel: str, writer: object) -> None:
        if writer != self.writer:
            self._read_soon()

    def _read_soon(self) -> None:
        self._unread = True
        self._wake.set()
