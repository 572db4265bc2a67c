"""Ten times the stored games."""

import asyncio
import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.library import store_games
from benchmarks.measuring import Figure, Plan, at_most, scratch, servers
from benchmarks.table import Table
from benchmarks.wire import Wire

FEW_GAMES = 2_000
SAMPLES = 200


def growth(plan: Plan) -> Iterator[Figure]:
    few, many = plan.scaled(FEW_GAMES), 10 * plan.scaled(FEW_GAMES)
    with scratch(plan) as folder:
        small, large = folder / "small.db", folder / "large.db"
        asyncio.run(store_games(small, range(few)))
        shutil.copy(small, large)
        asyncio.run(store_games(large, range(few, many)))
        yield Figure("on disk, per game", large.stat().st_size / many / 1000, "kB")
        runs = [(_timings(plan, small), _timings(plan, large)) for _ in range(plan.runs)]
    for work in runs[0][0]:
        before, after = (1000 * median(run[size][work] for run in runs) for size in (0, 1))
        yield Figure(f"{work}, {few:,} games", before, "ms")
        yield Figure(f"{work}, {many:,} games", after, "ms")
        yield at_most(f"{work}, the larger against the smaller", after / before, "×", 1.5)


def _timings(plan: Plan, database: Path) -> dict[str, float]:
    began = perf_counter()
    with servers(plan, database) as [server]:
        server.call("GET", "/healthz")
        return {
            "start-up": perf_counter() - began,
            "a command": asyncio.run(_command_seconds(server.port)),
            "a list page": asyncio.run(_list_seconds(server.port)),
        }


async def _command_seconds(port: int) -> float:
    random, seconds = Random(0), list[float]()
    while len(seconds) < SAMPLES:
        table = await Table.open([port], random)
        while not table.over:
            sent = perf_counter()
            seconds.append((await table.move()).answered - sent)
        table.close()
    return median(seconds)


async def _list_seconds(port: int) -> float:
    wire, seconds = await Wire.connect(port), []
    for _ in range(SAMPLES):
        sent = perf_counter()
        await wire.request("GET", "/api/games")
        seconds.append(perf_counter() - sent)
    wire.close()
    return median(seconds)
