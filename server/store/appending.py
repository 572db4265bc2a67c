"""The one way to add to a stream. Every change goes to disk first, and to the listeners after."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from domain.refusal import Refusal
from projections.read_models import READ_MODELS
from replays.record import Record
from replays.streams import Stretch
from server.runtime.background import now_ms
from server.store.base import Conflict, Corrupt, Damaged, Unavailable, VaultEntry, Write
from server.store.idempotency import Once
from server.store.read_models import by_table
from server.store.stream_cache import Live, StreamCache

MAX_RACES_LOST = 20


class Commit(NamedTuple):
    """New records, with what goes to the vault and to other processes in the same write."""

    stretch: Stretch
    entries: Sequence[VaultEntry] = ()
    claims: Sequence[VaultEntry] = ()
    notices: Sequence[str] = ()


async def create(cache: StreamCache[Live], live: Live, commit: Commit) -> Live:
    """`live` is the cache's `new` copy of the commit's records. Raises Conflict if its id is taken."""
    await _write(cache, live, commit, None, live.rows)
    live.latest = commit.stretch.records
    return await cache.adopt(live)


async def append(
    cache: StreamCache[Live],
    live: Live,
    plan: Callable[[], Awaitable[Commit | None]],
    once: Once | None = None,
) -> Sequence[Record]:
    """Commits what `plan` makes of the stream as it stands, and gives those records.

    `plan` may refuse, or give None for nothing to add. It is asked again if another process got in first.
    A repeat under the key of `once` changes nothing, and gets the first request's records.
    """
    if live.stream in cache.store.damaged:
        raise Damaged(live.stream)
    cache.touch(live)
    async with live.lock:
        for _ in range(MAX_RACES_LOST):
            if live.behind:
                await cache.catch_up(live)
            if once and once.key in live.keys:
                return await _first_answer(cache, live, once)
            try:
                commit = await plan()
            except Refusal:
                if cache.store.shared and await cache.catch_up(live):
                    continue
                raise
            if commit is None:
                if cache.store.shared and await cache.catch_up(live):
                    continue
                return ()
            with suppress(Conflict):
                return await _commit(cache, live, commit, once.key if once else None)
    raise Unavailable(f"the {cache.kind.name} is changing too fast")


async def _commit(cache: StreamCache[Live], live: Live, commit: Commit, key: str | None) -> Sequence[Record]:
    records, rows = commit.stretch.records, cache.rows_after(live, commit.stretch)
    try:
        await _write(cache, live, commit, key, rows)
    except BaseException:
        cache.doubt(live)
        raise
    live.advance(commit.stretch)
    live.rows.update(rows)
    live.latest = records
    if key:
        live.keys[key] = records[0].seq
    cache.tell(live, records)
    return records


async def _write(
    cache: StreamCache[Live], live: Live, commit: Commit, key: str | None, rows: Mapping[str, Sequence[Any]]
) -> None:
    tables = [table for name in rows for table in by_table(READ_MODELS[name], live.id, rows[name])]
    write = Write(
        live.stream, commit.stretch.records, key, tables, commit.claims, commit.entries, (), commit.notices
    )
    try:
        await cache.store.write(write)
    except Unavailable as error:
        # One broken page of the database is no outage, and must not restart every clock at each try.
        if not isinstance(error, Corrupt):
            cache.store.last_outage = now_ms()
        raise


async def _first_answer(cache: StreamCache[Live], live: Live, once: Once) -> Sequence[Record]:
    first, *later = await cache.records(live, live.keys[once.key] - 1)
    records = [first, *takewhile(lambda record: record.type not in cache.kind.openers, later)]
    if not await once.is_same(records):
        raise Refusal("key_reused", "that key was used for another request")
    return records
