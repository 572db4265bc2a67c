"""Who may call a route. `games` and `tournaments` add the roles of seats and cards."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from aiohttp import web

from domain.refusal import Refusal
from server.http.callers import caller, forget_caller, ignore_token, signed_in
from server.identity.people import Person, is_official

AdmittedT = TypeVar("AdmittedT", covariant=True)


@dataclass(frozen=True)
class Role(Generic[AdmittedT]):
    """`who` and `token` go into the API's description. `admit` refuses, or says whom it has let in."""

    who: str
    token: Literal["ignored", "optional", "required"]
    admit: Callable[[web.Request], Awaitable[AdmittedT]]

    async def admit_again(self, request: web.Request) -> AdmittedT:
        """After a wait, in which the token may have been revoked."""
        forget_caller(request)
        return await self.admit(request)

    async def allows(self, request: web.Request) -> bool:
        """For a route that gives this role more than the others. A bad token is still refused."""
        try:
            await self.admit(request)
        except Refusal as refusal:
            if refusal.code not in ("no_token", "forbidden"):
                raise
            return False
        return True


async def _public(request: web.Request) -> None:
    ignore_token(request)


async def _unchecked(request: web.Request) -> None:
    pass


async def _signed_in(request: web.Request) -> Person:
    return signed_in(await caller(request))


async def _arbiter(request: web.Request) -> Person:
    person = await _signed_in(request)
    if person.role not in ("arbiter", "organiser"):
        raise Refusal("forbidden", "only an arbiter or the organiser may do this")
    return person


def official_of(person: Person, event: str | None) -> Person:
    if not is_official(person, event):
        raise Refusal("forbidden", "only the organiser, or an arbiter whose link covers it, may do this")
    return person


async def _organiser(request: web.Request) -> Person:
    person = await _signed_in(request)
    if person.role != "organiser":
        raise Refusal("forbidden", "only the organiser may do this")
    return person


PUBLIC = Role("anyone", "ignored", _public)
# The handler asks another role when the field is given. Without it, a stale token does no harm.
BY_FIELD = Role("anyone; the token is read only for a field that needs one", "optional", _unchecked)
ANYONE = Role("anyone; a token must be a good one", "optional", caller)
SIGNED_IN = Role("anyone with a token", "required", _signed_in)
# The handler must leave out whatever `is_official` keeps from an arbiter of one event.
ANY_ARBITER = Role("an arbiter or the organiser; an event's arbiter gets that event's", "required", _arbiter)
ORGANISER = Role("the organiser", "required", _organiser)
