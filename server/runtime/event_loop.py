"""Runs a server's event loop, which is uvloop's where that is installed, and on Windows keeps its port open.

There, asyncio closes the listening socket when one accept fails, as it does when a phone resets its
connection early (CPython issue 93821). The selector loop is no way out: it takes only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import structlog

T = TypeVar("T")

# Short, since others wait behind the connection that failed; but a lasting fault must not spin.
ACCEPT_RETRY_SECONDS = 0.01

log = structlog.get_logger()


async def keep_accepting(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """The next connection that can be accepted. It fails only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            log.warning("a connection could not be accepted", errno=error.errno)
            await asyncio.sleep(ACCEPT_RETRY_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(keep_accepting(super().accept, listener))

    def _new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    try:
        from uvloop import new_event_loop as _new_loop
    except ImportError:
        _new_loop = asyncio.new_event_loop  # type: ignore[assignment]


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    """In place of `asyncio.run`, for whatever listens on a port."""
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        return runner.run(main)
