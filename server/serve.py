"""The server as a process: its port, its signals, and a quick, clean end."""

import asyncio
import errno
import gc
import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from server.app import running_app
from server.http.addresses import LISTENING, is_local
from server.http.connections import CONNECTIONS
from server.runtime.context import Config
from server.runtime.lifecycle import Lifecycle
from server.store import open_store
from server.store.base import Store

SHUTDOWN_SECONDS = 1.5
GC_THRESHOLDS = (10_000, 10, 100)  # records and views make no cycles, so there is little to find
# aiohttp rounds longer timers up to a whole second, which would ping a thousand sockets at once.
EXACT_TIMERS_SECONDS = 3600
# The loop waits this long for a busy thread after each of its many system calls.
SWITCH_SECONDS = 0.0005
# aiohttp unpacks up to three times this much of a compressed body before a route can refuse it.
READ_AHEAD_BYTES = 8 * 1024
ACCEPT_BACKLOG = 2048
OPEN_FILES = (65_536, 10_240)  # the second is all that macOS gives
# Windows takes seconds to refuse a connection, while a program that listens here answers at once.
ANSWER_SECONDS = 0.2
# Windows denies access to a port that Hyper-V has reserved, or that a program holds for itself alone.
PORT_TAKEN = (errno.EADDRINUSE, errno.EACCES) if sys.platform == "win32" else (errno.EADDRINUSE,)


class PortInUse(OSError):
    def __init__(self, port: int) -> None:
        super().__init__(f"port {port} is in use by another program; stop it, or choose another --port")


@asynccontextmanager
async def serving(
    database: str | None, host: str, port: int, config: Config
) -> AsyncIterator[web.Application]:
    """One app for the length of the block, which therefore refuses a restore and Stop."""
    async with open_store(database) as store, _answering(store, host, port, config, Lifecycle()) as app:
        yield app


async def serve_until_stopped(
    database: str | None,
    host: str,
    port: int,
    config: Config,
    started: Callable[[web.Application], Awaitable[None]],
) -> None:
    """`started` runs when the port is first open. A restore builds the app anew, so nothing stale is left."""
    lifecycle, is_first = Lifecycle(stop_requested()), True
    async with open_store(database) as store:
        while is_first or not lifecycle.stop.is_set():
            async with _answering(store, host, port, config, lifecycle) as app:
                _, port = app[LISTENING][0]
                if is_first:
                    await started(app)
                await lifecycle.wait()
            is_first = False
            store.watchers.clear()
            store.damaged.clear()
            await lifecycle.between_apps()


@asynccontextmanager
async def _answering(
    store: Store, host: str, port: int, config: Config, lifecycle: Lifecycle
) -> AsyncIterator[web.Application]:
    async with running_app(store, config, lifecycle) as app:
        # No access log: it would print paths and Referers, which other programs may have put tokens in.
        runner = web.AppRunner(
            app,
            access_log=None,
            shutdown_timeout=SHUTDOWN_SECONDS,
            timeout_ceil_threshold=EXACT_TIMERS_SECONDS,
            read_bufsize=READ_AHEAD_BYTES,
        )
        await runner.setup()
        assert runner.server
        app[CONNECTIONS].watch(runner.server)
        try:
            await _listen(runner, host, port)
            app[LISTENING].append((host, runner.addresses[0][1]))
            yield app
        finally:
            await runner.cleanup()


def local_url(app: web.Application) -> str:
    host, port = app[LISTENING][0]
    host = _local_host(host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _local_host(host: str) -> str:
    return "127.0.0.1" if host in ("0.0.0.0", "") else "::1" if host == "::" else host


async def _answers(host: str, port: int) -> bool:
    try:
        _, connection = await asyncio.wait_for(asyncio.open_connection(host, port), ANSWER_SECONDS)
    except OSError:
        return False
    connection.close()
    return True


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    # Windows and macOS let one program bind 127.0.0.1 and another 0.0.0.0, on the same port.
    # The organiser and the phones would then reach different servers.
    if port and is_local(_local_host(host)) and await _answers(_local_host(host), port):
        raise PortInUse(port)
    try:
        await web.TCPSite(runner, host, port, backlog=ACCEPT_BACKLOG).start()
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code in PORT_TAKEN:
            raise PortInUse(port) from None
        reason = os.strerror(code) if code and code > 0 else "no such address"
        raise OSError(f"cannot listen on {host}, port {port}: {reason}") from None


def tune_process() -> None:
    """For thousands of sockets: enough open files, and no long pauses to collect what lives for good."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            with suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                break
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


def stop_requested() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM. Windows has no such handlers, and cancels the main task instead."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
