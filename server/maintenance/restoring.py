"""Puts a backup in the database's place.

The file is copied, checked and migrated apart from the database, while the server goes on. Then the app is
closed, and one transaction replaces the database's pages. So a kill leaves either the old data or the new.
"""

import asyncio
import shutil
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import Literal
from weakref import WeakKeyDictionary

import structlog

from domain.refusal import Refusal
from projections.read_models import READ_MODELS
from server.identity.people import People
from server.identity.signing import load_signer
from server.maintenance.backups import Backups
from server.maintenance.officials import carry_officials_over
from server.runtime.context import Runtime
from server.runtime.fair_queue import Priority, Ticket
from server.store import open_store
from server.store.base import CannotOpen, Conflict, NewerDatabase, Store, Unavailable
from server.store.sqlite_files import connect
from server.store.sqlite_schema import check_is_ours, lacks_its_schema

log = structlog.get_logger()

Outcome = Literal["done", "failed"]

SQLITE_HEADER = b"SQLite format 3\0"

# By the store, which outlives the app that began the restore.
_outcomes: WeakKeyDictionary[Store, Outcome] = WeakKeyDictionary()


class Restoring:
    def __init__(self, backups: Backups, runtime: Runtime, people: People) -> None:
        self._people = people
        self._backups = backups
        self._runtime = runtime
        self._store = backups.store
        self._file = backups.folder.path / ".restoring" / "restored.db"
        self._busy = False
        # Each carries something from the present data into the file that is about to replace it.
        self.carriers: list[Callable[[Store, Path], Awaitable[None]]] = []
        self._clear()

    @property
    def last_outcome(self) -> Outcome | None:
        return _outcomes.get(self._store)

    async def begin(self, name: str, write: Callable[[Path], Awaitable[object]]) -> None:
        """`write` fills the file that is to be restored. `name` is what the organiser knows it by."""
        if self._busy:
            raise Refusal("restoring", "another restore is under way")
        self._busy = True
        try:
            await self._stage(name, write)
            self._runtime.lifecycle.restart(self._finish)
        except BaseException:
            self._clear()
            self._busy = False
            raise

    async def _stage(self, name: str, write: Callable[[Path], Awaitable[object]]) -> None:
        try:
            self._backups.folder.make()
            self._file.parent.mkdir(exist_ok=True)
            await write(self._file)
        except OSError as error:
            raise Refusal("backup_failed", f"{name} could not be copied: {error}") from None
        await self._runtime.workers.in_thread(Ticket(Priority.OFFICIAL), _make_ready, self._file, name)

    async def _finish(self) -> None:
        try:
            async with open_store(str(self._file), "write") as restored:
                await carry_officials_over(self._store, self._people, restored)
            for carry in self.carriers:
                await carry(self._store, self._file)
            await self._backups.make("before-restore")
            await self._store.replace_with(self._file)
        except (Refusal, OSError, Unavailable) as error:
            log.error("a restore failed, and the data is as it was", cause=str(error))
            _outcomes[self._store] = "failed"
        else:
            log.info("a backup was restored")
            _outcomes[self._store] = "done"
        finally:
            self._clear()

    def _clear(self) -> None:
        shutil.rmtree(self._file.parent, ignore_errors=True)


def _make_ready(file: Path, name: str) -> None:
    """Refuses a file that could not be served, and brings an older one up to date."""
    foreign = Refusal("foreign_file", f"{name} is not a Parobots database")
    damaged = Refusal("damaged_file", f"{name} is damaged, or was not copied whole")
    with file.open("rb") as content:
        if content.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise foreign
    try:
        with closing(connect(file, "rw")) as db:
            try:
                check_is_ours(db, name, may_be_empty=False)
            except NewerDatabase as newer:
                raise Refusal("newer_file", str(newer)) from None
            except CannotOpen:
                raise foreign from None
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)] or lacks_its_schema(db):
                raise damaged
        asyncio.run(_migrate(file))
    except (sqlite3.Error, CannotOpen, Conflict, Unavailable, ValueError, TypeError):
        raise damaged from None


async def _migrate(file: Path) -> None:
    """Also reads what a server needs in order to start."""
    async with open_store(str(file), "write") as store:
        await load_signer(store)
        for model in READ_MODELS.values():
            for table in model.tables:
                await store.select(table, "LIMIT 1")
