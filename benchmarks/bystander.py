"""A game that goes on beside a crowd. It has a process of its own, so that only the server can hold it up."""

import asyncio
import multiprocessing
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection
from random import Random
from time import perf_counter

from benchmarks.table import Table

REST_SECONDS = 0.01


@asynccontextmanager
async def bystander(port: int) -> AsyncIterator[list[float]]:
    """On leaving, the list has the seconds that each of its commands waited."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(port, theirs), daemon=True)
    process.start()
    theirs.close()
    waits: list[float] = []
    await asyncio.to_thread(ours.recv)
    yield waits
    ours.send("stop")
    waits += await asyncio.to_thread(ours.recv)
    process.join()


def _run(port: int, parent: Connection) -> None:
    parent.send(asyncio.run(_play(port, parent)))


async def _play(port: int, parent: Connection) -> list[float]:
    random, waits = Random(0), list[float]()
    table = await Table.open([port], random)
    parent.send("playing")
    while not (waits and parent.poll()):
        began = perf_counter()
        if table.over:
            table.close()
            table = await Table.open([port], random)
        else:
            await table.move()
        waits.append(perf_counter() - began)
        await asyncio.sleep(REST_SECONDS)
    table.close()
    return waits
