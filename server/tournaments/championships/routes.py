"""A championship as a whole. Each section is run through its tournament's own routes."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.limits import MAX_ORGANISER_BODY_BYTES
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.runtime.pacing import out_of_line
from server.tournaments.api.requests import CHAMPIONSHIP, KEY_HEADER, Waiting, key_of, tournaments
from server.tournaments.bodies import SettingsPatch
from server.tournaments.championships import schemas
from server.tournaments.championships.entries import Entries
from server.tournaments.championships.placement import placement
from server.tournaments.championships.service import CHAMPIONSHIPS
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.schemas import PlayerCards

routes = Routes("Championships")


class Shown(Waiting, frozen=True):
    schools: Annotated[bool, Meta(description="Also the table of schools.")] = True


@routes("POST", "/api/championships", ORGANISER, status=201)
async def create_championship(
    request: web.Request, body: schemas.NewChampionship
) -> schemas.ChampionshipView:
    """Create a championship: a tournament for each section, all with these settings."""
    championships = request.app[CHAMPIONSHIPS]
    return await championships.view(await championships.create(body))


@routes("GET", CHAMPIONSHIP, PUBLIC)
async def championship(request: web.Request, query: Shown) -> schemas.ChampionshipView:
    """The sections, and the table of schools across them."""
    championships, id = request.app[CHAMPIONSHIPS], request.match_info["id"]
    if query.after is not None:
        async with out_of_line():
            await championships.wait_for_news(id, query.after)
    return await championships.view(id, query.schools)


@routes("POST", CHAMPIONSHIP + "/sections", ORGANISER, status=201)
async def add_section(request: web.Request, body: schemas.NewSection) -> schemas.ChampionshipView:
    """Add a section, with the settings of the first."""
    championships, id = request.app[CHAMPIONSHIPS], request.match_info["id"]
    await championships.add_section(id, body.name)
    return await championships.view(id)


@routes("PATCH", CHAMPIONSHIP + "/sections/{section}", ORGANISER)
async def rename_section(request: web.Request, body: schemas.NewSection) -> schemas.ChampionshipView:
    """Rename a section that is not closed. Its cards and links stay good."""
    championships, id = request.app[CHAMPIONSHIPS], request.match_info["id"]
    await championships.rename_section(id, request.match_info["section"], body.name)
    return await championships.view(id)


@routes("DELETE", CHAMPIONSHIP + "/sections/{section}", ORGANISER)
async def remove_section(request: web.Request) -> None:
    """Remove a section that has no players. Only the championship's archive keeps it."""
    await request.app[CHAMPIONSHIPS].remove_section(request.match_info["id"], request.match_info["section"])


@routes("POST", CHAMPIONSHIP + "/placement", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def suggest_sections(request: web.Request, body: schemas.Groups) -> schemas.Placement:
    """Show which section each class or age group would go to, without entering anyone."""
    return schemas.Placement(placement([live.state for live in await sections_of(request)], body.groups))


@routes(
    "POST",
    CHAMPIONSHIP + "/players",
    ORGANISER,
    status=201,
    headers=KEY_HEADER,
    body_bytes=MAX_ORGANISER_BODY_BYTES,
)
async def enter_by_group(request: web.Request, body: schemas.ChampionshipPlayers) -> PlayerCards:
    """Enter one roster, each player into the section of their group."""
    return await (await _entries(request)).enter(body, key_of(request, "enter"))


@routes("POST", CHAMPIONSHIP + "/moves", ORGANISER, status=201)
async def move_player(request: web.Request, body: schemas.Move) -> PlayerCards:
    """Move a player who has had no seat to another section. Only a member keeps their card."""
    return await (await _entries(request)).move(body)


@routes("PATCH", CHAMPIONSHIP + "/settings", ORGANISER)
async def change_all_settings(request: web.Request, body: SettingsPatch) -> schemas.ChampionshipView:
    """Change some of the settings in every section. If one section refuses, none changes."""
    championships, id = request.app[CHAMPIONSHIPS], request.match_info["id"]
    await championships.change_settings(id, body)
    return await championships.view(id)


@routes("DELETE", CHAMPIONSHIP + "/names", ORGANISER)
async def erase_all_names(request: web.Request) -> None:
    """Erase every real name and typed text, in every section."""
    streams = await request.app[CHAMPIONSHIPS].streams(request.match_info["id"])
    await tournaments(request).erase_names(*(live.id for live in streams))


async def sections_of(request: web.Request) -> list[LiveTournament]:
    return await request.app[CHAMPIONSHIPS].sections(request.match_info["id"])


async def _entries(request: web.Request) -> Entries:
    return Entries(tournaments(request), await sections_of(request), language_of(request))
