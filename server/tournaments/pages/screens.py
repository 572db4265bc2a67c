"""The screens. They hold no private data: their scripts fetch it, with the token that the device has."""

from typing import Any

from aiohttp import web

from domain.refusal import Refusal
from domain.tournament.settings import PRESETS
from domain.tournament.versions import UNKNOWN_REGULATIONS
from server.http.addresses import phone_addresses, room_addresses
from server.http.web.pages import render
from server.tournaments.api.requests import tournament_id, tournaments
from server.tournaments.formats import offered_formats
from server.tournaments.pages.sheets import SHEETS

routes = web.RouteTableDef()


@routes.get("/tournaments")
async def list_page(request: web.Request) -> web.Response:
    summaries = await tournaments(request).read.summaries()
    return render(
        request, "tournaments/list.html", tournaments=summaries.tournaments, formats=offered_formats()
    )


@routes.get("/tournaments/new")
async def new_page(request: web.Request) -> web.Response:
    return render(request, "tournaments/new.html", presets=PRESETS, formats=offered_formats())


@routes.get("/tournaments/guide")
async def guide_page(request: web.Request) -> web.Response:
    return render(request, "tournaments/guide.html")


@routes.get("/card")
async def card_page(request: web.Request) -> web.Response:
    return render(request, "tournaments/card.html")


@routes.get("/tournaments/{id}")
async def public_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, "tournament")


@routes.get("/tournaments/{id}/{page:control|projector|sign-up}")
async def room_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, request.match_info["page"])


@routes.get("/tournaments/{id}/print/{sheet:" + "|".join(SHEETS) + "}")
async def print_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, "print", sheet=request.match_info["sheet"])


async def _page_of_tournament(request: web.Request, page: str, **context: Any) -> web.Response:
    try:
        view = await tournaments(request).read.view(tournament_id(request))
    except Refusal as refusal:
        if refusal.code == UNKNOWN_REGULATIONS:
            return render(request, "tournaments/missing.html", status=409, too_new=True)
        if refusal.code != "not_found":
            raise
        return render(request, "tournaments/missing.html", status=404)
    addresses = phone_addresses(request)
    context |= {"view": view, "addresses": addresses, "unreachable": not room_addresses(request)}
    return render(request, f"tournaments/{page}.html", **context)
