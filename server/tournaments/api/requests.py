"""What the tournament routes read from a request."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.refusal import Refusal
from domain.value import Value
from server.http.callers import known_caller
from server.store.idempotency import tournament_key
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.service import TOURNAMENTS, Tournaments

TOURNAMENT = "/api/tournaments/{id}"
CHAMPIONSHIP = "/api/championships/{id}"
KEY_HEADER = {"Idempotency-Key": "Sent again with the same key, the request is carried out once."}
Seq = Annotated[int, Meta(ge=0, lt=2**53)]


class Waiting(Value, frozen=True):
    after: Annotated[Seq, Meta(description="The `seq` that you have: wait up to 20 s for news.")] | None = (
        None
    )


class CardWaiting(Waiting, frozen=True):
    tournament: Annotated[
        str | None, Meta(description="That of the `seq`. A member's card may have gone on to another.")
    ] = None


def tournaments(request: web.Request) -> Tournaments:
    return request.app[TOURNAMENTS]


def tournament_id(request: web.Request) -> str:
    return request.match_info["id"]


async def streams_of(request: web.Request) -> list[LiveTournament]:
    """The tournament that the path names, or the championship's sections."""
    return await tournaments(request).sections.of(tournament_id(request))


def number_in(request: web.Request, name: str) -> int:
    text = request.match_info[name]
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise Refusal("not_found", f"There is no such {name}.")
    return int(text)


def key_of(request: web.Request, scope: str) -> str | None:
    key = request.headers.get("Idempotency-Key")
    if (person := known_caller(request)) and person.scope:
        # A repeat gets the first answer, which may be a card that someone else was given.
        scope += f"/{person.id}"
    return None if key is None else tournament_key(scope, key)


async def event_id(request: web.Request) -> str:
    """The tournament's, or for a section its championship's."""
    return (await tournaments(request).cache.get(tournament_id(request))).state.scopes[-1]
