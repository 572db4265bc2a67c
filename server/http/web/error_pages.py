from aiohttp import web
from aiohttp.typedefs import Handler

from domain.refusal import Refusal
from server.http.web.pages import is_for_a_person, render
from server.store.base import GAME_STREAMS, Damaged, Unavailable


@web.middleware
async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A person who mistypes an address, or comes during an outage, gets a page. A program gets a problem."""
    try:
        return await handler(request)
    except (web.HTTPNotFound, Refusal, Unavailable, Damaged) as error:
        if not is_for_a_person(request) or request.path.startswith("/api/"):
            raise
        if isinstance(error, Damaged):
            return render(
                request, "web/damaged.html", status=409, is_game=error.stream.startswith(GAME_STREAMS)
            )
        if isinstance(error, Unavailable):
            return render(request, "web/unavailable.html", status=503)
        if isinstance(error, Refusal) and error.code != "not_found":
            raise
        return render(request, "web/not-found.html", status=404)
