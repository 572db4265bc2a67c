"""The club's pages. They hold no private data: their scripts fetch it, with the token that the device has."""

from functools import partial

from aiohttp import web

from domain.value import Value
from projections.language import Language
from server.club.members import by_class_and_name
from server.club.seasons_api import season_of
from server.club.service import CLUB
from server.http.addresses import phone_addresses, room_addresses
from server.http.jobs import in_thread
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes, read_query
from server.http.web.pages import language_of, render, render_text
from server.identity.seasons import all_seasons
from server.store.keys import STORE
from server.tournaments import wording
from server.tournaments.pages.sheets import as_sheet, chosen_address

pages = Routes()


class CardChoices(Value, frozen=True):
    # Members' ids, with commas between them.
    player: str | None = None
    group: str | None = None
    address: str | None = None
    lang: Language | None = None


@pages("GET", "/club", PUBLIC)
async def club_page(request: web.Request) -> web.Response:
    seasons = await all_seasons(request.app[STORE])
    return render(request, "club/club.html", seasons=seasons, addresses=phone_addresses(request))


@pages("GET", "/seasons/{id}", PUBLIC)
async def season_page(request: web.Request) -> web.Response:
    return render(request, "club/season.html", season=await season_of(request))


@pages("GET", "/members/{id}", PUBLIC)
async def member_page(request: web.Request) -> web.Response:
    return render(request, "club/member.html", id=request.match_info["id"])


@pages("GET", "/club/print/cards", PUBLIC)
async def print_page(request: web.Request) -> web.Response:
    unreachable = not room_addresses(request)
    return render(request, "club/print.html", addresses=phone_addresses(request), unreachable=unreachable)


@pages("GET", "/club/sheets/cards", ORGANISER)
async def cards_sheet(request: web.Request) -> web.Response:
    choices, members = read_query(request, CardChoices), request.app[CLUB].members
    named = set(choices.player.split(",")) if choices.player else None
    chosen = [
        each
        for each in by_class_and_name(await members.all())
        if (each.id in named if named else not each.left) and choices.group in (None, each.group)
    ]
    cards = [card for card in await members.cards(chosen) if card.token]
    context = {"cards": cards, "address": chosen_address(request, choices.address), "wording": wording}
    markup = await in_thread(
        request, partial(render_text, "club/cards.html", language_of(request), **context)
    )
    return as_sheet(markup)
