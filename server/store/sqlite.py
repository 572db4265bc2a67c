"""The store in one SQLite file.

One connection on one thread makes every write and checkpoint, since older SQLite can corrupt a WAL that two
share. Rows go in and out as one JSON text a statement: Python gives up its lock at every row, and a busy
event loop would be slow to hand it back.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import filelock
import msgspec
from sqlite_utils import Database

from domain.limits import LOCKED_SECONDS, MAX_INTEGER
from projections.read_models.model import ReadModel
from replays.record import Record
from server.store.backup_folder import BackupFolder
from server.store.base import (
    STREAMS_PER_PAGE,
    CannotOpen,
    Conflict,
    Corrupt,
    InUse,
    Progress,
    Rows,
    Store,
    Unavailable,
    Write,
    prefix_end,
)
from server.store.batching import Batcher
from server.store.rows import record_rows, table_changes
from server.store.sqlite_files import OWNER_ONLY, connect, copy_into, rewrite_vault
from server.store.sqlite_schema import SQL_TYPES, check_is_ours, migrations, progress_in
from server.store.table_schema import creation

READ_CACHE_KIB = 16 * 1024
SCRUB_WAIT_MS = 50
SCRUB_RETRY_SECONDS = 2

T = TypeVar("T")

_decode_records = msgspec.json.Decoder(Record).decode_lines

_BETWEEN = "records NOT INDEXED WHERE position >= ? AND position < ?"


class SqliteStore(Store):
    def __init__(self, path: Path, create: bool, read_only: bool) -> None:
        super().__init__(str(path))
        if not create and not path.exists():
            raise CannotOpen(f"there is no database at {path}")
        if path.drive.startswith("\\\\"):
            raise CannotOpen(f"{path} is on a network share, where SQLite is not safe; use a local disk")
        self._scrub_due = False
        self._next_scrub = 0.0
        self._batcher = Batcher(lambda writes: self._run(self._write_thread, self._commit, writes))
        with ExitStack() as resources:
            try:
                if not read_only:
                    self._writer = _open_writer(path, create, resources)
                self._reader = resources.enter_context(closing(connect(path, "ro")))
                self._reader.execute(f"PRAGMA cache_size = -{READ_CACHE_KIB}")
                check_is_ours(self._reader, self.location, may_be_empty=False)
            except sqlite3.Error as error:
                raise CannotOpen(f"cannot open the database {path}: {error}") from None
            self._write_thread = resources.enter_context(ThreadPoolExecutor(1, "sqlite-write"))
            self._read_thread = resources.enter_context(ThreadPoolExecutor(1, "sqlite-read"))
            self._resources = resources.pop_all()

    async def write(self, write: Write) -> None:
        await self._batcher.write(write)

    async def read(self, stream: str, after: int = 0) -> list[Record]:
        [(lines,)] = await self._query(
            """SELECT CAST(group_concat(printf('{"seq":%d,"time":%d,"type":"%s","data":%s,"hash":"%s"}',
                                               seq, time, type, data, hash), char(10)) AS BLOB)
               FROM records WHERE stream = ? AND seq > ?""",
            [stream, after],
        )
        return sorted(_decode_records(lines or b""), key=attrgetter("seq"))

    async def read_events(self, stream: str, last: int = MAX_INTEGER) -> bytes:
        [(lines,)] = await self._query(
            """SELECT CAST(group_concat(printf('["%s",%s]', type, data), char(10)) AS BLOB)
               FROM (SELECT type, data FROM records WHERE stream = ? AND seq <= ? ORDER BY seq)""",
            [stream, last],
        )
        return lines or b""

    async def keys(self, stream: str, after: int = 0) -> dict[str, int]:
        where = "stream = ? AND seq > ? AND idempotency_key IS NOT NULL"
        return await self._mapping("idempotency_key, seq", "records", where, [stream, after])

    async def streams_page(self, prefix: str, after: str) -> list[str]:
        rows = await self._query(
            "SELECT stream FROM records WHERE stream >= ? AND stream < ? AND stream != ? AND seq = 1 "
            "ORDER BY stream LIMIT ?",
            [max(prefix, after), prefix_end(prefix), after, STREAMS_PER_PAGE],
        )
        return [stream for (stream,) in rows]

    async def vault_get(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        where = "kind = ? AND key IN (SELECT value FROM json_each(?))"
        return await self._mapping("key, value", "vault", where, [kind, _json(keys)])

    async def vault_list(self, kind: str, prefix: str = "") -> dict[str, str]:
        where = "kind = ? AND key >= ? AND key < ?"
        return await self._mapping("key, value", "vault", where, [kind, prefix, prefix_end(prefix)])

    async def vault_keys(self, kind: str, values: Sequence[str], item: int | None = None) -> list[str]:
        held = "value" if item is None else f"json_extract(value, '$[{item}]')"
        where = f"kind = '{kind}' AND {held} IN (SELECT value FROM json_each(?))"
        [(keys,)] = await self.query(f"SELECT json_group_array(key) FROM vault WHERE {where}", _json(values))
        return msgspec.json.decode(keys, type=list[str])

    async def query(self, sql: str, *parameters: object) -> list[Any]:
        return await self._query(sql, list(parameters))

    async def log_end(self) -> int:
        [(last,)] = await self.query("SELECT coalesce(max(position), 0) FROM records")
        return int(last) + 1

    async def streams_written(self, start: int, end: int, types: Sequence[str]) -> list[str]:
        query = f"SELECT DISTINCT stream FROM {_BETWEEN} AND type IN ({', '.join('?' * len(types))})"
        return [stream for (stream,) in await self.query(query, start, end, *types)]

    async def was_written(self, start: int, end: int) -> bool:
        return bool(await self.query(f"SELECT 1 FROM {_BETWEEN} LIMIT 1", start, end))

    async def progress(self) -> dict[str, Progress]:
        return await self._run(self._read_thread, progress_in, self._reader)

    async def save_progress(
        self, progress: Progress, rows: Sequence[Rows] = (), emptied: ReadModel[Any] | None = None
    ) -> None:
        def save() -> None:
            with self._transaction():
                stored = progress_in(self._writer).get(progress.name)
                if stored and stored.step + 1 != progress.step:
                    raise Conflict(f"the read model {progress.name} has moved on")
                for statement in creation(emptied, SQL_TYPES) if emptied else ():
                    self._writer.execute(statement)
                self._put_rows(rows)
                self._insert("INSERT OR REPLACE INTO read_models", [progress])

        await self._run(self._write_thread, save)

    async def forget_progress(self, name: str) -> None:
        await self._run(
            self._write_thread, self._writer.table("read_models").delete_where, "name = ?", [name]
        )

    async def backup(self, path: Path) -> None:
        # On a connection and a thread of its own, so that no read waits for it.
        with closing(connect(Path(self.location), "ro")) as db, ThreadPoolExecutor(1) as thread:
            try:
                await self._run(thread, copy_into, db, path)
            finally:
                db.conn.interrupt()

    async def scrub(self) -> bool:
        def rewrite() -> None:
            with self._transaction():
                rewrite_vault(self._writer)
            self._scrub_due = True
            self._empty_wal()

        await self._run(self._write_thread, rewrite)
        deadline = time.monotonic() + LOCKED_SECONDS
        # Between the tries, commands are written.
        while self._scrub_due and time.monotonic() < deadline:
            await asyncio.sleep(SCRUB_WAIT_MS / 1000)
            await self._run(self._write_thread, self._empty_wal)
        return not self._scrub_due

    async def copy_pages(self, path: Path) -> None:
        """As they are, for a file that is too corrupt for `backup`."""

        def copy() -> None:
            with closing(connect(path, "rw")) as target:
                self._reader.conn.backup(target.conn, progress=_give_up_if_locked)

        path.unlink(missing_ok=True)
        path.touch(OWNER_ONLY)
        await self._run(self._read_thread, copy)

    async def replace_with(self, path: Path) -> None:
        """Takes the whole of another database in one transaction. Nobody may be using this one."""

        def replace() -> None:
            with closing(connect(path, "ro")) as source:
                source.conn.backup(self._writer.conn, progress=_give_up_if_locked)
            self._empty_wal()

        await self._batcher.flush()
        await self._run(self._write_thread, replace)

    async def close(self) -> None:
        await self._batcher.flush()
        self._resources.close()

    async def _mapping(self, pair: str, table: str, where: str, parameters: list[Any]) -> dict[str, Any]:
        [(found,)] = await self._query(
            f"SELECT CAST(json_group_object({pair}) AS BLOB) FROM {table} WHERE {where}", parameters
        )
        return msgspec.json.decode(found, type=dict)

    async def _query(self, sql: str, parameters: list[Any]) -> list[Any]:
        return await self._run(self._read_thread, lambda: self._reader.execute(sql, parameters).fetchall())

    async def _run(self, thread: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)
        except sqlite3.IntegrityError as error:
            raise Conflict(str(error)) from None
        except sqlite3.DatabaseError as error:
            corrupt = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT
            raise (Corrupt if corrupt else Unavailable)(str(error)) from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._writer.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._writer.execute("COMMIT")
        finally:
            self._writer.rollback()

    def _commit(self, writes: Sequence[Write]) -> None:
        with self._transaction():
            self._put_records(writes)
            self._put_rows([rows for write in writes for rows in write.rows])
            for write in writes:
                self._change_vault(write)
        self._scrub_due |= any(write.erasures for write in writes)
        if self._scrub_due and time.monotonic() >= self._next_scrub:
            self._empty_wal()

    def _empty_wal(self) -> None:
        """An erased name lingers there. A long read, such as a backup, puts this off."""
        self._writer.execute(f"PRAGMA busy_timeout = {SCRUB_WAIT_MS}")
        with suppress(sqlite3.Error):
            [(busy, _, _)] = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            self._scrub_due = bool(busy)
        self._writer.execute(f"PRAGMA busy_timeout = {LOCKED_SECONDS * 1000}")
        if self._scrub_due:
            self._next_scrub = time.monotonic() + SCRUB_RETRY_SECONDS

    def _put_records(self, writes: Sequence[Write]) -> None:
        rows = record_rows(writes)
        self._insert("INSERT INTO records (stream, seq, time, type, data, hash, idempotency_key)", rows)

    def _put_rows(self, replacements: Sequence[Rows]) -> None:
        for table, rows, cleared in table_changes(replacements):
            if cleared:
                where = f"{table.key[0]} IN (SELECT value FROM json_each(?))"
                self._writer.execute(f"DELETE FROM {table.name} WHERE {where}", [_json(cleared)])
            self._insert(f"INSERT OR REPLACE INTO {table.name}", rows)

    def _change_vault(self, write: Write) -> None:
        if write.erasures:
            self._writer.conn.executemany("DELETE FROM vault WHERE kind = ? AND key = ?", write.erasures)
        self._insert("INSERT INTO vault", write.claims)
        self._insert("INSERT OR REPLACE INTO vault", write.entries)

    def _insert(self, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            columns = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(rows[0])))
            self._writer.execute(f"{statement} SELECT {columns} FROM json_each(?)", [_json(rows)])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _open_writer(path: Path, create: bool, resources: ExitStack) -> Database:
    if path.is_dir():
        raise CannotOpen(f"{path} is a folder; give the name of a database file")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        resources.enter_context(filelock.FileLock(f"{path}.lock", timeout=0, thread_local=False))
    except filelock.Timeout:
        raise InUse(f"{path} is in use by another Parobots server; stop that one first") from None
    if not path.exists():
        path.touch(OWNER_ONLY)
    db = resources.enter_context(closing(connect(path, "rw")))
    check_is_ours(db, str(path), may_be_empty=create)
    db.enable_wal()
    db.execute("PRAGMA temp_store = MEMORY")
    for pragma in ("synchronous = FULL", "fullfsync = ON", "checkpoint_fullfsync = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    if migrations.applied(db) and migrations.pending(db):
        _back_up_before_migrating(db, path)
    migrations.apply(db)
    return db


def _back_up_before_migrating(db: Database, path: Path) -> None:
    folder = BackupFolder(path)
    try:
        with folder.adding(folder.new_file("before-upgrade")) as partial:
            copy_into(db, partial)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"{path} is not upgraded, since no backup could be made first: {error}") from None


def _give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    """Left alone, Python tries again for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")
