"""Who gets a worker, and in which order."""

import asyncio
import os
import random
from collections import Counter
from contextlib import closing

import pytest

from domain.limits import Backlog
from domain.refusal import Refusal
from server.runtime.fair_queue import FairQueue, Priority, Ticket
from server.runtime.workers import Workers

FEW = Backlog("jobs", per_address=2, in_all=3)


def public(address, backlog=None):
    return Ticket(Priority.PUBLIC, address, backlog)


class Jobs:
    """Each runs until the test ends it."""

    def __init__(self, places=1):
        self.queue = FairQueue(places, {Priority.PUBLIC: 1})
        self.started, self.running, self.tasks = [], {}, {}

    async def add(self, **tickets):
        for name, ticket in tickets.items():
            self.tasks[name] = asyncio.create_task(self.queue.run(ticket, lambda name=name: self._work(name)))
        await self.settle()

    async def _work(self, name):
        self.started.append(name)
        self.running[name] = asyncio.Event()
        await self.running[name].wait()

    async def end(self, name):
        self.running.pop(name).set()
        await self.settle()

    async def end_all(self):
        while self.running:
            await self.end(next(iter(self.running)))
        return " ".join(self.started)

    async def settle(self):
        for _ in range(8):
            await asyncio.sleep(0)


async def test_a_higher_priority_goes_first():
    jobs = Jobs()
    await jobs.add(first=public("a"), **{each.name: Ticket(each) for each in reversed(Priority)})
    assert await jobs.end_all() == "first EVENT OFFICIAL LIVE LOADING PUBLIC"


async def test_addresses_take_turns_however_many_kinds_of_work_one_sends():
    jobs = Jobs()
    await jobs.add(a1=public("a"), a2=public("a"), a3=public("a", FEW), a4=public("a"))
    await jobs.add(b1=public("b"), b2=public("b"), c1=public("c"))
    assert await jobs.end_all() == "a1 b1 c1 a3 b2 a2 a4"


async def test_the_public_leaves_a_worker_free():
    jobs = Jobs(places=2)
    await jobs.add(a=public("a"), b=public("b"), bot=Ticket(Priority.LIVE))
    assert jobs.started == ["a", "bot"]
    assert await jobs.end_all() == "a bot b"


async def test_a_pairing_waits_for_no_bot_and_takes_no_place_from_one():
    jobs = Jobs()
    jobs.queue = Workers(processes=1).process_queue
    await jobs.add(bot=Ticket(Priority.LIVE), next_bot=Ticket(Priority.LIVE), pairing=Ticket(Priority.EVENT))
    assert jobs.started == ["bot", "pairing"]
    await jobs.end("bot")
    assert jobs.started == ["bot", "pairing", "next_bot"]
    await jobs.end_all()


async def test_a_backlog_bounds_each_address_and_all_together():
    jobs = Jobs()
    await jobs.add(**{name: public(name[0], FEW) for name in ("a1", "a2", "a3", "b1", "c1")}, d=public("d"))
    refused = {name: task.exception() for name, task in jobs.tasks.items() if task.done()}
    assert {name: error.code for name, error in refused.items()} == {"a3": "too_fast", "c1": "too_fast"}
    assert await jobs.end_all() == "a1 b1 d a2"


async def test_a_cancelled_job_gives_up_its_place_in_line_but_not_a_busy_worker():
    jobs = Jobs()
    await jobs.add(running=public("a", FEW), waiting=public("a", FEW))
    with pytest.raises(Refusal):
        jobs.queue.require_room(public("a", FEW))
    for task in jobs.tasks.values():
        task.cancel()
    await jobs.settle()
    await jobs.add(later=public("a", FEW))
    assert jobs.started == ["running"]
    assert await jobs.end_all() == "running later"


@pytest.mark.parametrize("seed", range(5))
async def test_no_place_is_lost_or_given_twice_whenever_jobs_are_cancelled(seed):
    chance, queue, running = random.Random(seed), FairQueue(3, {Priority.PUBLIC: 1}), Counter()
    tasks, seen = [], []

    async def work(priority):
        running[priority] += 1
        seen.append((running.total(), running[Priority.PUBLIC]))
        for _ in range(chance.randrange(12)):
            await asyncio.sleep(0)
        running[priority] -= 1

    for _ in range(300):
        ticket = Ticket(chance.choice(list(Priority)), chance.choice("abc"))
        tasks.append(asyncio.create_task(queue.run(ticket, lambda ticket=ticket: work(ticket.priority))))
        await asyncio.sleep(0)
        chance.choice(tasks[-5:]).cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for _ in range(20):
        await asyncio.sleep(0)
    assert {type(outcome) for outcome in outcomes} == {type(None), asyncio.CancelledError}
    assert [max(counts) for counts in zip(*seen, strict=True)] == [3, 1]
    assert len(queue) == 0


def _die_once(mark):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return "done"


async def test_a_job_whose_process_dies_is_done_by_a_new_one(tmp_path):
    with closing(Workers(1)) as workers:
        assert await workers.in_process(Ticket(Priority.EVENT), _die_once, tmp_path / "mark") == "done"
