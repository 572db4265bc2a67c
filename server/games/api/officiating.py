"""An arbiter's hand on a running game, and the names shown in it."""

from typing import Annotated, NamedTuple

from aiohttp import web
from msgspec import Meta

from domain.limits import MAX_EXTRA_SECONDS
from domain.refusal import Refusal
from domain.scenario import Name
from domain.value import Value
from server.games.callers import GAME_ARBITER, game_of
from server.games.keys import COMMAND_RATE, GAME_COMMANDS, GAMES
from server.http.roles import SIGNED_IN, Role
from server.http.routing import Routes
from server.identity.people import Person
from server.store.keys import STORE
from server.store.vault import VaultKind

routes = Routes("Officiating")

# People whose name the organiser has replaced or erased, and who may not type it back.
_NAME_LOCKS = VaultKind("name_lock", bool)


class ExtraTime(Value, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=MAX_EXTRA_SECONDS)]


class TypedName(Value, frozen=True):
    name: Name


class Naming(NamedTuple):
    by: Person
    named: str


async def _namer(request: web.Request) -> Naming:
    person = await SIGNED_IN.admit(request)
    game = await game_of(request)
    seats = {str(seat): person_id for seat, person_id in enumerate(game.persons, start=1)}
    named = seats.get(request.match_info["seat"])
    if named is None:
        raise Refusal("not_found", "no person sits in that seat")
    if person.role == "organiser":
        return Naming(person, named)
    if named != person.id or not game.seat_of(person) or game.created.tournament:
        raise Refusal(
            "forbidden", "only the organiser, or in a casual game the seat itself, may change a name"
        )
    if await _NAME_LOCKS.get(request.app[STORE], named):
        raise Refusal("forbidden", "the organiser has set this name")
    return Naming(person, named)


NAMER = Role("the organiser, or in a casual game that seat", "required", _namer)


@routes("POST", "/api/games/{id}/pause", GAME_ARBITER)
async def pause(request: web.Request, who: Person) -> None:
    """Pause a game and its clock. Only `resign` and `stop` are taken until it resumes."""
    await request.app[GAME_COMMANDS].pause(await game_of(request), who.official)


@routes("POST", "/api/games/{id}/resume", GAME_ARBITER)
async def resume(request: web.Request, who: Person) -> None:
    """Resume a paused game."""
    await request.app[GAME_COMMANDS].resume(await game_of(request), who.official)


@routes("POST", "/api/games/{id}/clock/start", GAME_ARBITER)
async def start_clock(request: web.Request, who: Person) -> None:
    """Start the clock without waiting for every seat to arrive."""
    await request.app[GAME_COMMANDS].start_clock(await game_of(request), who.official)


@routes("POST", "/api/games/{id}/clock/add", GAME_ARBITER)
async def add_time(request: web.Request, who: Person, body: ExtraTime) -> None:
    """Add time to the open question, or to the grace period."""
    await request.app[GAME_COMMANDS].add_time(await game_of(request), who.official, body.seconds)


@routes("PUT", "/api/games/{id}/seats/{seat}/name", NAMER)
async def set_name(request: web.Request, who: Naming, body: TypedName) -> None:
    """Show a name in place of a seat's nickname."""
    await _rename(request.app, who, body.name)


@routes("DELETE", "/api/games/{id}/seats/{seat}/name", NAMER)
async def erase_name(request: web.Request, who: Naming) -> None:
    """Erase a typed name, so that the nickname shows again."""
    await _rename(request.app, who, None)


async def _rename(app: web.Application, who: Naming, name: str | None) -> None:
    if who.by.role == "organiser":
        await _NAME_LOCKS.put(app[STORE], who.named, True)
    app[COMMAND_RATE].spend(who.by.id)
    await app[GAMES].rename(who.named, name)
