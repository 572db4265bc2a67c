"""Start-up and memory beside many closed tournaments."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from benchmarks.measuring import Figure, Plan, at_most, cpu_seconds, memory_mb, scratch, servers
from domain.tournament.commands import Close, Enter, EnterResult, Entry, StartRound
from domain.tournament.conduct import create
from domain.tournament.settings import PRESETS
from replays.archive.recording import TournamentRecording
from replays.archive.stream import event_of
from replays.record import EMPTY_CHAIN, Record, seal
from server.store import open_store
from server.store.base import TOURNAMENT_STREAMS, Write
from server.store.read_models import ReadModels

EVENTS = 100
PLAYERS = 1_000
ROUNDS = 3


def closed_tournaments(plan: Plan) -> Iterator[Figure]:
    counts, records = (1, plan.scaled(EVENTS)), closed_event(4 * plan.scaled(PLAYERS // 4))
    with scratch(plan) as folder:
        for count in counts:
            asyncio.run(_store_copies(folder / f"{count}.db", records, count))
        runs = [[_start(plan, folder / f"{count}.db") for count in counts] for _ in range(plan.runs)]
    for index, (what, unit) in enumerate([("start-up CPU", "s"), ("memory", "MB")]):
        one, many = (median(run[size][index] for run in runs) for size in (0, 1))
        yield Figure(f"{what}, 1 closed tournament", one, unit)
        yield Figure(f"{what}, {counts[1]} closed tournaments", many, unit)
        yield at_most(f"{what}, the larger against the smaller", many / one, "×", 1.2)


def closed_event(players: int) -> list[Record]:
    event = TournamentRecording(
        create("0", "seed", True, replace(PRESETS["lesson"], rounds=ROUNDS, cardboard=True))
    )
    event.give(Enter(tuple(Entry(f"Player {number}") for number in range(players))))
    for round in range(1, ROUNDS + 1):
        event.give(StartRound(round, accept_repeats=True))
        for table in event.state.rounds[-1].tables:
            event.give(EnterResult(round, table.number, places=(1, 2)))
    event.give(Close())
    return event.records


async def _store_copies(database: Path, records: list[Record], count: int) -> None:
    created, *rest = map(event_of, records)
    async with open_store(str(database)) as store:
        for id in map(str, range(count)):
            copy = seal([replace(created, tournament=id), *rest], EMPTY_CHAIN, 0)
            await store.write(Write(TOURNAMENT_STREAMS + id, copy))
        await ReadModels(store).rebuild()


def _start(plan: Plan, database: Path) -> tuple[float, float]:
    """The wait counts in what start-up leaves to the background."""
    with servers(plan, database) as [server]:
        server.call("GET", "/api/tournaments")
        time.sleep(plan.seconds)
        return cpu_seconds([server.process.pid]), memory_mb([server.process.pid])
