"""Strangers' pages and scoresheets hold up neither an arbiter nor a player."""

import asyncio

from server.disputes import clerk
from tests.server.disputes.test_flags_and_rulings import game_with_arbiter
from tests.support.client import eventually


async def test_strangers_take_one_worker_by_turns_and_their_line_is_bounded(client, monkeypatch):
    game, started, release = await game_with_arbiter(client), [], asyncio.Event()

    async def run(work, *arguments):
        started.append(work.__name__)
        if work.__name__ == "_read":
            await release.wait()
        return work(*arguments)

    def audit(seat):
        return client.call("GET", f"/audit/{game.id}", token=game.tokens[seat])

    def waiting(count):
        async def are_waiting():
            return client.app[clerk.CLERK]._waiting.total() == count

        return eventually(are_waiting)

    monkeypatch.setattr(client.workers, "run", run)
    monkeypatch.setattr(clerk, "MAX_WAITING_PER_ADDRESS", 4)
    sheets = asyncio.gather(*(client.call("POST", "/api/scoresheets", "Note") for _ in range(3)))
    await waiting(3)
    players = asyncio.create_task(audit(1))
    await waiting(4)
    assert (await audit(None)).status == 429
    assert (await audit("arbiter")).status == 200
    release.set()
    await asyncio.gather(sheets, players)
    assert started == ["_read", "why_panel", "why_panel", "_read", "_read"]
