"""What the app may ask of the process that serves it."""

import asyncio
from collections.abc import Awaitable, Callable


class Lifecycle:
    """It outlives the app, which is built anew after a restore."""

    def __init__(self, stop: asyncio.Event | None = None) -> None:
        self.stop = stop or asyncio.Event()
        self._restart = asyncio.Event()
        self._meanwhile: Callable[[], Awaitable[object]] | None = None

    def restart(self, meanwhile: Callable[[], Awaitable[object]]) -> None:
        """The app is closed, `meanwhile` has the store to itself, and a new app is built."""
        self._meanwhile = meanwhile
        self._restart.set()

    async def wait(self) -> None:
        """Until the app is to be closed."""
        waits = [asyncio.create_task(event.wait()) for event in (self.stop, self._restart)]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in waits:
                each.cancel()

    async def between_apps(self) -> None:
        meanwhile, self._meanwhile = self._meanwhile, None
        self._restart.clear()
        if meanwhile:
            await meanwhile()
