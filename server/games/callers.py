"""Which game a request is about, and who its caller is there."""

from aiohttp import web

from domain.commands import Command, Stop
from domain.refusal import Refusal
from projections.secrets import Viewer
from server.games.commands import Acknowledgement
from server.games.keys import COMMAND_RATE, GAME_COMMANDS, GAMES
from server.games.live_game import LiveGame
from server.http.callers import signed_in
from server.identity.people import Person, is_official


async def game_of(request: web.Request) -> LiveGame:
    return await request.app[GAMES].get(request.match_info["id"])


def seat_in(game: LiveGame, person: Person | None) -> int:
    seat = game.seat_of(signed_in(person))
    if seat is None:
        raise Refusal("forbidden", "the token is not bound to a seat in this game")
    return seat


def viewer_in(game: LiveGame, person: Person | None) -> Viewer:
    """An arbiter's or the organiser's token alone shows no secret."""
    return "spectator" if person is None or is_official(person) else seat_in(game, person)


async def give_as(
    app: web.Application,
    game: LiveGame,
    person: Person | None,
    command: Command,
    key: str | None,
    by_page: bool,
) -> Acknowledgement:
    person = signed_in(person)
    if is_official(person) and isinstance(command, Stop):
        return await app[GAME_COMMANDS].give(game, None, command, "arbiter", key)
    seat = seat_in(game, person)
    app[COMMAND_RATE].spend(person.id)
    await app[GAME_COMMANDS].arrive(game, seat)
    return await app[GAME_COMMANDS].give(game, seat, command, "seat", key, by_page)


def ended(game: LiveGame) -> LiveGame:
    if not game.state.over:
        raise Refusal("not_ended", "the game has not ended yet")
    return game
