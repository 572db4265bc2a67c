"""The screens. They hold no private data: their scripts fetch it, with the token that the device has."""

from typing import Any

from aiohttp import web

from domain.limits import MAX_SECTION_NAME_LENGTH
from domain.refusal import Refusal
from domain.tournament.settings import PRESETS
from domain.tournament.versions import UNKNOWN_REGULATIONS
from server.games.pages.rules import rules_page
from server.games.rule_sets import offer
from server.http.addresses import phone_addresses, room_addresses
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.identity.members import members_in
from server.identity.seasons import SEASON_OF, all_seasons
from server.store.keys import STORE
from server.tournaments.api.requests import tournament_id, tournaments
from server.tournaments.event_rules import rules_of
from server.tournaments.formats import offered_formats
from server.tournaments.pages.sheets import SHEETS

pages = Routes()


@pages("GET", "/tournaments/new", PUBLIC)
async def new_page(request: web.Request) -> web.Response:
    sets = await offer(request.app[STORE], language_of(request))
    return render(
        request,
        "tournaments/new.html",
        offer=sets,
        seasons=await all_seasons(request.app[STORE]),
        presets=PRESETS,
        longest_section=MAX_SECTION_NAME_LENGTH,
        formats=offered_formats(),
    )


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


@pages("GET", "/tournaments/{id}/rules", PUBLIC)
async def event_rules_page(request: web.Request) -> web.Response:
    live = await tournaments(request).cache.get(tournament_id(request))
    return await rules_page(request, rules_of(live.state))


@pages("GET", "/tournaments/{id}/print/{sheet:" + "|".join(SHEETS) + "}", PUBLIC)
async def print_page(request: web.Request) -> web.Response:
    return await _page_of_tournament(request, "print", sheet=request.match_info["sheet"])


async def _page_of_tournament(request: web.Request, page: str, **context: Any) -> web.Response:
    try:
        view = await tournaments(request).read.outline(tournament_id(request))
    except Refusal as refusal:
        return missing_page(request, refusal)
    listed = await tournaments(request).sections.listed(view.section.championship) if view.section else []
    addresses = phone_addresses(request)
    context |= {
        "view": view,
        "sections": listed,
        "rules_at": f"/tournaments/{view.id}/rules",
        "addresses": addresses,
        "unreachable": not room_addresses(request),
    }
    if page == "tournament":
        context["season"] = await SEASON_OF.get(request.app[STORE], view.id)
    if page == "control":
        context["of_club"] = bool(await members_in(request.app[STORE], view.id))
    return render(request, f"tournaments/{page}.html", **context)


def missing_page(request: web.Request, refusal: Refusal) -> web.Response:
    if refusal.code == UNKNOWN_REGULATIONS:
        return render(request, "tournaments/missing.html", status=409, too_new=True)
    if refusal.code != "not_found":
        raise refusal
    return render(request, "tournaments/missing.html", status=404)
