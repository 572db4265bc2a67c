"""The organiser hides a trial event, and puts it back."""

from aiohttp import web

from server.games.hidden_events import HIDDEN
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.store.keys import STORE
from server.tournaments.api.requests import TOURNAMENT, event_id

routes = Routes("Running a tournament")


@routes("PUT", TOURNAMENT + "/hidden", ORGANISER)
async def hide_event(request: web.Request) -> None:
    """Take an event off the list, or a section's whole championship. Addresses and cards go on working."""
    await HIDDEN.put(request.app[STORE], await event_id(request), True)


@routes("DELETE", TOURNAMENT + "/hidden", ORGANISER)
async def put_event_back(request: web.Request) -> None:
    """Put a hidden event back on the list."""
    await HIDDEN.erase(request.app[STORE], await event_id(request))
