"""2,000 spectators on one game."""

import asyncio
import multiprocessing
import re
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from random import Random
from time import perf_counter

from benchmarks.measuring import Figure, Plan, Window, at_most, servers
from benchmarks.table import Table
from benchmarks.wire import Wire
from server.serve import tune_process
from tests.support.process import ServerProcess

SPECTATORS = 2_000
COMMANDS_A_SECOND = 10
JOINING_AT_A_TIME = 50
TIMES_AS_LONG = 6


def spectators(plan: Plan) -> Iterator[Figure]:
    # In a process of their own, or the players would wait for their reading and blame the server.
    stands = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), tune_process)
    with stands, servers(plan) as [server]:
        window, encoded, delivered = asyncio.run(_measure(plan, server, stands))
    commands, crowd = len(window.answered), plan.scaled(SPECTATORS)
    yield Figure("spectators", crowd)
    yield from window.figures(p99_ms=100)
    yield Figure("updates that a spectator got, per command", delivered / crowd / commands)
    yield at_most("encodings per command: two players' and the crowd's", encoded / commands, "", 3)


async def _measure(plan: Plan, server: ServerProcess, stands: Executor) -> tuple[Window, float, int]:
    """A game is short, so the crowd moves on from one to the next."""
    window, random, crowd = Window(), Random(0), plan.scaled(SPECTATORS)
    encoded, delivered = 0.0, 0
    while window.seconds < plan.seconds * TIMES_AS_LONG:
        table = await Table.open([server.port], random, plan.clocks)
        joined = _encodings(server) + crowd
        watching = asyncio.get_running_loop().run_in_executor(stands, watch, server.port, table.id, crowd)
        while (before := _encodings(server)) < joined and not watching.done():
            await asyncio.wait([watching], timeout=0.1)
        async with window.measuring([server]):
            await _play(table, window)
            delivered += await watching
        encoded += _encodings(server) - before
        table.close()
    return window, encoded, delivered


async def _play(table: Table, window: Window) -> None:
    due = perf_counter()
    while not table.over:
        await asyncio.sleep(due - perf_counter())
        window.note(due, await table.move())
        due += 1 / COMMANDS_A_SECOND


def _encodings(server: ServerProcess) -> float:
    [count] = re.findall(rb"^parobots_updates_encoded_total (\S+)", server.call("GET", "/metrics")[1], re.M)
    return float(count)


def watch(port: int, game: str, crowd: int) -> int:
    """Returns once every spectator has seen the end, with the number of updates after each one's first."""

    async def spectate(door: asyncio.Semaphore) -> int:
        updates, ended = 0, asyncio.get_running_loop().create_future()

        def hear(message: bytes) -> None:
            nonlocal updates
            updates += 1
            if b'"receipt":' in message[-1000:] and not ended.done():
                ended.set_result(None)

        async with door:
            wire = await Wire.connect(port)
            await wire.upgrade(f"/api/games/{game}/ws")
        wire.on_message = hear
        wire.on_lost = ended.cancel
        wire.send(b'{"type":"hello"}')
        await ended
        wire.close()
        return updates - 1

    async def all_of_them() -> int:
        door = asyncio.Semaphore(JOINING_AT_A_TIME)
        return sum(await asyncio.gather(*(spectate(door) for _ in range(crowd))))

    return asyncio.run(all_of_them())
