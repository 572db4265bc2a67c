"""A request's first step: its connection is noted, and it takes its turn in its address's line."""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from domain.refusal import Refusal
from server.http.callers import address_of, identify
from server.http.connections import CONNECTIONS
from server.http.delivery import deliver
from server.http.lines import in_line
from server.http.problems import problem_response
from server.identity.people import is_trusted
from server.runtime.context import RUNTIME
from server.store.base import Unavailable


def admission(app: web.Application) -> Middleware:
    limits, connections = app[RUNTIME].limits, app[CONNECTIONS]
    rate = app[RUNTIME].throttle(limits.requests_per_address, "requests from this address")

    async def in_its_turn(request: web.Request, handler: Handler) -> web.StreamResponse:
        person, address = None, address_of(request)
        # Whether a bad token is refused is the route's business.
        with suppress(Refusal, Unavailable):
            person = await identify(request)
        if not is_trusted(person):
            rate.spend(address)
        connecting = request.path.startswith("/static/") or request.path.endswith("/ws")
        work = partial(deliver, request, handler)
        return await in_line(app, address, person, work, "connecting" if connecting else "other")

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        if (transport := request.transport) is None:
            raise ConnectionResetError
        connections.asked(transport)
        response = None
        try:
            response = await (in_its_turn if limits.rates_on else deliver)(request, handler)
        except Refusal as refusal:
            response = await deliver(request, partial(_refused, refusal))
        finally:
            if isinstance(response, web.FileResponse) and (sending := asyncio.current_task()):
                sending.add_done_callback(lambda _: connections.answered(transport))
            else:
                connections.answered(transport)
        return response

    return middleware


async def _refused(refusal: Refusal, request: web.Request) -> web.StreamResponse:
    return problem_response(refusal)
