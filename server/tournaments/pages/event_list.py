"""The page that lists the events."""

from typing import Any

from aiohttp import web

from domain.limits import EVENTS_ON_A_PAGE, MAX_SEARCH_LENGTH
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.store.keys import STORE
from server.tournaments import wording
from server.tournaments.formats import offered_formats
from server.tournaments.listing import ListedEvent, Wanted, listed_events
from server.tournaments.screen.paging import page_of
from server.tournaments.screen.schemas import Start

pages = Routes()


class WantedPage(Wanted, frozen=True):
    start: Start = 0


@pages("GET", "/tournaments", PUBLIC)
async def list_page(request: web.Request, query: WantedPage) -> web.Response:
    events = await listed_events(request.app[STORE], Wanted(query.find))
    page = page_of(events, query.start, EVENTS_ON_A_PAGE, lambda each: each)
    return _render(request, "list", events=page.items, page=page, find=query.find, longest=MAX_SEARCH_LENGTH)


@pages("GET", "/tournaments/hidden", ORGANISER)
async def hidden_part(request: web.Request, query: Wanted) -> web.Response:
    """A piece of the list's page, which its script fetches with the organiser's token."""
    events = await listed_events(request.app[STORE], Wanted(query.find, hidden=True))
    response = _render(request, "events", events=events, for_organiser=True)
    response.headers["Cache-Control"] = "no-store"
    return response


def _render(request: web.Request, template: str, **context: Any) -> web.Response:
    def dates_of(event: ListedEvent) -> str:
        return wording.days(*event.moments, language_of(request))

    context |= {"formats": offered_formats(), "dates_of": dates_of}
    return render(request, f"tournaments/{template}.html", **context)
