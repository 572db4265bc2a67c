"""Makes the dated backups of a running SQLite server."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import structlog

from domain.refusal import Refusal
from domain.tournament.events import TournamentClosed
from replays.record import Record, record_type
from server.runtime.context import Runtime
from server.runtime.fair_queue import Priority, Ticket
from server.store.backup_folder import Backup, BackupFolder, Reason
from server.store.base import Corrupt, Unavailable
from server.store.sqlite import SqliteStore
from server.store.sqlite_files import NO_CONTENTS, contents_digest
from server.tournaments.live_tournament import LiveTournament

log = structlog.get_logger()

DAILY_CHECK_SECONDS = 600
_CLOSED = record_type(TournamentClosed)


class Backups:
    def __init__(self, store: SqliteStore, runtime: Runtime) -> None:
        self.store = store
        self.folder = BackupFolder(Path(store.location))
        self._runtime = runtime
        self._making = asyncio.Lock()
        # Whether the last try failed, which nobody would see of an automatic one.
        self.failing = False

    async def kept(self) -> list[Backup]:
        """With the one that is being made."""
        async with self._making:
            return self.folder.kept()

    def none_made(self) -> asyncio.Lock:
        """While it is held."""
        return self._making

    async def make(self, reason: Reason) -> Backup:
        async with self._making:
            return await self._write(reason)

    def tournament_changed(self, live: LiveTournament, records: Sequence[Record]) -> None:
        async def back_up() -> None:
            with suppress(Refusal):
                await self.make("event-closed")

        if records is live.latest and any(record.type == _CLOSED for record in records):
            self._runtime.background.start(back_up())

    async def keep_daily(self) -> None:
        while True:
            with suppress(Refusal):
                await self.make_daily_if_due()
            await asyncio.sleep(DAILY_CHECK_SECONDS)

    async def make_daily_if_due(self) -> None:
        async with self._making:
            if await self._runtime.workers.in_thread(Ticket(Priority.OFFICIAL), self._is_daily_due):
                await self._write("daily")

    async def finish(self) -> None:
        """Before the app's background work is cancelled. A restore makes a backup of its own."""
        if self._runtime.lifecycle.stop.is_set():
            with suppress(Refusal):
                await self.make_daily_if_due()
        else:
            await self.kept()

    def _is_daily_due(self) -> bool:
        # It would replace the sound copy that the organiser is told to restore.
        if self.store.damaged and any(each.reason == "daily" for each in self.folder.kept()):
            return False
        kept = self.folder.kept()
        try:
            last = contents_digest(self.folder.path / kept[0].name) if kept else NO_CONTENTS
            return contents_digest(Path(self.store.location)) != last
        except sqlite3.Error:
            return True

    async def _write(self, reason: Reason) -> Backup:
        file = self.folder.new_file(reason)
        try:
            with self.folder.adding(file) as partial:
                await self._copy(partial, reason)
        except (OSError, Unavailable) as error:
            self.failing = True
            log.error("a backup failed", reason=reason, cause=str(error))
            raise Refusal("backup_failed", f"the backup could not be written: {error}") from None
        self.failing = False
        return self.folder.find(file.name)

    async def _copy(self, file: Path, reason: Reason) -> None:
        try:
            await self.store.backup(file)
        except Corrupt:
            # Corrupt copies must not push out sound ones, but this is when a restore is needed most.
            if reason != "before-restore":
                raise
            await self.store.copy_pages(file)
