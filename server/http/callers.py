"""Who is asking, and what they may do."""

from aiohttp import web

from domain.refusal import Refusal
from server.identity.keys import PEOPLE
from server.identity.people import Person, is_official


def address_of(request: web.Request) -> str:
    return request.remote or ""


async def caller(request: web.Request) -> Person | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "send the token as `Authorization: Bearer TOKEN`")
    return await request.app[PEOPLE].identify(token.strip())


def signed_in(person: Person | None) -> Person:
    if person is None:
        raise Refusal("no_token", "this needs a token")
    return person


async def arbiter(request: web.Request) -> Person:
    """The organiser is an arbiter too."""
    person = signed_in(await caller(request))
    if not is_official(person):
        raise Refusal("forbidden", "only an arbiter or the organiser may do this")
    return person


async def organiser(request: web.Request) -> Person:
    person = signed_in(await caller(request))
    if person.role != "organiser":
        raise Refusal("forbidden", "only the organiser may do this")
    return person
