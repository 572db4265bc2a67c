"""A server must stop, whatever its background work does with a cancel."""

import asyncio
from contextlib import suppress

from server.runtime.background import Background


async def test_work_that_swallows_a_cancel_is_still_ended():
    background, steps = Background(), []

    async def work():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        steps.append("went on")
        await asyncio.Event().wait()

    background.start(work())
    await asyncio.sleep(0)
    await background.close()
    assert steps == ["went on"]
