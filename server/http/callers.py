"""Who is asking."""

from aiohttp import web

from domain.refusal import Refusal
from server.identity.keys import PEOPLE
from server.identity.people import Person

_CALLER = web.RequestKey[Person | None]("caller")


def address_of(request: web.Request) -> str:
    return request.remote or ""


async def caller(request: web.Request) -> Person | None:
    """The token is looked up once for a request."""
    if _CALLER not in request:
        request[_CALLER] = await identify(request)
    return request[_CALLER]


def known_caller(request: web.Request) -> Person | None:
    """Whom the route has identified, if anyone."""
    return request.get(_CALLER)


def ignore_token(request: web.Request) -> None:
    request[_CALLER] = None


def forget_caller(request: web.Request) -> None:
    request.pop(_CALLER, None)


def signed_in(person: Person | None) -> Person:
    if person is None:
        raise Refusal("no_token", "this needs a token")
    return person


async def identify(request: web.Request) -> Person | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "send the token as `Authorization: Bearer TOKEN`")
    return await request.app[PEOPLE].identify(token.strip())
