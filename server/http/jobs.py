"""Gives a request's long work to the workers, at its caller's priority."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from aiohttp import web

from domain.limits import WAITING_PAGES, Backlog
from domain.refusal import Refusal
from server.http.callers import address_of, caller
from server.identity.people import is_trusted
from server.runtime.context import RUNTIME
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.pacing import out_of_line

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def ticket_of(request: web.Request, backlog: Backlog) -> Ticket:
    """An official is never refused. The job of a caller who has hung up is dropped when its turn comes."""
    try:
        person = await caller(request)
    except Refusal:
        # Whether a bad token is refused is the route's business.
        person = None
    priority, bound = (Priority.OFFICIAL, None) if is_trusted(person) else (Priority.PUBLIC, backlog)
    return Ticket(priority, address_of(request), bound, person is not None, lambda: request.transport is None)


async def shared_ticket_of(request: web.Request, backlog: Backlog) -> Ticket:
    """For a job that others may join, which must outlast its first caller."""
    return (await ticket_of(request, backlog))._replace(abandoned=lambda: False)


async def require_room(request: web.Request, backlog: Backlog) -> None:
    request.app[RUNTIME].workers.require_room(await ticket_of(request, backlog))


async def in_process(
    request: web.Request, backlog: Backlog, work: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    ticket = await ticket_of(request, backlog)
    async with out_of_line():
        return await request.app[RUNTIME].workers.in_process(ticket, work, *arguments)


async def in_thread(
    request: web.Request,
    work: Callable[[*Arguments], T],
    *arguments: *Arguments,
    backlog: Backlog = WAITING_PAGES,
) -> T:
    return await request.app[RUNTIME].workers.in_thread(await ticket_of(request, backlog), work, *arguments)
