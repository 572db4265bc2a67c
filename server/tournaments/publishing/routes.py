"""The routes of the site and the protocol, of a tournament or of a whole championship."""

from aiohttp import web

from domain.limits import MAX_PROTOCOL_LINE_LENGTH, MOST_OFFICIALS
from domain.refusal import Refusal
from domain.value import Value
from projections.language import Language
from server.http.downloads import attachment
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import render
from server.runtime.fair_queue import Priority
from server.store.keys import STORE
from server.tournaments.api.requests import CHAMPIONSHIP, TOURNAMENT, event_id, streams_of, tournaments
from server.tournaments.bodies import ProtocolDetails, Signatory
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.pages.screens import missing_page
from server.tournaments.pages.sheets import as_sheet
from server.tournaments.personal_data import PROTOCOLS, tidy
from server.tournaments.publishing.protocol import protocol_of
from server.tournaments.publishing.publication import publication_of, title_of
from server.tournaments.publishing.site import site_of
from server.tournaments.sections import kept

routes = Routes("Publishing")
pages = Routes()

EVENT_PAGE = "/{kind:tournaments|championships}/{id}"


class ProtocolChoices(Value, frozen=True):
    # Only what the public may see of the players, for a copy that is pinned up or put online.
    public: bool = False
    lang: Language | None = None


async def _published(request: web.Request) -> list[LiveTournament]:
    """A section in which nobody plays is left out, unless all are empty."""
    streams = await streams_of(request)
    return [live for live in streams if not live.state.is_empty] or kept(streams)


@routes("GET", TOURNAMENT + "/site", ORGANISER, media_type="application/zip")
async def site(request: web.Request) -> web.Response:
    """A static site in the request's language: standings, rounds, bracket, finished games and the archive.

    It shows what the public may see.
    """
    read = tournaments(request).read
    archives = [await read.archive(live.id, Priority.OFFICIAL) for live in await _published(request)]
    event = await publication_of(request, [(each.state, each.head) for each in archives], organiser=False)
    content = await site_of(request, event, [each.content for each in archives])
    return attachment(content, "application/zip", f"site-{event.id}.zip", event.title)


@routes("GET", CHAMPIONSHIP + "/site", ORGANISER, media_type="application/zip")
async def championship_site(request: web.Request) -> web.Response:
    """One static site for all the sections, with the table of schools."""
    return await site(request)


@routes("GET", TOURNAMENT + "/protocol", ORGANISER)
async def protocol_details(request: web.Request) -> ProtocolDetails:
    """The protocol's venue, dates and officials. A championship's sections share them."""
    return await PROTOCOLS.get(request.app[STORE], await event_id(request)) or ProtocolDetails()


@routes("PUT", TOURNAMENT + "/protocol", ORGANISER)
async def set_protocol_details(request: web.Request, body: ProtocolDetails) -> ProtocolDetails:
    """Replace them, also after the close. No record changes."""
    id = await event_id(request)
    officials = (Signatory(tidy(each.role), tidy(each.name)) for each in body.officials)
    details = ProtocolDetails(
        tidy(body.venue), tidy(body.dates), tuple(each for each in officials if each.role or each.name)
    )
    await request.app[STORE].write(PROTOCOLS.overwriting(id, details))
    return details


@routes("DELETE", TOURNAMENT + "/protocol", ORGANISER)
async def erase_protocol_details(request: web.Request) -> None:
    """Erase them."""
    await PROTOCOLS.erase(request.app[STORE], await event_id(request))


@pages("GET", EVENT_PAGE + "/protocol", PUBLIC)
async def protocol_page(request: web.Request) -> web.Response:
    try:
        first = (await _published(request))[0].state
    except Refusal as refusal:
        return missing_page(request, refusal)
    data = {"tournament": first.id, "mostOfficials": MOST_OFFICIALS, "longestLine": MAX_PROTOCOL_LINE_LENGTH}
    return render(
        request, "publishing/print.html", title=title_of(request.match_info["id"], first), data=data
    )


@pages("GET", EVENT_PAGE + "/sheets/protocol", ORGANISER)
async def protocol_sheet(request: web.Request, query: ProtocolChoices) -> web.Response:
    streams = [await tournaments(request).read.settled(live.id) for live in await _published(request)]
    event = await publication_of(request, [(live.state, live.head) for live in streams], not query.public)
    return as_sheet(await protocol_of(request, event, not query.public))
