"""The roles of a player's card."""

from aiohttp import web

from domain.refusal import Refusal
from server.http.roles import SIGNED_IN, Role
from server.identity.people import Person
from server.tournaments.cards import Holder, holder_of


async def _card(request: web.Request) -> Person:
    person = await SIGNED_IN.admit(request)
    holder_of(person)
    return person


async def _own_card(request: web.Request) -> Holder:
    person = await SIGNED_IN.admit(request)
    if person.game:
        raise Refusal("forbidden", "A sign-in on a shared phone only plays its game.")
    return holder_of(person)


CARD = Role("a player's card, or its sign-in on a shared phone", "required", _card)
OWN_CARD = Role("a player's card", "required", _own_card)
