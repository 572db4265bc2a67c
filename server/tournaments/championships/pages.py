"""A championship's screens, and what is printed for all its sections at once."""

from functools import partial
from typing import Any

from aiohttp import web

from domain.limits import MAX_SECTION_NAME_LENGTH
from domain.refusal import Refusal
from server.http.addresses import phone_addresses, room_addresses
from server.http.jobs import in_thread
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render, render_text
from server.runtime.background import now_ms
from server.tournaments import wording
from server.tournaments.api.requests import tournaments
from server.tournaments.championships.results import school_results
from server.tournaments.championships.routes import sections_of
from server.tournaments.championships.service import CHAMPIONSHIPS
from server.tournaments.pages.diplomas import Diploma
from server.tournaments.pages.screens import missing_page
from server.tournaments.pages.sheets import Choices, as_sheet, markup_of

pages = Routes()

SHEET = "{sheet:cards|pairings|standings|diplomas}"


@pages("GET", "/championships/{id}", PUBLIC)
async def public_page(request: web.Request) -> web.Response:
    return await _page(request, "championships/championship.html")


@pages("GET", "/championships/{id}/{page:control|projector}", PUBLIC)
async def room_page(request: web.Request) -> web.Response:
    return await _page(
        request, f"championships/{request.match_info['page']}.html", longest_section=MAX_SECTION_NAME_LENGTH
    )


@pages("GET", "/championships/{id}/print/" + SHEET, PUBLIC)
async def print_page(request: web.Request) -> web.Response:
    return await _page(request, "tournaments/print.html", sheet=request.match_info["sheet"])


async def _page(request: web.Request, template: str, **context: Any) -> web.Response:
    try:
        championship = await request.app[CHAMPIONSHIPS].view(request.match_info["id"])
        views = [await tournaments(request).read.outline(each.id) for each in championship.sections]
    except Refusal as refusal:
        return missing_page(request, refusal)
    context |= {"addresses": phone_addresses(request), "unreachable": not room_addresses(request)}
    context["rules_at"] = f"/tournaments/{views[0].id}/rules"
    return render(request, template, championship=championship, views=views, **context)


@pages("GET", "/championships/{id}/sheets/" + SHEET, ORGANISER)
async def get_sheets(request: web.Request, query: Choices) -> web.Response:
    """Each section's own sheet, one after another, and then the schools'."""
    sheet, states = request.match_info["sheet"], [live.state for live in await sections_of(request)]
    if sheet == "diplomas" and query.contest == "teams":
        return as_sheet(await _of_schools(request, "tournaments/sheets/diplomas.html", query))
    # A section with nothing to print would only say so.
    chosen = [
        state
        for state in states
        if (state.rounds or sheet in ("cards", "standings"))
        and any(query.group in (None, player.group) for player in state.entrants())
    ]
    parts = [await markup_of(request, state.id, sheet) for state in chosen or states[:1]]
    if sheet == "standings" and query.group is None:
        parts.append(await _of_schools(request, "championships/schools.html", query))
    return as_sheet("".join(parts))


async def _of_schools(request: web.Request, template: str, choices: Choices) -> str:
    results, language = await school_results(request, organiser=True), language_of(request)
    started = [live.state.rounds[-1].started for live in await sections_of(request) if live.state.rounds]
    context = {
        "title": (await request.app[CHAMPIONSHIPS].view(request.match_info["id"])).title,
        "results": results,
        "revision": 0,
        "diplomas": [
            Diploma(school.club, players, school.prize, school.points, "")
            for school, _, players in results.lines
            if players and (school.prize or choices.everyone)
        ],
        "figure": partial(wording.figure, language=language),
        "day": wording.day(max(started, default=now_ms()), language),
    }
    return await in_thread(request, partial(render_text, template, language, **context))
