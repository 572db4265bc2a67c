"""The roles of a player's card, and of an event's staff."""

from aiohttp import web

from domain.refusal import Refusal
from server.http.roles import SIGNED_IN, Role, official_of
from server.identity.members import is_member
from server.identity.people import Person
from server.identity.players import Holder
from server.tournaments.api.requests import tournaments
from server.tournaments.cards import holder_of


async def _card(request: web.Request) -> Person:
    person = await SIGNED_IN.admit(request)
    if not is_member(person.id):
        holder_of(person)
    return person


async def _own_card(request: web.Request) -> Holder:
    person = await SIGNED_IN.admit(request)
    if person.game:
        raise Refusal("forbidden", "A sign-in on a shared phone only plays its game.")
    return await tournaments(request).following.current(person)


async def _any_staff(request: web.Request) -> Person:
    person = await SIGNED_IN.admit(request)
    if person.role != "organiser" and not person.scope:
        raise Refusal("forbidden", "Only the organiser or an event's staff may do this.")
    return person


async def _staff(request: web.Request) -> Person:
    person = await _any_staff(request)
    if person.scope and request.match_info["id"] not in person.events:
        raise Refusal("forbidden", "This link is for another event.")
    return person


async def _staff_arbiter(request: web.Request) -> Person:
    return official_of(await _staff(request), request.match_info["id"])


async def _arbiter(request: web.Request) -> Person:
    return official_of(await SIGNED_IN.admit(request), request.match_info["id"])


ANY_STAFF = Role("the organiser, or any event's staff", "required", _any_staff)
STAFF = Role("the organiser, or this event's staff", "required", _staff)
# They see real names and typed texts. The whole server's arbiters do not.
STAFF_ARBITER = Role("the organiser, or this event's own arbiter", "required", _staff_arbiter)
EVENT_ARBITER = Role("an arbiter or the organiser", "required", _arbiter)
CARD = Role("a player's card, or its sign-in on a shared phone", "required", _card)
OWN_CARD = Role("a player's card", "required", _own_card)
