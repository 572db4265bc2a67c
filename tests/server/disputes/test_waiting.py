"""Strangers' pages and scoresheets hold up neither an arbiter nor a player."""

import asyncio

import pytest

from domain.limits import WAITING_AUDITS
from tests.server.disputes.test_flags_and_rulings import game_with_arbiter
from tests.support.client import eventually
from tests.support.queues import filled, holds


@pytest.fixture
def started(client, monkeypatch):
    names = []

    async def submit(job):
        names.append(job.func.__name__)
        return job()

    monkeypatch.setattr(client.workers, "_submit", submit)
    return names


async def test_strangers_take_one_worker_by_turns_and_their_line_is_bounded(client, started):
    game, queue = await game_with_arbiter(client), client.workers.process_queue

    def audit(seat):
        return client.call("GET", f"/audit/{game.id}", token=game.tokens[seat])

    sheet_count = WAITING_AUDITS.per_address - 1
    async with filled(queue, WAITING_AUDITS, 1):
        sheets = asyncio.gather(
            *(client.call("POST", "/api/scoresheets", "Note") for _ in range(sheet_count))
        )
        await holds(queue, 1 + sheet_count)
        players = asyncio.create_task(audit(1))
        await holds(queue, 2 + sheet_count)
        assert (await audit(None)).status == 429
        assert (await audit("arbiter")).status == 200
    await asyncio.gather(sheets, players)
    assert started == ["why_panel", "_read", "why_panel"] + ["_read"] * (sheet_count - 1)


async def test_nothing_is_worked_out_for_a_caller_who_has_hung_up(client, started, monkeypatch):
    queue, tickets = client.workers.process_queue, []

    async def has_hung_up():
        return tickets[0].abandoned()

    async with filled(queue, WAITING_AUDITS, 1):
        monkeypatch.setattr(queue, "require_room", tickets.append)
        sheet = asyncio.create_task(client.call("POST", "/api/scoresheets", "Note"))
        await holds(queue, 2)
        sheet.cancel()
        await eventually(has_hung_up)
    await holds(queue, 0)
    assert started == []
