"""Other processes for long thinking, which on a thread would still hold up every game."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_WORKERS = 4


class Workers:
    """The processes start on first use. The function and its arguments must pickle."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await self._submit(function, *arguments)
        except BrokenProcessPool:
            return await self._submit(function, *arguments)

    async def _submit(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._pool is None:
            count = min(MAX_WORKERS, max(2, (os.cpu_count() or 1) - 1))
            self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _serve_parent)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, function, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
