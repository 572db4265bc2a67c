"""Bots' games by the hundred: on every core, with a progress bar."""

import asyncio
import os
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers

T = TypeVar("T")

MOST_PROCESSES = 60  # Windows waits for no more

processes_option = click.option(
    "--processes",
    type=click.IntRange(1, MOST_PROCESSES),
    help="How many play at once.  [default: one for each core]",
)


def play_many(play: Callable[[int], T], count: int, processes: int | None) -> list[T]:
    """`play` of each number below `count`, in order. It must pickle, and depend on that number alone."""
    return asyncio.run(_play_many(play, count, min(processes or os.cpu_count() or 1, count, MOST_PROCESSES)))


async def _play_many(play: Callable[[int], T], count: int, processes: int) -> list[T]:
    workers, numbers = Workers(processes, alone=True), iter(range(count))
    played: dict[int, T] = {}
    # Rich's bar draws from a thread, and a process with threads must not fork.
    with click.progressbar(length=count, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:

        async def take_turns() -> None:
            for number in numbers:
                played[number] = await workers.in_process(Ticket(Priority.LIVE), play, number)
                progress.update(1)

        try:
            await asyncio.gather(*(take_turns() for _ in range(processes)))
        finally:
            workers.close()
    return [played[number] for number in range(count)]
