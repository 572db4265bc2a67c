"""What gets printed. A sheet is a piece of HTML, which the print page fetches with the device's token."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta

from domain.limits import MOST_TAKE_HOME_PAGES, WAITING_PAGES
from domain.refusal import Refusal
from domain.value import Value
from projections.language import Language
from projections.tournament.standings import Row, among
from projections.view import View
from server.games.keys import GAMES
from server.http.addresses import phone_addresses
from server.http.callers import caller
from server.http.downloads import attachment
from server.http.jobs import in_thread, ticket_of
from server.http.roles import ANYONE, ORGANISER, PUBLIC
from server.http.routing import Routes, read_query
from server.http.web.pages import language_of, render_text
from server.http.web.standalone import standalone_page
from server.identity.members import MEMBER_OF
from server.identity.name_search import plain
from server.identity.players import person_id
from server.runtime.fair_queue import Priority
from server.store.keys import STORE
from server.tournaments import wording
from server.tournaments.api.requests import tournament_id, tournaments
from server.tournaments.api.roles import STAFF_ARBITER
from server.tournaments.pages.diplomas import Contest, diplomas
from server.tournaments.schemas import StandingsView

pages = Routes()

Context = dict[str, Any]
Number = Annotated[int, Meta(ge=1, le=1_000_000)]


class Choices(Value, frozen=True):
    player: Number | None = None
    round: Number | None = None
    group: str | None = None
    contest: Contest = "overall"
    everyone: bool = False
    address: str | None = None
    lang: Language | None = None


async def _standings(request: web.Request, id: str) -> StandingsView:
    return await tournaments(request).read.standings(id, await STAFF_ARBITER.allows(request))


async def _cards(request: web.Request, id: str, choices: Choices) -> Context:
    numbers = range(choices.player, choices.player + 1) if choices.player else None
    cards = (await tournaments(request).read.cards(id, numbers)).cards
    chosen = [card for card in cards if choices.group in (None, card.group)]
    return {"cards": sorted(chosen, key=lambda card: (card.group, plain(card.name)))}


async def _sign_up(request: web.Request, id: str, choices: Choices) -> Context:
    return {}


async def _pairings(request: web.Request, id: str, choices: Choices) -> Context:
    return {"names": (await _standings(request, id)).names}


async def _table_of_standings(request: web.Request, id: str, choices: Choices) -> Context:
    standings = await _standings(request, id)
    return {"standings": standings, "rows": among(standings.rows, choices.group)}


async def _diplomas(request: web.Request, id: str, choices: Choices) -> Context:
    standings = await _standings(request, id)
    return {
        "diplomas": diplomas(standings, choices.contest, choices.everyone),
        "revision": len(standings.revisions),
    }


async def _take_home(request: web.Request, id: str, choices: Choices) -> Context:
    """Anyone may see one player's page. The real name is for that player and the organiser."""
    if choices.player is None:
        await ORGANISER.admit(request)
    standings = await _standings(request, id)
    rows = [
        row
        for row in standings.rows
        if choices.player in (None, row.player) and choices.group in (None, row.group)
    ]
    # The page goes home with one child, so the opponents appear as they do in public.
    opponents = (await tournaments(request).read.standings(id)).names
    names = standings.names
    person = await caller(request)
    player = person_id(id, choices.player or 0)
    if person and not person.game and person.id in (player, await MEMBER_OF.get(request.app[STORE], player)):
        names = (await tournaments(request).read.standings(id, organiser=True)).names
    places = [row.place for row in standings.rows if row.place]
    shown = rows[:MOST_TAKE_HOME_PAGES]
    in_group = {
        row.player: row.place
        for group in {row.group for row in shown}
        for row in among(standings.rows, group)
    }
    return {
        "rows": shown,
        "revision": len(standings.revisions),
        "left_out": len(rows) - len(shown),
        "names": names,
        "opponents": opponents,
        "field": max([len(places), *places]),
        "in_group": in_group if len(standings.groups) > 1 else {},
        "boards": await _last_boards(request, shown),
    }


async def _last_boards(request: web.Request, rows: list[Row]) -> dict[str, View]:
    ids = {score.games[-1] for row in rows for score in row.rounds if score.games and score.place}
    return {id: game.view("spectator") for id in ids if (game := await request.app[GAMES].if_sound(id))}


SHEETS: dict[str, Callable[[web.Request, str, Choices], Awaitable[Context]]] = {
    "cards": _cards,
    "sign-up": _sign_up,
    "pairings": _pairings,
    "standings": _table_of_standings,
    "diplomas": _diplomas,
    "take-home": _take_home,
}


def chosen_address(request: web.Request, chosen: str | None) -> str:
    addresses = phone_addresses(request)
    if chosen not in (None, *addresses):
        raise Refusal("malformed", "The server no longer has that address. Reload the page.")
    return chosen or addresses[0]


async def _context(request: web.Request, id: str, sheet: str, language: Language) -> Context:
    choices = read_query(request, Choices)
    official = (await ticket_of(request, WAITING_PAGES)).priority == Priority.OFFICIAL
    view = await tournaments(request).read.view(id, official=official)
    return await SHEETS[sheet](request, id, choices) | {
        "view": view,
        "title": view.settings.title,
        "choices": choices,
        "address": chosen_address(request, choices.address),
        "wording": wording,
        "figure": partial(wording.figure, language=language),
        "day": wording.day(view.rounds[-1].started if view.rounds else view.now, language),
    }


async def markup_of(request: web.Request, id: str, sheet: str) -> str:
    language = language_of(request)
    context = await _context(request, id, sheet, language)
    return await in_thread(
        request, partial(render_text, f"tournaments/sheets/{sheet}.html", language, **context)
    )


def as_sheet(markup: str) -> web.Response:
    return web.Response(text=markup, content_type="text/html", headers={"Cache-Control": "no-store"})


@pages("GET", "/tournaments/{id}/sheets/{sheet:sign-up}", PUBLIC)
@pages("GET", "/tournaments/{id}/sheets/{sheet:pairings|standings|take-home}", ANYONE)
@pages("GET", "/tournaments/{id}/sheets/{sheet:cards|diplomas}", ORGANISER)
async def get_sheet(request: web.Request) -> web.Response:
    return as_sheet(await markup_of(request, tournament_id(request), request.match_info["sheet"]))


@pages("GET", "/tournaments/{id}/take-home.html", ANYONE)
async def get_take_home_file(request: web.Request) -> web.Response:
    """One file that opens at home, where the teacher's laptop is out of reach."""
    language = language_of(request)
    context = await _context(request, tournament_id(request), "take-home", language)
    assets: Context = {"script": "/static/hall/keepsake.js", "styles": ["/static/hall/paper.css"]}
    page = await in_thread(
        request, partial(standalone_page, "tournaments/keepsake.html", language, **assets, **context)
    )
    return attachment(
        page.encode(), "text/html; charset=utf-8", "parobots.html", context["view"].settings.title
    )
