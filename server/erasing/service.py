"""Erases a child in one commit, and keeps a confirmation that holds no name."""

import sqlite3
from contextlib import nullcontext, suppress
from functools import partial

import structlog
from aiohttp import web
from msgspec.structs import replace

from domain.refusal import Refusal
from server.club.members import Members
from server.erasing import schemas
from server.erasing.erasure import STORED_ERASURES, Erasure
from server.erasing.finding import Finder, Found, events_of
from server.erasing.in_backups import held_in, replace_without
from server.erasing.search import Key
from server.games.service import Games
from server.identity.members import MEMBERS
from server.identity.people import TYPED_NAMES, new_id
from server.maintenance.backups import Backups
from server.runtime.background import now_ms
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.backup_folder import Backup
from server.store.base import Unavailable, Write
from server.store.revisions import Revision
from server.store.stream_cache import STREAM_ID
from server.tournaments.service import Tournaments

log = structlog.get_logger()


class Erasures:
    def __init__(
        self,
        games: Games,
        tournaments: Tournaments,
        members: Members,
        backups: Backups | None,
        workers: Workers,
    ) -> None:
        self._store = games.store
        self._games = games
        self._tournaments = tournaments
        self._members = members
        self._backups = backups
        self._workers = workers
        # A backup that was made between the search and the commit would hold the name unlisted.
        self._alone = backups.none_made if backups else nullcontext
        self.finder = Finder(games.store, tournaments, workers)

    async def erase(self, wanted: schemas.Wanted) -> Erasure:
        async with self._alone():
            erasure = await self._members.revise(partial(self._erase, wanted))
            log.info("a child was erased", erasure=erasure.id)
            return await self._scrub(erasure)

    async def _erase(self, wanted: schemas.Wanted, revision: Revision) -> Erasure:
        """A member who is entered in an event after the search is searched for again."""
        found = await self.finder.find(wanted)
        if backups := await self._search_backups(found, wanted):
            # For what was typed meanwhile.
            found = await self.finder.find(wanted)
        texts, keys = found.search.counts(wanted.keep), found.search.to_erase(found.vault, wanted.keep)
        members = [(MEMBERS.kind, id) for id in found.member_ids]
        erasure = Erasure(
            *(new_id(), now_ms(), found.preview.nickname, found.preview.member),
            persons=[each.id for each in found.entries],
            texts=texts,
            texts_kept=len(found.search.texts) - sum(texts.values()),
            public=list(dict.fromkeys(each.what for each in found.preview.public)),
            backups=backups,
            keys=tuple(sorted({*keys, *members}.union(*filter(None, backups.values())))),
            keep=wanted.keep,
        )
        write = Write(erasures=keys, entries=[STORED_ERASURES.entry(erasure.id, erasure)])
        try:
            await (
                self._members.erase(found.member.id, write, revision)
                if found.member
                else self._store.write(write)
            )
        finally:
            await self._show(found, keys)
        return erasure

    async def _show(self, found: Found, keys: list[Key]) -> None:
        for id in events_of(found):
            if live := self._tournaments.cache.if_held(id):
                live.names_changed()
                live.phones.tell(None, live.head.seq)
        for kind, person in keys:
            if kind == TYPED_NAMES.kind:
                await self._games.read_vault_again(person)

    async def _scrub(self, erasure: Erasure) -> Erasure:
        """If it fails, the erasure stands all the same, and its confirmation says so."""
        with suppress(Unavailable):
            if not erasure.scrubbed and await self._store.scrub():
                erasure = replace(erasure, scrubbed=True)
                await STORED_ERASURES.put(self._store, erasure.id, erasure)
        return erasure

    async def _search_backups(self, found: Found, wanted: schemas.Wanted) -> dict[str, list[Key] | None]:
        held = {}
        for backup in self._kept():
            assert self._backups
            file, members = self._backups.folder.path / backup.name, found.member_ids
            ticket = Ticket(Priority.OFFICIAL)
            keys = await self._workers.in_thread(ticket, held_in, file, found.search, members, wanted.keep)
            if keys != []:
                held[backup.name] = keys
        return held

    async def finish(self, id: str) -> Erasure:
        """Replaces the backups that it can, and scrubs the database if that is still to do."""
        async with self._alone():
            erasure = await self._scrub(await self.get(id))
            for backup in self._holding(erasure):
                if self._backups is None or (keys := erasure.backups[backup.name]) is None:
                    continue
                file = self._backups.folder.path / backup.name
                try:
                    await self._workers.in_thread(Ticket(Priority.OFFICIAL), replace_without, file, keys)
                except (OSError, ValueError, sqlite3.Error) as error:
                    log.error("a backup could not be replaced", backup=backup.name, cause=str(error))
                    continue
                others = {name: each for name, each in erasure.backups.items() if name != backup.name}
                erasure = replace(erasure, backups=others, backups_replaced=erasure.backups_replaced + 1)
                await STORED_ERASURES.put(self._store, id, erasure)
            return erasure

    async def get(self, id: str) -> Erasure:
        erasure = await STORED_ERASURES.get(self._store, id) if STREAM_ID.fullmatch(id) else None
        if erasure is None:
            raise Refusal("not_found", "There is no such erasure.")
        return erasure

    async def lines(self) -> list[schemas.ErasureLine]:
        """The newest first."""
        erasures = sorted((await STORED_ERASURES.list(self._store)).values(), key=lambda each: -each.time)
        kept = {each.name for each in self._kept()}
        return [
            schemas.ErasureLine(each.id, each.time, each.nickname, len(kept & each.backups.keys()))
            for each in erasures
        ]

    async def confirmation(self, erasure: Erasure) -> schemas.Confirmation:
        return schemas.Confirmation(
            *(erasure.id, erasure.time, erasure.nickname, erasure.member),
            entries=await self.finder.entries(erasure.persons),
            texts=erasure.texts,
            texts_kept=erasure.texts_kept,
            public=erasure.public,
            scrubbed=erasure.scrubbed,
            backups=self._holding(erasure) if self._backups else None,
            backups_replaced=erasure.backups_replaced,
        )

    def _kept(self) -> list[Backup]:
        return self._backups.folder.kept() if self._backups else []

    def _holding(self, erasure: Erasure) -> list[Backup]:
        return [each for each in self._kept() if each.name in erasure.backups]


ERASURES = web.AppKey("erasures", Erasures)
