"""The processes and threads that do all long work, so that none of it holds up the event loop."""

import asyncio
import contextvars
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar, TypeVarTuple

from server.runtime.fair_queue import FairQueue, Priority, Ticket
from server.runtime.pacing import charge

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

START_METHOD = "spawn"  # a server has threads, so a fork of it may hang
MAX_PROCESSES = 4
PUBLIC_PROCESSES = 1
SLOW_PROCESSES = 1
KEPT_FOR_EVENTS = 1
# Threads share the GIL, so more would be no faster. Each priority has its own, and waits for no other.
THREADS_OF_A_PRIORITY = 2


class Workers:
    """They start on first use.

    `alone` is for a command that has no threads and serves no games: its processes
    may be forked, which is quicker, and need not give way to it.
    """

    def __init__(self, processes: int | None = None, alone: bool = False) -> None:
        self.process_count = processes or min(MAX_PROCESSES, max(2, (os.cpu_count() or 1) - 1))
        self._alone = alone
        threads = dict.fromkeys(Priority, THREADS_OF_A_PRIORITY)
        self.process_queue = FairQueue(
            self.process_count, {Priority.PUBLIC: PUBLIC_PROCESSES}, KEPT_FOR_EVENTS
        )
        self.slow_queue = FairQueue(SLOW_PROCESSES, {})
        self.thread_queue = FairQueue(sum(threads.values()), threads)
        self._processes: ProcessPoolExecutor | None = None
        self._threads = ThreadPoolExecutor(sum(threads.values()), "worker")

    def require_room(self, ticket: Ticket) -> None:
        """Refuses early, before a job's input is read."""
        self.process_queue.require_room(ticket)
        self.thread_queue.require_room(ticket)

    async def in_process(self, ticket: Ticket, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The work, its arguments and its result must pickle."""
        return await self.process_queue.run(ticket, partial(self._with_a_retry, partial(work, *arguments)))

    async def in_slow_process(
        self, ticket: Ticket, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """For work that takes seconds. It has a process of its own, so that no quick job waits behind it."""
        return await self.slow_queue.run(ticket, partial(self._with_a_retry, partial(work, *arguments)))

    async def in_thread(self, ticket: Ticket, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """For work on large state, which would cost more to pickle than to do. It slows the loop."""
        loop, context, job = asyncio.get_running_loop(), contextvars.copy_context(), partial(work, *arguments)
        result, seconds = await self.thread_queue.run(
            ticket, lambda: loop.run_in_executor(self._threads, context.run, _timed, job)
        )
        charge(seconds)
        return result

    def close(self) -> None:
        self.process_queue.close()
        self.slow_queue.close()
        self.thread_queue.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._processes:
            self._processes.shutdown(cancel_futures=True)

    async def _with_a_retry(self, job: Callable[[], T]) -> T:
        """One process that dies breaks the whole pool, and every job in it."""
        try:
            return await self._submit(job)
        except BrokenProcessPool:
            return await self._submit(job)

    async def _submit(self, job: Callable[[], T]) -> T:
        if self._processes is None:
            context = multiprocessing.get_context(None if self._alone else START_METHOD)
            reserved = 0 if self._alone else KEPT_FOR_EVENTS + SLOW_PROCESSES
            self._processes = ProcessPoolExecutor(
                self.process_count + reserved, context, _serve_parent, (self._alone,)
            )
        pool = self._processes
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._processes is pool:
                self._processes = None
            raise


def _timed(job: Callable[[], T]) -> tuple[T, float]:
    began = time.thread_time()
    return job(), time.thread_time() - began


def _serve_parent(alone: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32" and not alone:
        os.nice(5)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
