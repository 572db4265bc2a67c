"""An arbiter's hand on a running game, and the names shown in it."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.refusal import Refusal
from domain.scenario import Name
from domain.value import Value
from server.games.callers import game_of
from server.games.keys import COMMAND_RATE, GAME_COMMANDS, GAMES
from server.http.callers import arbiter, caller, signed_in
from server.http.routing import Routes
from server.store.keys import STORE
from server.store.vault import VaultKind

routes = Routes("Officiating")

# People whose name the organiser has replaced or erased, and who may not type it back.
_NAME_LOCKS = VaultKind("name_lock", bool)


class ExtraTime(Value, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class TypedName(Value, frozen=True):
    name: Name


@routes("POST", "/api/games/{id}/pause", token="required")
async def pause(request: web.Request) -> None:
    """Pause a game and its clock. Only `resign` and `stop` are taken until it resumes."""
    person = await arbiter(request)
    await request.app[GAME_COMMANDS].pause(await game_of(request), person.official)


@routes("POST", "/api/games/{id}/resume", token="required")
async def resume(request: web.Request) -> None:
    """Resume a paused game."""
    person = await arbiter(request)
    await request.app[GAME_COMMANDS].resume(await game_of(request), person.official)


@routes("POST", "/api/games/{id}/clock/start", token="required")
async def start_clock(request: web.Request) -> None:
    """Start the clock without waiting for every seat to arrive."""
    person = await arbiter(request)
    await request.app[GAME_COMMANDS].start_clock(await game_of(request), person.official)


@routes("POST", "/api/games/{id}/clock/add", token="required")
async def add_time(request: web.Request, body: ExtraTime) -> None:
    """Add time to the open question, or to the grace period."""
    person = await arbiter(request)
    await request.app[GAME_COMMANDS].add_time(await game_of(request), person.official, body.seconds)


@routes("PUT", "/api/games/{id}/seats/{seat}/name", token="required")
async def set_name(request: web.Request, body: TypedName) -> None:
    """Show a name in place of a seat's nickname. For that seat, or the organiser."""
    await _rename(request, body.name)


@routes("DELETE", "/api/games/{id}/seats/{seat}/name", token="required")
async def erase_name(request: web.Request) -> None:
    """Erase a typed name, so that the nickname shows again. For that seat, or the organiser."""
    await _rename(request, None)


async def _rename(request: web.Request, name: str | None) -> None:
    app, person, game = request.app, signed_in(await caller(request)), await game_of(request)
    seats = {str(seat): person_id for seat, person_id in enumerate(game.persons, start=1)}
    named = seats.get(request.match_info["seat"])
    if named is None:
        raise Refusal("not_found", "no person sits in that seat")
    if person.role == "organiser":
        await _NAME_LOCKS.put(app[STORE], named, True)
    elif named != person.id or not game.seat_of(person) or game.created.tournament:
        raise Refusal(
            "forbidden", "only the organiser, or in a casual game the seat itself, may change a name"
        )
    elif await _NAME_LOCKS.get(app[STORE], named):
        raise Refusal("forbidden", "the organiser has set this name")
    app[COMMAND_RATE].spend(person.id)
    await app[GAMES].rename(named, name)
