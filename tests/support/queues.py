"""Keeps a fair queue busy for as long as a test needs."""

import asyncio
from contextlib import asynccontextmanager

from server.runtime.fair_queue import Priority, Ticket
from tests.support.client import eventually


@asynccontextmanager
async def filled(queue, backlog, count=None):
    """With the public's jobs, each from an address of its own."""
    release = asyncio.Event()
    tickets = [Ticket(Priority.PUBLIC, str(number), backlog) for number in range(count or backlog.in_all)]
    jobs = asyncio.gather(*(queue.run(ticket, release.wait) for ticket in tickets))
    await holds(queue, len(tickets))
    try:
        yield
    finally:
        release.set()
        await jobs


async def holds(queue, count):
    async def has_that_many():
        return len(queue) == count

    await eventually(has_that_many)
