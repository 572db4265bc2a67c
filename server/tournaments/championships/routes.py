"""A championship as a whole. Each section is run through its tournament's own routes."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.limits import MAX_ORGANISER_BODY_BYTES
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.runtime.pacing import out_of_line
from server.tournaments.api.requests import KEY_HEADER, Waiting, key_of
from server.tournaments.championships import schemas
from server.tournaments.championships.service import CHAMPIONSHIPS
from server.tournaments.schemas import PlayerCards

routes = Routes("Championships")

CHAMPIONSHIP = "/api/championships/{id}"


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


@routes("POST", CHAMPIONSHIP + "/placement", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def placement(request: web.Request, body: schemas.Groups) -> schemas.Placement:
    """Show which section each class or age group would go to, without entering anyone."""
    return schemas.Placement(
        await request.app[CHAMPIONSHIPS].placement(request.match_info["id"], body.groups)
    )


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
    key = key_of(request, "enter")
    return await request.app[CHAMPIONSHIPS].enter(request.match_info["id"], body, language_of(request), key)
