"""Folding stored events, and `verify`, beside `eventsourcing`."""

import asyncio
import os
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from benchmarks import peers
from benchmarks.measuring import Figure, Plan, at_least, scratch
from benchmarks.stored_games import DISTINCT_GAMES, played, store_games
from domain.evolve import fold as fold_events
from replays.files import write_records
from replays.game_records import events_in
from server.cli.verify import check_file
from server.store import open_store
from server.store.base import GAME_STREAMS
from tests.support.process import parobots

MANY_FILES = 2_000

# Events a second: ours, and the peer's if it runs.
Rates = tuple[float, float | None]


def fold(plan: Plan) -> Iterator[Figure]:
    with scratch(plan) as folder:
        asyncio.run(store_games(folder / "games.db", range(DISTINCT_GAMES)))
        rates = _in_turns(plan, lambda: asyncio.run(_fold_rate(folder / "games.db", plan.seconds)))
    yield Figure("events a second, read from SQLite and folded", median(ours for ours, _ in rates))
    yield from _against_the_peer(rates, 8)


def verify(plan: Plan) -> Iterator[Figure]:
    count = plan.scaled(MANY_FILES)
    with scratch(plan) as folder:
        files = {folder / f"{n}.jsonl": played(n % DISTINCT_GAMES).records for n in range(count)}
        for file, records in files.items():
            file.write_bytes(write_records(records))
        sizes = {file: len(records) for file, records in files.items()}
        rates = _in_turns(plan, lambda: _verify_rate(sizes, plan.seconds))
        began = perf_counter()
        parobots("verify", folder).check_returncode()
        seconds = perf_counter() - began
    events = median(ours for ours, _ in rates)
    yield Figure("events a second, on one core", events)
    yield Figure("games a second, on one core", events / mean(sizes.values()))
    yield Figure(
        f"games a second, `parobots verify` on {count} files, {os.cpu_count()} cores", count / seconds
    )
    yield from _against_the_peer(rates, 2)


def _in_turns(plan: Plan, our_rate: Callable[[], float]) -> list[Rates]:
    """Each run is followed by the peer's, so that a change in the machine's speed falls on both alike."""
    return [
        (our_rate(), peers.eventsourcing_events_a_second(plan) if plan.peers else None)
        for _ in range(plan.runs)
    ]


async def _fold_rate(database: Path, seconds: float) -> float:
    async with open_store(str(database)) as store:
        streams = cycle([stream async for stream in store.streams(GAME_STREAMS)])
        events, began = 0, perf_counter()
        while (elapsed := perf_counter() - began) < seconds:
            events += fold_events(events_in(await store.read_events(next(streams)))).seq
    return events / elapsed


def _verify_rate(sizes: dict[Path, int], seconds: float) -> float:
    """From the file on disk to the verdict."""
    files, events, began = cycle(sizes), 0, perf_counter()
    while (elapsed := perf_counter() - began) < seconds:
        outcome = check_file(str(file := next(files)))
        if outcome.status:
            raise RuntimeError(f"{file}: {outcome.message}")
        events += sizes[file]
    return events / elapsed


def _against_the_peer(rates: list[Rates], target: float) -> Iterator[Figure]:
    if pairs := [(ours, theirs) for ours, theirs in rates if theirs]:
        yield Figure("eventsourcing: events a second, read and folded", median(theirs for _, theirs in pairs))
        yield at_least("against eventsourcing", median(ours / theirs for ours, theirs in pairs), "×", target)
