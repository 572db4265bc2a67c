"""Which game a request is about, and who its caller is there."""

from typing import NamedTuple

from aiohttp import web

from domain.annotations import StoppedBy
from domain.commands import Command, Stop
from domain.refusal import Refusal
from projections.secrets import Viewer
from server.games.commands import Acknowledgement
from server.games.keys import COMMAND_RATE, GAME_COMMANDS, GAMES
from server.games.live_game import LiveGame
from server.http.callers import caller, signed_in
from server.http.roles import ANY_ARBITER, Role, official_of
from server.identity.people import Person, is_official, is_trusted

_NO_SEAT = "the token is not bound to a seat in this game"


class Watcher(NamedTuple):
    game: LiveGame
    viewer: Viewer


class Seated(NamedTuple):
    game: LiveGame
    seat: int


class Participant(NamedTuple):
    """An arbiter or the organiser has no `seat`."""

    game: LiveGame
    person: Person
    seat: int | None


async def game_of(request: web.Request) -> LiveGame:
    return await request.app[GAMES].get(request.match_info["id"])


def seat_in(game: LiveGame, person: Person | None) -> int:
    seat = game.seat_of(signed_in(person))
    if seat is None:
        raise Refusal("forbidden", _NO_SEAT)
    return seat


def viewer_in(game: LiveGame, person: Person | None) -> Viewer:
    """The organiser's token, or a link that they gave, alone shows no secret."""
    return "spectator" if person is None or is_trusted(person) else seat_in(game, person)


def participant_in(game: LiveGame, person: Person | None) -> Participant:
    person = signed_in(person)
    return Participant(game, person, None if is_official(person, game.event) else seat_in(game, person))


async def give_as(
    app: web.Application, who: Participant, command: Command, key: str | None, by_page: bool
) -> Acknowledgement:
    game, person, seat = who
    if seat is None:
        if not isinstance(command, Stop):
            raise Refusal("forbidden", _NO_SEAT)
        note = StoppedBy(person.official) if person.scope else None
        return await app[GAME_COMMANDS].give(game, None, command, "arbiter", key, note=note)
    app[COMMAND_RATE].spend(person.id)
    await app[GAME_COMMANDS].arrive(game, seat)
    return await app[GAME_COMMANDS].give(game, seat, command, "seat", key, by_page)


def ended(game: LiveGame) -> LiveGame:
    if not game.state.over:
        raise Refusal("not_ended", "the game has not ended yet")
    return game


async def _viewer(request: web.Request) -> Watcher:
    person = await caller(request)
    game = await game_of(request)
    return Watcher(game, viewer_in(game, person))


async def _seat(request: web.Request) -> Seated:
    person = await caller(request)
    game = await game_of(request)
    return Seated(game, seat_in(game, person))


async def _seat_after_the_end(request: web.Request) -> Seated:
    person = await caller(request)
    game = ended(await game_of(request))
    return Seated(game, seat_in(game, person))


async def _commander(request: web.Request) -> Participant:
    person = await caller(request)
    return participant_in(await game_of(request), person)


async def _seat_or_arbiter(request: web.Request) -> Participant:
    person = signed_in(await caller(request))
    return participant_in(await game_of(request), person)


async def _game_arbiter(request: web.Request) -> Person:
    person = await ANY_ARBITER.admit(request)
    return official_of(person, (await game_of(request)).event) if person.scope else person


GAME_ARBITER = Role("an arbiter or the organiser", "required", _game_arbiter)
VIEWER = Role("anyone; a player's token must have a seat in this game", "optional", _viewer)
SEAT = Role("a seat of this game", "required", _seat)
SEAT_AFTER_THE_END = Role("a seat of this game, once it has ended", "required", _seat_after_the_end)
COMMANDER = Role("a seat of this game; for `stop`, an arbiter or the organiser", "required", _commander)
SEAT_OR_ARBITER = Role("a seat of this game, an arbiter or the organiser", "required", _seat_or_arbiter)
