import asyncio

import pytest

from server.store import giving_way
from server.store.giving_way import GivingWay


class Log:
    """While it is `busy`, something has been written whenever it is asked."""

    busy, end, looks = True, 0, 0

    async def log_end(self):
        self.end += self.busy
        return self.end

    async def was_written(self, start, end):
        self.looks += 1
        return True


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(giving_way, "monotonic", lambda: now[0])
    return now


async def test_work_waits_for_a_quiet_log_and_a_search_gets_only_a_few_seconds_of_it(clock):
    log, done = Log(), []
    way = GivingWay(log, quiet_seconds=0.001)

    async def a_second_each():
        for piece in range(20):
            async with way.work():
                clock[0] += 1
                done.append(piece)

    async def done_once_it_rests():
        enough = log.looks + 3
        while log.looks < enough:
            await asyncio.sleep(0.001)
        return len(done)

    working = asyncio.create_task(a_second_each())
    assert await done_once_it_rests() == 1
    clock[0] += 50
    assert await done_once_it_rests() == 2
    with way.hurried():
        assert await done_once_it_rests() == 7
    log.busy = False
    await working
    assert len(done) == 20
