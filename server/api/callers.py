"""Who is asking, and what they may do."""

from aiohttp import web

from domain.commands import Command, Stop
from domain.refusal import Refusal
from projections.secrets import Viewer
from server.live.game import LiveGame
from server.live.referee import Acknowledgement
from server.people import Person, is_official
from server.services import Services, services


def address_of(request: web.Request) -> str:
    return request.remote or ""


async def caller(request: web.Request) -> Person | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "send the token as `Authorization: Bearer TOKEN`")
    return await services(request).people.identify(token.strip())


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


async def game_of(request: web.Request) -> LiveGame:
    return await services(request).games.get(request.match_info["id"])


def seat_in(game: LiveGame, person: Person | None) -> int:
    seat = game.seat_of(signed_in(person))
    if seat is None:
        raise Refusal("forbidden", "the token is not bound to a seat in this game")
    return seat


def viewer_in(game: LiveGame, person: Person | None) -> Viewer:
    """An arbiter's or the organiser's token alone shows no secret."""
    return "spectator" if person is None or is_official(person) else seat_in(game, person)


async def give_as(
    server: Services, game: LiveGame, person: Person | None, command: Command, key: str | None, by_page: bool
) -> Acknowledgement:
    person = signed_in(person)
    if is_official(person) and isinstance(command, Stop):
        return await server.referee.give(game, None, command, "arbiter", key)
    seat = seat_in(game, person)
    server.command_rate.spend(person.id)
    await server.referee.arrive(game, seat)
    return await server.referee.give(game, seat, command, "seat", key, by_page)
