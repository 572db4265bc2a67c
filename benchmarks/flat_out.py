"""50 games at a time, flat out, beside boardgame.io."""

import asyncio
from collections.abc import Iterator
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import peers
from benchmarks.measuring import Figure, Plan, Window, at_least, at_most, servers
from benchmarks.table import Table
from tests.support.process import ServerProcess

GAMES = 50
WARM_UP_SECONDS = 2

_PEER_FIGURES = {
    "movesPerSec": ("moves a second", ""),
    "cpuMsPerMove": ("server CPU per move", "ms"),
    "p50Ms": ("p50", "ms"),
    "p99Ms": ("p99", "ms"),
    "memoryMb": ("server memory", "MB"),
}


def flat_out(plan: Plan) -> Iterator[Figure]:
    """The runs take turns, so that a change in the machine's speed falls on all three alike."""
    warm_up = min(WARM_UP_SECONDS, plan.seconds)
    windows, on_file, in_memory = [], [], []
    for _ in range(plan.runs):
        with servers(plan) as [server]:
            windows.append(asyncio.run(_measure(server, plan, warm_up)))
        if plan.peers:
            on_file.append(peers.boardgame_io(plan, peers.FILE_STORE, GAMES, warm_up))
            in_memory.append(peers.boardgame_io(plan, peers.NO_STORE, GAMES, warm_up))
    for alike in zip(*(window.figures() for window in windows), strict=True):
        yield alike[0]._replace(value=median(figure.value for figure in alike))
    if not plan.peers:
        return
    for store, runs in (("file store", on_file), ("no storage", in_memory)):
        for key, (name, unit) in _PEER_FIGURES.items():
            yield Figure(f"boardgame.io, {store}: {name}", median(run[key] for run in runs), unit)
    rate = median(ours.rate / run["movesPerSec"] for ours, run in zip(windows, on_file, strict=True))
    cpu = median(ours.cpu_ms / run["cpuMsPerMove"] for ours, run in zip(windows, in_memory, strict=True))
    yield at_least("commands a second, against its file store", rate, "×", 3)
    yield at_most("CPU per command, against it with no storage", cpu, "×", 2)


async def _measure(server: ServerProcess, plan: Plan, warm_up: float) -> Window:
    window = Window()
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(play_on(server.port, window, plan)) for _ in range(GAMES)]
        await asyncio.sleep(warm_up)
        async with window.measuring([server]):
            await asyncio.sleep(plan.seconds)
        for table in tables:
            table.cancel()
    return window


async def play_on(port: int, window: Window, plan: Plan) -> None:
    random = Random()
    while True:
        table = await Table.open([port], random, plan.clocks)
        try:
            while not table.over:
                window.note(perf_counter(), await table.move())
        finally:
            table.close()
