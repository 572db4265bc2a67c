"""Ten times the stored games."""

import asyncio
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import Any
from urllib.parse import urlencode

from benchmarks.measuring import Figure, Plan, at_most, scratch, servers
from benchmarks.stored_games import event_id, nickname_of, pupil, store_games
from benchmarks.table import Table
from benchmarks.wire import Wire
from projections.read_models import READ_MODELS, library
from projections.read_models.model import ReadModel
from server.store import open_store
from server.store.read_models import ReadModels
from tests.support.process import ORGANISER_TOKEN

FEW_GAMES = 2_000
COMMANDS = 200
REQUESTS = 200
# As the library's page asks.
SEARCHES = {
    "a card": {"card": "dragon"},
    "a rule": {"rule": "G1"},
    "a type of record": {"event": "knight_stunned"},
    "a tournament": {"tournament": event_id(0)},
    "a nickname": {"player": nickname_of(pupil(0))},
    "three filters": {"event": "golem_struck", "golem": "spear", "ending": "level"},
    "a real name": {"player": pupil(0), "real_names": "true"},
}
PAGES = {"a list page": ""} | {
    f"a search for {what}": urlencode({**filters, "details": "true", "limit": 20})
    for what, filters in SEARCHES.items()
}

# Seconds, by a server's port and the work.
Samples = dict[tuple[int, str], list[float]]


def growth(plan: Plan) -> Iterator[Figure]:
    few, many = plan.scaled(FEW_GAMES), 10 * plan.scaled(FEW_GAMES)
    with scratch(plan) as folder:
        small, large = folder / "small.db", folder / "large.db"
        asyncio.run(store_games(small, range(few)))
        asyncio.run(_catch_up(small, *READ_MODELS.values()))
        shutil.copy(small, large)
        asyncio.run(store_games(large, range(few, many)))
        began = process_time()
        asyncio.run(_catch_up(large, library.MODEL))
        yield Figure("CPU to index a stored game", 1000 * (process_time() - began) / (many - few), "ms")
        # Or the servers would be building them while they are measured.
        asyncio.run(_catch_up(large, *READ_MODELS.values()))
        yield Figure("on disk, per game", large.stat().st_size / many / 1000, "kB")
        runs = [_timings(plan, (small, large)) for _ in range(plan.runs)]
    for work in runs[0][0]:
        before, after = (1000 * median(run[size][work] for run in runs) for size in (0, 1))
        yield Figure(f"{work}, {few:,} games", before, "ms")
        yield Figure(f"{work}, {many:,} games", after, "ms")
        yield at_most(f"{work}, larger against smaller", after / before, "×", 1.5)


async def _catch_up(database: Path, *models: ReadModel[Any]) -> None:
    async with open_store(str(database)) as store:
        for model in models:
            await ReadModels(store).catch_up(model)


def _timings(plan: Plan, databases: Sequence[Path]) -> list[dict[str, float]]:
    """The servers take turns, so that a change in the machine's speed falls on them alike."""
    starts, ports = [], []
    with ExitStack() as running:
        for database in databases:
            began = perf_counter()
            [server] = running.enter_context(servers(plan, database))
            server.call("GET", "/healthz")
            starts.append(perf_counter() - began)
            ports.append(server.port)
        seconds = asyncio.run(_page_seconds(ports, plan)) | asyncio.run(_command_seconds(ports, plan))
    works = dict.fromkeys(work for _, work in seconds)
    return [
        {"start-up": start} | {work: median(seconds[port, work]) for work in works}
        for start, port in zip(starts, ports, strict=True)
    ]


async def _command_seconds(ports: Sequence[int], plan: Plan) -> Samples:
    random = Random(0)
    seconds: Samples = defaultdict(list)
    while min(len(seconds[port, "a command"]) for port in ports) < plan.scaled(COMMANDS):
        for port in ports:
            table = await Table.open([port], random)
            while not table.over:
                sent = perf_counter()
                seconds[port, "a command"].append((await table.move()).answered - sent)
            table.close()
    return seconds


async def _page_seconds(ports: Sequence[int], plan: Plan) -> Samples:
    wires, seconds = {port: await Wire.connect(port) for port in ports}, defaultdict(list)
    signed_in = f"Authorization: Bearer {ORGANISER_TOKEN}\r\n"
    # The release has no searches.
    for work in list(PAGES)[: 1 if plan.checkout else None]:
        # In a strict order, one server can fall in step with the system's scheduler.
        turns = [*ports] * plan.scaled(REQUESTS)
        Random(0).shuffle(turns)
        for port in turns:
            sent = perf_counter()
            await wires[port].request("GET", f"/api/games?{PAGES[work]}", headers=signed_in)
            seconds[port, work].append(perf_counter() - sent)
    for wire in wires.values():
        wire.close()
    return seconds
