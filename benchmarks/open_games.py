"""5,000 open games and 10,000 sockets, at a steady 500 commands a second."""

import asyncio
import gc
from collections.abc import Iterator, Sequence
from random import Random
from time import perf_counter

from benchmarks.measuring import Figure, NotMeasured, Plan, Window, cpu_seconds, servers
from benchmarks.table import Table
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess
from tools.programs import POSTGRES

GAMES = 5_000
COMMANDS_A_SECOND = 500
OPENED_AT_A_TIME = 50
# Each game is first played this far at most, so that the measured commands are not all of the set-up.
MOST_MOVES_BEFOREHAND = 30
# A p99 needs more commands than a rate does, and the window should hold a round of heartbeats.
TIMES_AS_LONG = 6


def on_sqlite(plan: Plan) -> Iterator[Figure]:
    with servers(plan) as running:
        window, _ = asyncio.run(_Hall(plan, running).measure())
    yield Figure("sockets", 2 * plan.scaled(GAMES))
    yield from window.figures(p99_ms=50, memory_mb=600)


def on_postgres(plan: Plan) -> Iterator[Figure]:
    initdb = POSTGRES.find()
    if initdb is None:
        raise NotMeasured(POSTGRES.advice())
    with Postgres(initdb, fsync=True) as postgres, servers(plan, postgres.new_database(), 2) as running:
        window, database_cpu = asyncio.run(_Hall(plan, running).measure([postgres.pid]))
    yield Figure("sockets", 2 * plan.scaled(GAMES))
    yield from window.figures()
    yield Figure("PostgreSQL's CPU per command", 1000 * database_cpu / len(window.answered), "ms")


class _Hall:
    def __init__(self, plan: Plan, running: Sequence[ServerProcess]) -> None:
        self._plan = plan
        self._running = running
        self._random = Random(0)
        self._window = Window()
        self._idle: asyncio.Queue[Table] = asyncio.Queue()

    async def measure(self, database: Sequence[int] = ()) -> tuple[Window, float]:
        """Also gives the CPU seconds of the `database` processes."""
        wanted = iter(range(self._plan.scaled(GAMES)))
        await asyncio.gather(*(self._fill(wanted) for _ in range(OPENED_AT_A_TIME)))
        # The load generator's own collections would count as the server's latency.
        gc.freeze()
        before = cpu_seconds(database)
        async with self._window.measuring(self._running):
            await self._keep_pace()
        spent = cpu_seconds(database) - before
        while not self._idle.empty():
            self._idle.get_nowait().close()
        return self._window, spent

    async def _fill(self, wanted: Iterator[int]) -> None:
        for _ in wanted:
            table = await self._open()
            for _ in range(self._random.randrange(MOST_MOVES_BEFOREHAND)):
                await table.move()
                table = await self._replaced_if_over(table)
            self._idle.put_nowait(table)

    async def _keep_pace(self) -> None:
        """Latency counts from when a command was due, so a stall cannot hide the commands that it delays."""
        rate, began = self._plan.scaled(COMMANDS_A_SECOND), perf_counter()
        async with asyncio.TaskGroup() as group:
            for number in range(round(rate * self._plan.seconds * TIMES_AS_LONG)):
                due = began + number / rate
                await asyncio.sleep(due - perf_counter())
                group.create_task(self._move(due))

    async def _move(self, due: float) -> None:
        table = await self._idle.get()
        self._window.note(due, await table.move())
        self._idle.put_nowait(await self._replaced_if_over(table))

    async def _replaced_if_over(self, table: Table) -> Table:
        if not table.over:
            return table
        table.close()
        return await self._open()

    async def _open(self) -> Table:
        return await Table.open([server.port for server in self._running], self._random, self._plan.clocks)
