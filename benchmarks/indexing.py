"""What the library's index costs commands."""

import asyncio
import sys
from collections.abc import Iterator
from statistics import median
from unittest.mock import patch

from benchmarks.flat_out import GAMES, WARM_UP_SECONDS, play_on
from benchmarks.measuring import Figure, Plan, Window, at_most, percentile_ms, servers
from tests.support import process
from tests.support.process import ServerProcess

# Long enough for the index to save a batch of games.
SPELLS_IN_A_RUN = 6


def indexing(plan: Plan) -> Iterator[Figure]:
    """Both servers play at once, so that a change in the machine's speed falls on them alike."""
    runs = []
    for _ in range(plan.runs):
        with (
            servers(plan) as [indexed],
            patch.object(process, "PAROBOTS", [sys.executable, "-m", "benchmarks.without_index"]),
            servers(plan) as [plain],
        ):
            runs.append(asyncio.run(_measure(indexed, plain, plan)))
    costs = {
        "server CPU per command": [(indexed.cpu_ms, plain.cpu_ms) for indexed, plain in runs],
        "p50": [(percentile_ms(one.answered, 50), percentile_ms(other.answered, 50)) for one, other in runs],
    }
    for name, pairs in costs.items():
        yield Figure(f"{name}, with the index", median(indexed for indexed, _ in pairs), "ms")
        yield Figure(f"{name}, without it", median(plain for _, plain in pairs), "ms")
        yield at_most(f"{name}, with against without", median(a / b for a, b in pairs), "×", 1.05)


async def _measure(indexed: ServerProcess, plain: ServerProcess, plan: Plan) -> tuple[Window, Window]:
    windows = Window(), Window()
    async with asyncio.TaskGroup() as group:
        tables = [
            group.create_task(play_on(server.port, window, plan))
            for _ in range(plan.scaled(GAMES))
            for server, window in zip((indexed, plain), windows, strict=True)
        ]
        await asyncio.sleep(min(WARM_UP_SECONDS, plan.seconds))
        async with windows[0].measuring([indexed]), windows[1].measuring([plain]):
            await asyncio.sleep(max(plan.seconds, SPELLS_IN_A_RUN * plan.seconds * min(1, plan.scale)))
        for table in tables:
            table.cancel()
    return windows
