"""The organiser hides a trial event, and puts it back."""

from aiohttp import web

from server.games.hidden_events import hide, put_back
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.store.keys import STORE
from server.tournaments.api.requests import TOURNAMENT, tournament_id, tournaments

routes = Routes("Running a tournament")


@routes("PUT", TOURNAMENT + "/hidden", ORGANISER)
async def hide_event(request: web.Request) -> None:
    """Take an event off the list. Its addresses and cards go on working."""
    await hide(request.app[STORE], await _streams(request))


@routes("DELETE", TOURNAMENT + "/hidden", ORGANISER)
async def put_event_back(request: web.Request) -> None:
    """Put a hidden event back on the list."""
    await put_back(request.app[STORE], await _streams(request))


async def _streams(request: web.Request) -> list[str]:
    return [(await tournaments(request).cache.get(tournament_id(request))).id]
