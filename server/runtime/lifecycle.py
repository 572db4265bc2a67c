"""What the app may ask of the process that serves it."""

import asyncio
import hmac
import secrets
from collections.abc import Awaitable, Callable

from domain.refusal import Refusal


def proof(nonce: str, challenge: str) -> str:
    """Shows that one knows a start's nonce, without giving it away."""
    return hmac.new(nonce.encode(), challenge.encode(errors="replace"), "sha256").hexdigest()


class Lifecycle:
    """It outlives the app, which is built anew after a restore. Without `stop`, nobody waits on it."""

    def __init__(self, stop: asyncio.Event | None = None) -> None:
        self.stop = stop or asyncio.Event()
        self.nonce = secrets.token_hex(16)
        self._is_followed = stop is not None
        self._restart = asyncio.Event()
        self._meanwhile: Callable[[], Awaitable[object]] | None = None

    def restart(self, meanwhile: Callable[[], Awaitable[object]]) -> None:
        """The app is closed, `meanwhile` has the store to itself, and a new app is built."""
        self._require_followed()
        self._meanwhile = meanwhile
        self._restart.set()

    def ask_to_stop(self) -> None:
        self._require_followed()
        self.stop.set()

    def _require_followed(self) -> None:
        if not self._is_followed:
            raise Refusal(
                "embedded", "this server is part of another program, which alone starts and stops it"
            )

    async def wait(self) -> None:
        """Until the app is to be closed."""
        waits = [asyncio.create_task(event.wait()) for event in (self.stop, self._restart)]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            # This is how Ctrl-C comes on Windows.
            self.stop.set()
            raise
        finally:
            for each in waits:
                each.cancel()

    async def between_apps(self) -> None:
        meanwhile, self._meanwhile = self._meanwhile, None
        self._restart.clear()
        if meanwhile:
            await meanwhile()
