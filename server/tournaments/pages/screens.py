"""The screens. They hold no private data: their scripts fetch it, with the token that the device has."""

from typing import Any

from aiohttp import web

from domain.limits import MAX_SEARCH_LENGTH
from domain.refusal import Refusal
from domain.tournament.settings import PRESETS
from domain.tournament.versions import UNKNOWN_REGULATIONS
from server.http.addresses import phone_addresses, room_addresses
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.store.keys import STORE
from server.tournaments import wording
from server.tournaments.api.requests import tournament_id, tournaments
from server.tournaments.formats import offered_formats
from server.tournaments.listing import Wanted, listed_events, moments_of
from server.tournaments.pages.sheets import SHEETS

pages = Routes()


@pages("GET", "/tournaments", PUBLIC)
async def list_page(request: web.Request, query: Wanted) -> web.Response:
    return await _list(request, "list", Wanted(query.find))


@pages("GET", "/tournaments/hidden", ORGANISER)
async def hidden_events(request: web.Request, query: Wanted) -> web.Response:
    """A piece of the list's page, which its script fetches with the organiser's token."""
    response = await _list(request, "events", Wanted(query.find, hidden=True))
    response.headers["Cache-Control"] = "no-store"
    return response


async def _list(request: web.Request, template: str, wanted: Wanted) -> web.Response:
    language = language_of(request)
    return render(
        request,
        f"tournaments/{template}.html",
        tournaments=await listed_events(request.app[STORE], wanted),
        wanted=wanted,
        longest_search=MAX_SEARCH_LENGTH,
        formats=offered_formats(),
        dates_of=lambda event: wording.days(*moments_of(event), language),
    )


@pages("GET", "/tournaments/new", PUBLIC)
async def new_page(request: web.Request) -> web.Response:
    return render(request, "tournaments/new.html", presets=PRESETS, formats=offered_formats())


@pages("GET", "/tournaments/guide", PUBLIC)
async def guide_page(request: web.Request) -> web.Response:
    return render(request, "tournaments/guide.html")


@pages("GET", "/card", PUBLIC)
async def card_page(request: web.Request) -> web.Response:
    return render(request, "tournaments/card.html")


@pages("GET", "/tournaments/{id}", PUBLIC)
async def public_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, "tournament")


@pages("GET", "/tournaments/{id}/{page:control|projector|sign-up}", PUBLIC)
async def room_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, request.match_info["page"])


@pages("GET", "/tournaments/{id}/print/{sheet:" + "|".join(SHEETS) + "}", PUBLIC)
async def print_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, "print", sheet=request.match_info["sheet"])


async def _page_of_tournament(request: web.Request, page: str, **context: Any) -> web.Response:
    try:
        view = await tournaments(request).read.outline(tournament_id(request))
    except Refusal as refusal:
        return missing_page(request, refusal)
    addresses = phone_addresses(request)
    context |= {"view": view, "addresses": addresses, "unreachable": not room_addresses(request)}
    return render(request, f"tournaments/{page}.html", **context)


def missing_page(request: web.Request, refusal: Refusal) -> web.Response:
    if refusal.code == UNKNOWN_REGULATIONS:
        return render(request, "tournaments/missing.html", status=409, too_new=True)
    if refusal.code != "not_found":
        raise refusal
    return render(request, "tournaments/missing.html", status=404)
