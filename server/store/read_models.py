"""Builds the read models, and keeps those that follow the log up with it.

Each step folds some streams from their start, and saves their rows together with how far it has come.
So it can be stopped anywhere, and of two processes that take the same step, one is refused.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

import structlog

from domain.limits import MAX_INTEGER
from projections.read_models import READ_MODELS
from projections.read_models.model import ReadModel
from replays.record import record_type
from replays.streams import rows_of
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Conflict, Progress, Rows, SharedStore, Store, Unavailable, Write, in_use
from server.store.damage import sound_records
from server.store.giving_way import GivingWay
from server.store.vault import VaultKind

log = structlog.get_logger()

FOLLOW_SECONDS = 0.5
STREAMS_IN_A_STEP = 100

# By "{model}/{stream}".
_LEFT_OUT = VaultKind("left_out", bool)


def by_table(model: ReadModel[Any], id: str, rows: Sequence[Any]) -> list[Rows]:
    return [Rows(table, id, [row for row in rows if type(row) is table.row]) for table in model.tables]


class ReadModels:
    def __init__(self, store: Store, workers: Workers | None = None) -> None:
        """Without `workers` it folds on the loop, which suits only a time when nobody is served."""
        self._store = store
        self._workers = workers
        # The streams that could not be folded, and so have no rows, each with the cause.
        self.left_out: dict[str, str] = {}
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._giving_way: dict[str, GivingWay] = defaultdict(lambda: GivingWay(store, FOLLOW_SECONDS))

    async def prepare(self) -> None:
        """Afterwards every model has its tables, and those that are written in commits are whole."""
        served, stored = await self._is_served(), await self._store.progress()
        versions = {(name, each.version) for name, each in stored.items()}
        # A server of another release would go on writing without the rows.
        if served and any(m.in_commit and (m.name, m.version) not in versions for m in READ_MODELS.values()):
            raise in_use(self._store.location)
        # What this release does not keep up must be built again by the one that knows it.
        for name in stored.keys() - READ_MODELS.keys():
            await self._store.forget_progress(name)
        for model in READ_MODELS.values():
            progress = stored.get(model.name)
            if progress is None or progress.version != model.version or await self._is_ahead(model, progress):
                with suppress(Conflict):
                    await self._start_again(model, progress)
            if model.in_commit:
                await self.catch_up(model)
        if not served:
            await self._try_the_left_out_again()

    async def rebuild(self) -> None:
        # A stream that moved on while it was being folded would get its earlier rows back.
        if await self._is_served():
            raise in_use(self._store.location)
        for model in READ_MODELS.values():
            await self._start_again(model, (await self._store.progress()).get(model.name))
            await self.catch_up(model)

    async def follow(self, is_mine: Callable[[str], bool]) -> None:
        """`is_mine` shares the models out among the processes, which only saves effort."""
        async with asyncio.TaskGroup() as followers:
            for model in READ_MODELS.values():
                if not model.in_commit:
                    followers.create_task(self._follow(model, is_mine))

    async def catch_up(self, model: ReadModel[Any]) -> None:
        """Afterwards the model has all that was committed before the call."""
        with self._giving_way[model.name].hurried():
            async with self._turns[model.name]:
                while await self._step(model, to_the_last=True):
                    pass

    async def _is_served(self) -> bool:
        return isinstance(self._store, SharedStore) and await self._store.is_served()

    async def _is_ahead(self, model: ReadModel[Any], progress: Progress) -> bool:
        """Positions start again in a PostgreSQL that was restored from a dump."""
        return not model.in_commit and progress.position > await self._store.log_end()

    async def _start_again(self, model: ReadModel[Any], earlier: Progress | None) -> None:
        step = earlier.step + 1 if earlier else 0
        begun = Progress(model.name, model.version, step, await self._store.log_end(), building="")
        try:
            await self._store.save_progress(begun, emptied=model)
        except Unavailable as error:
            raise Unavailable(f"making the tables of the read model {model.name}: {error}") from None

    async def _follow(self, model: ReadModel[Any], is_mine: Callable[[str], bool]) -> None:
        while True:
            busy = False
            if is_mine(f"read_model/{model.name}"):
                with suppress(Unavailable):
                    async with self._turns[model.name]:
                        busy = await self._step(model)
            await asyncio.sleep(0 if busy else FOLLOW_SECONDS)

    async def _step(self, model: ReadModel[Any], to_the_last: bool = False) -> bool:
        """Whether more is left to do."""
        progress = (await self._store.progress())[model.name]
        try:
            if progress.building is not None:
                await self._build_on(model, progress, progress.building)
                return True
            if not model.in_commit:
                await self._take_news(model, progress, to_the_last)
        except Conflict:
            return True
        return False

    async def _build_on(self, model: ReadModel[Any], progress: Progress, after: str) -> None:
        streams = await self._store.streams_page(f"{model.source}/", after)
        if streams and not after:
            log.info("building a read model", name=model.name)
        await self._save(model, progress, streams, building=streams[-1] if streams else None)

    async def _take_news(self, model: ReadModel[Any], progress: Progress, to_the_last: bool) -> None:
        """On PostgreSQL, commits can lie beyond the log's end. They are taken again once it passes them."""
        end = await self._store.log_end()
        between = progress.position, MAX_INTEGER if to_the_last else end
        if await self._store.was_written(*between):
            written = await self._store.streams_written(*between, list(map(record_type, model.events)))
            concerned = sorted(stream for stream in written if stream.startswith(f"{model.source}/"))
            await self._save(model, progress, concerned, position=end)

    async def _save(
        self, model: ReadModel[Any], progress: Progress, streams: list[str], **reached: Any
    ) -> None:
        for start in range(0, len(streams) or 1, STREAMS_IN_A_STEP):
            end, rows = start + STREAMS_IN_A_STEP, []
            for stream in streams[start:end]:
                async with self._giving_way[model.name].work() if model.gives_way else nullcontext():
                    rows += await self._rows(model, stream)
            progress = progress._replace(step=progress.step + 1, **(reached if end >= len(streams) else {}))
            await self._store.save_progress(progress, rows)

    async def _rows(self, model: ReadModel[Any], stream: str) -> list[Rows]:
        """One stream that cannot be folded must not keep the server from starting."""
        try:
            records = await sound_records(self._store, stream)
            if self._workers:
                rows = await self._workers.in_thread(Ticket(Priority.PUBLIC), rows_of, model, records)
            else:
                rows = rows_of(model, records)
        except Unavailable:
            raise
        except Exception:
            log.exception("a stream is left out of a read model", stream=stream, name=model.name)
            self.left_out[stream] = self._store.damaged.get(stream, "this Parobots cannot fold it")
            await _LEFT_OUT.put(self._store, f"{model.name}/{stream}", True)
            rows = ()
        return by_table(model, stream.partition("/")[2], rows)

    async def _try_the_left_out_again(self) -> None:
        """They may have been mended, or this release may be able to fold them."""
        for key in await _LEFT_OUT.list(self._store):
            name, _, stream = key.partition("/")
            rows = await self._rows(READ_MODELS[name], stream) if name in READ_MODELS else []
            if stream not in self.left_out:
                await self._store.write(Write(rows=rows, erasures=[(_LEFT_OUT.kind, key)]))
