"""The organiser hands out and revokes arbiters' links."""

from aiohttp import web
from msgspec import UNSET, Struct
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.scenario import Name
from domain.value import Value
from server.games.keys import GAMES
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.keys import PEOPLE
from server.identity.staff import ARBITERS, Appointed, Arbiter, give_link, staff_of
from server.store.keys import STORE

routes = Routes("Arbiters")


class NewArbiter(Value, frozen=True):
    name: Name


class Arbiters(Struct):
    arbiters: list[Arbiter]


@routes("GET", "/api/arbiters", ORGANISER)
async def list_arbiters(request: web.Request) -> Arbiters:
    """Everyone who has or had an arbiter's link for the whole server."""
    return Arbiters(await staff_of(request.app[STORE], [UNSET]))


@routes("POST", "/api/arbiters", ORGANISER, status=201)
async def appoint(request: web.Request, body: NewArbiter) -> Appointed:
    """Make a link for a new arbiter of the whole server. Their page is `/arbiter#token=…`."""
    return await give_link(request.app[STORE], body.name, language_of(request))


@routes("DELETE", "/api/arbiters/{arbiter}", ORGANISER)
async def revoke(request: web.Request) -> None:
    """Revoke an arbiter's or an assistant's link. What they did stands."""
    arbiter = await _named_in(request)
    await request.app[PEOPLE].revoke(arbiter.id)
    await ARBITERS.put(request.app[STORE], arbiter.id, replace(arbiter, revoked=True))


@routes("DELETE", "/api/arbiters/{arbiter}/name", ORGANISER)
async def erase_arbiters_name(request: web.Request) -> None:
    """Erase an arbiter's or an assistant's typed name. Their nickname stays in the log."""
    await request.app[GAMES].rename((await _named_in(request)).id, None)


async def _named_in(request: web.Request) -> Arbiter:
    wanted = request.match_info["arbiter"]
    arbiter = await ARBITERS.get(request.app[STORE], wanted) if wanted.isalnum() else None
    if arbiter is None:
        raise Refusal("not_found", "there is no such arbiter")
    return arbiter
