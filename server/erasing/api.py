"""The organiser's routes for erasing a child, and their page."""

from aiohttp import web

from domain.limits import MAX_ORGANISER_BODY_BYTES
from server.erasing import schemas
from server.erasing.service import ERASURES
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import render

routes = Routes("Erasing a child")
pages = Routes()

ERASURE = "/api/erasures/{erasure}"


@routes("DELETE", "/api/members/{id}", ORGANISER)
async def erase_member(request: web.Request) -> None:
    """Erase a member, their name in every event, and every typed text that names them.

    Their results stay under the nickname. `GET /api/erasures` lists the confirmation.
    """
    await request.app[ERASURES].erase(schemas.Wanted(member=request.match_info["id"]))


@routes("POST", "/api/erasures/preview", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def preview_erasure(request: web.Request, body: schemas.Wanted) -> schemas.ErasurePreview:
    """Show what erasing a child would take, without changing anything."""
    return (await request.app[ERASURES].finder.find(body)).preview


@routes("POST", "/api/erasures", ORGANISER, status=201, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def erase_child(request: web.Request, body: schemas.Wanted) -> schemas.Confirmation:
    """Erase a member, or a player who is none."""
    erasures = request.app[ERASURES]
    return await erasures.confirmation(await erasures.erase(body))


@routes("GET", "/api/erasures", ORGANISER)
async def list_erasures(request: web.Request) -> schemas.ErasureList:
    """All erasures, the newest first, each with the number of backups that still hold its name."""
    return schemas.ErasureList(await request.app[ERASURES].lines())


@routes("GET", ERASURE, ORGANISER)
async def get_erasure(request: web.Request) -> schemas.Confirmation:
    """What was erased, and which backups still hold it."""
    erasures = request.app[ERASURES]
    return await erasures.confirmation(await erasures.get(request.match_info["erasure"]))


@routes("POST", ERASURE + "/replace-backups", ORGANISER)
async def replace_backups(request: web.Request) -> schemas.Confirmation:
    """Replace each backup that holds the name with a copy that lacks it.

    One that could not be replaced is still listed in the answer.
    """
    erasures = request.app[ERASURES]
    return await erasures.confirmation(await erasures.finish(request.match_info["erasure"]))


@pages("GET", "/erase", PUBLIC)
async def erase_page(request: web.Request) -> web.Response:
    return render(request, "erasing/erase.html")
