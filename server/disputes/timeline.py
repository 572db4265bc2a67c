"""What each seat did that the log does not show. It is the server's own word, outside the chain.

A command only adds an entry to a list in memory. The lists go to the vault every few seconds.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from itertools import islice
from typing import Literal

from aiohttp import web

from domain.commands import Default, HandIn
from domain.limits import MAX_TIMELINE_ENTRIES_OF_A_KIND
from domain.value import Value
from server.games.commands import Activity
from server.games.keys import GAME_COMMANDS
from server.identity.people import new_id
from server.runtime.background import now_ms
from server.runtime.context import RUNTIME
from server.store.base import Store, Unavailable, Write
from server.store.keys import STORE
from server.store.vault import VaultKind

SAVE_SECONDS = 5
SEATS_PER_WRITE = 100


class Entry(Value, frozen=True, omit_defaults=True):
    """`seq` is the game's last record at the time. No entry holds a card."""

    time: int
    seat: int
    kind: Literal["connected", "disconnected", "accepted", "refused"]
    seq: int
    turn: int | None = None
    code: str | None = None
    by_page: bool = False


_SAVED = VaultKind("timeline", list[Entry])


class Timelines:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Processes that share a database each write entries of their own, so that none overwrites another's.
        self._writer = new_id() if store.shared else ""
        self._unsaved: dict[str, list[Entry]] = {}
        self._saving = asyncio.Lock()

    def observe(self, activity: Activity) -> None:
        game, command = activity.game, activity.command
        if activity.kind == "accepted" and not isinstance(command, HandIn | Default):
            return
        turn = (command.turn or None) if command and activity.kind == "refused" else None
        seq = activity.seq or game.head.seq
        entry = Entry(now_ms(), activity.seat, activity.kind, seq, turn, activity.code, activity.by_page)
        entries = self._unsaved.setdefault(f"{game.id}/{activity.seat}/{self._writer}", [])
        entries.append(entry)
        if len(entries) > 8 * MAX_TIMELINE_ENTRIES_OF_A_KIND:
            entries[:] = _trimmed(entries)

    async def read(self, game_id: str, seat: int | None = None) -> list[Entry]:
        prefix = f"{game_id}/{seat}/" if seat else f"{game_id}/"
        async with self._saving:
            saved = await _SAVED.list(self._store, prefix)
            unsaved = [entries for key, entries in self._unsaved.items() if key.startswith(prefix)]
            return _trimmed(entry for entries in [*saved.values(), *unsaved] for entry in entries)

    async def keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVE_SECONDS)
            await self.save()

    async def save(self) -> None:
        """What cannot be saved now stays for the next time."""
        waiting = iter(list(self._unsaved))
        with suppress(Unavailable):
            while keys := list(islice(waiting, SEATS_PER_WRITE)):
                async with self._saving:
                    await self._save(keys)

    async def _save(self, keys: list[str]) -> None:
        saved = await _SAVED.get_many(self._store, keys)
        taken = {key: self._unsaved.pop(key, []) for key in keys}
        merged = [_SAVED.entry(key, _trimmed([*saved.get(key, ()), *taken[key]])) for key in keys]
        try:
            await self._store.write(Write(entries=merged))
        except BaseException:
            for key in keys:
                self._unsaved[key] = taken[key] + self._unsaved.get(key, [])
            raise


def _trimmed(entries: Iterable[Entry]) -> list[Entry]:
    """By seat and time, less the oldest of any kind that a seat has too many of."""
    counts: Counter[tuple[int, str, str | None]] = Counter()
    kept = []
    in_order = sorted(entries, key=lambda entry: (entry.seat, entry.time))
    for entry in reversed(in_order):
        kind = entry.seat, entry.kind, entry.code
        counts[kind] += 1
        if counts[kind] <= MAX_TIMELINE_ENTRIES_OF_A_KIND:
            kept.append(entry)
    return kept[::-1]


TIMELINES = web.AppKey("timelines", Timelines)


def install(app: web.Application) -> None:
    app[TIMELINES] = timelines = Timelines(app[STORE])
    app[GAME_COMMANDS].observers.append(timelines.observe)

    async def saving(app: web.Application) -> AsyncIterator[None]:
        app[RUNTIME].background.start(timelines.keep_saving())
        yield
        await timelines.save()

    app.cleanup_ctx.append(saving)
