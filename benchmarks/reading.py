"""Folding stored events, and `verify`, beside `eventsourcing`."""

import asyncio
import os
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import peers
from benchmarks.library import DISTINCT_GAMES, played, store_games
from benchmarks.measuring import Figure, Plan, at_least, scratch
from replays.files import write_records
from replays.history import state_after
from server.cli.verify import check_file
from server.store import open_store
from server.store.base import GAME_STREAMS
from tests.support.process import parobots

MANY_FILES = 2_000


def fold(plan: Plan) -> Iterator[Figure]:
    with scratch(plan) as folder:
        asyncio.run(store_games(folder / "games.db", range(DISTINCT_GAMES)))
        rate = median(asyncio.run(_fold_rate(folder / "games.db", plan.seconds)) for _ in range(plan.runs))
    yield Figure("events a second, read from SQLite and folded", rate)
    yield from _against_the_peer(plan, rate, 8)


def verify(plan: Plan) -> Iterator[Figure]:
    count = plan.scaled(MANY_FILES)
    with scratch(plan) as folder:
        files = {folder / f"{n}.jsonl": played(n % DISTINCT_GAMES).records for n in range(count)}
        for file, records in files.items():
            file.write_bytes(write_records(records))
        sizes = {file: len(records) for file, records in files.items()}
        events, games = sorted(_verify_rates(sizes, plan.seconds) for _ in range(plan.runs))[plan.runs // 2]
        began = perf_counter()
        parobots("verify", folder).check_returncode()
        seconds = perf_counter() - began
    yield Figure("events a second, on one core", events)
    yield Figure("games a second, on one core", games)
    yield Figure(
        f"games a second, `parobots verify` on {count} files, {os.cpu_count()} cores", count / seconds
    )
    yield from _against_the_peer(plan, events, 2)


async def _fold_rate(database: Path, seconds: float) -> float:
    async with open_store(str(database)) as store:
        streams = cycle([stream async for stream in store.streams(GAME_STREAMS)])
        events, began = 0, perf_counter()
        while (elapsed := perf_counter() - began) < seconds:
            events += state_after(await store.read(next(streams))).seq
    return events / elapsed


def _verify_rates(sizes: dict[Path, int], seconds: float) -> tuple[float, float]:
    """From the file on disk to the verdict."""
    files, events, games, began = cycle(sizes), 0, 0, perf_counter()
    while (elapsed := perf_counter() - began) < seconds:
        outcome = check_file(str(file := next(files)))
        if outcome.status:
            raise RuntimeError(f"{file}: {outcome.message}")
        events, games = events + sizes[file], games + 1
    return events / elapsed, games / elapsed


def _against_the_peer(plan: Plan, rate: float, target: float) -> Iterator[Figure]:
    if plan.peers:
        theirs = peers.eventsourcing_events_a_second(plan)
        yield Figure("eventsourcing: events a second, read and folded", theirs)
        yield at_least("against eventsourcing", rate / theirs, "×", target)
