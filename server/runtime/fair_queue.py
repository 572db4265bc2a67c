"""Decides which job starts next: by priority, and within one by turns between addresses."""

import asyncio
from collections import Counter, OrderedDict, deque
from collections.abc import Awaitable, Callable, Mapping
from enum import IntEnum
from typing import NamedTuple, TypeVar

from domain.limits import Backlog
from domain.refusal import Refusal

T = TypeVar("T")


class Priority(IntEnum):
    EVENT = 0  # pairing, and whatever else a running tournament waits for
    OFFICIAL = 1
    LIVE = 2  # bots, and the viewers of running games
    LOADING = 3  # a tournament, for whoever asks: the organiser may be one of them
    PUBLIC = 4


class Ticket(NamedTuple):
    """Whose job it is. Without a `backlog` it is never refused, so its caller must bound its number."""

    priority: Priority
    address: str = ""
    backlog: Backlog | None = None
    signed_in: bool = False
    abandoned: Callable[[], bool] = lambda: False

    @property
    def line(self) -> object:
        """A hall shares one address, so its kinds of work take turns too, as do players and strangers."""
        return self.backlog, self.signed_in


class _Job(NamedTuple):
    ticket: Ticket
    turn: asyncio.Future[None]


class FairQueue:
    """Runs `places` jobs at once, of which a priority has at most its share.

    A running tournament has `kept_for_events` places more, which nobody else can take.
    """

    def __init__(self, places: int, shares: Mapping[Priority, int], kept_for_events: int = 0) -> None:
        self._kept_for_events = kept_for_events
        self._places = places
        self._shares = shares
        self._running: Counter[Priority] = Counter()
        self._waiting: dict[Priority, OrderedDict[str, OrderedDict[object, deque[_Job]]]] = {
            priority: OrderedDict() for priority in Priority
        }
        # Jobs that wait or run, by backlog and address. The address None counts them all.
        self._held: Counter[tuple[Backlog | None, str | None]] = Counter()

    def __len__(self) -> int:
        """The jobs that wait or run."""
        return self._held.total() // 2

    def require_room(self, ticket: Ticket) -> None:
        if (backlog := ticket.backlog) and (
            self._held[backlog, ticket.address] >= backlog.per_address
            or self._held[backlog, None] >= backlog.in_all
        ):
            raise Refusal("too_fast", f"too many {backlog.what} are waiting; try again in a moment")

    async def run(self, ticket: Ticket, work: Callable[[], Awaitable[T]]) -> T:
        """Cancelled while it waits, a job leaves. Once begun it keeps its place, as its worker is busy."""
        self.require_room(ticket)
        job = _Job(ticket, asyncio.get_running_loop().create_future())
        lines = self._waiting[ticket.priority].setdefault(ticket.address, OrderedDict())
        lines.setdefault(ticket.line, deque()).append(job)
        self._count(ticket, 1)
        self._fill_places()
        try:
            await job.turn
        except asyncio.CancelledError:
            if job.turn.cancelled():
                self._leave_line(job)
                self._count(ticket, -1)
            else:
                self._finish(ticket)
            raise

        async def started() -> T:
            return await work()

        # As a task, even a job that cannot start gives its place back.
        running = asyncio.create_task(started())
        running.add_done_callback(lambda _: self._finish(ticket))
        return await asyncio.shield(running)

    def close(self) -> None:
        for priority in Priority:
            while job := self._take(priority):
                job.turn.cancel()

    def _fill_places(self) -> None:
        for priority in Priority:
            while self._has_place(priority) and (job := self._take(priority)):
                if job.turn.cancelled() or job.ticket.abandoned():
                    job.turn.cancel()
                else:
                    self._running[priority] += 1
                    job.turn.set_result(None)

    def _has_place(self, priority: Priority) -> bool:
        share = self._shares.get(priority, self._places)
        events = self._running[Priority.EVENT]
        if priority == Priority.EVENT and events < self._kept_for_events:
            return True
        taken = self._running.total() - min(events, self._kept_for_events)
        return taken < self._places and self._running[priority] < share

    def _take(self, priority: Priority) -> _Job | None:
        if not self._waiting[priority]:
            return None
        lines = next(iter(self._waiting[priority].values()))
        job = next(iter(lines.values()))[0]
        self._leave_line(job)
        self._send_to_the_back(job.ticket)
        return job

    def _finish(self, ticket: Ticket) -> None:
        self._running[ticket.priority] -= 1
        self._count(ticket, -1)
        # Those who came while this job ran go before its address's next.
        self._send_to_the_back(ticket)
        self._fill_places()

    def _send_to_the_back(self, ticket: Ticket) -> None:
        addresses = self._waiting[ticket.priority]
        if lines := addresses.get(ticket.address):
            addresses.move_to_end(ticket.address)
            if ticket.line in lines:
                lines.move_to_end(ticket.line)

    def _leave_line(self, job: _Job) -> None:
        ticket, addresses = job.ticket, self._waiting[job.ticket.priority]
        lines = addresses.get(ticket.address)
        if lines and job in lines.get(ticket.line, ()):
            lines[ticket.line].remove(job)
            if not lines[ticket.line]:
                del lines[ticket.line]
            if not lines:
                del addresses[ticket.address]

    def _count(self, ticket: Ticket, change: int) -> None:
        for key in ((ticket.backlog, ticket.address), (ticket.backlog, None)):
            self._held[key] += change
            if not self._held[key]:
                del self._held[key]
