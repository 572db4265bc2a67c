"""Keeps a fair queue busy for as long as a test needs."""

import asyncio
from contextlib import asynccontextmanager

from projections.read_models import READ_MODELS
from server.runtime.fair_queue import Priority, Ticket
from server.store.keys import FOLLOWERS
from tests.support.client import eventually


@asynccontextmanager
async def filled(queue, backlog, count=None):
    """With the public's jobs, each from an address of its own."""
    release = asyncio.Event()
    tickets = [Ticket(Priority.PUBLIC, str(number), backlog) for number in range(count or backlog.in_all)]
    jobs = asyncio.gather(*(queue.run(ticket, release.wait) for ticket in tickets))
    await asyncio.sleep(0)
    assert len(queue) >= len(tickets)
    try:
        yield
    finally:
        release.set()
        await jobs


async def holds(queue, count):
    async def has_that_many():
        return len(queue) == count

    await eventually(has_that_many)


async def indexed(client):
    """The read models have no work left, which would otherwise join the queue at any moment."""
    for model in READ_MODELS.values():
        await client.app[FOLLOWERS].catch_up(model)
