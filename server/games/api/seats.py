"""A casual game's seats: two of them at one device, and a new invitation for one."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from domain.limits import MAX_TOKEN_LENGTH
from domain.refusal import Refusal
from domain.value import Value
from server.games.callers import SEAT, Seated, seat_in
from server.games.keys import COMMAND_RATE, GAME_COMMANDS, PRESENCE
from server.games.live_game import LiveGame
from server.http.roles import Role
from server.http.routing import Routes
from server.identity.keys import PEOPLE
from server.identity.people import Person
from server.store.base import Store
from server.store.keys import STORE
from server.store.vault import VaultKind

routes = Routes("Starting games")

# The people who made a table for their friends, by their id. A rematch has the same people.
HOSTS = VaultKind("host", bool)


class SeatToken(Struct):
    """`link` is the seat's invitation, from the server's root."""

    seat: int
    token: str
    link: str


class OtherSeat(Value, frozen=True):
    token: Annotated[str, Meta(max_length=MAX_TOKEN_LENGTH)]


def seat_token(game_id: str, seat: int, token: str) -> SeatToken:
    return SeatToken(seat, token, f"/play/{game_id}#token={token}")


async def host_of(store: Store, game: LiveGame) -> int | None:
    hosts = await HOSTS.get_many(store, list(filter(None, game.persons)))
    return next((seat for seat, person in enumerate(game.persons, start=1) if person in hosts), None)


async def _casual_seat(request: web.Request) -> Seated:
    who = await SEAT.admit(request)
    if who.game.created.tournament:
        raise Refusal("forbidden", "in a tournament, a phone is shared from a player's card")
    return who


async def _host(request: web.Request) -> Seated:
    who = await SEAT.admit(request)
    if who.seat != await host_of(request.app[STORE], who.game):
        raise Refusal("forbidden", "only the table's host may invite")
    return who


CASUAL_SEAT = Role("a seat of this game, outside a tournament", "required", _casual_seat)
HOST = Role("the seat that was made this table's `host`", "required", _host)


@routes("POST", "/api/games/{id}/shared-device", CASUAL_SEAT)
async def share_device(request: web.Request, who: Seated, body: OtherSeat) -> None:
    """Say that the seat of `token` plays at the caller's device, so that each gets a clock of its own."""
    game, seat = who
    other = seat_in(game, await request.app[PEOPLE].identify(body.token))
    await request.app[GAME_COMMANDS].share_device(game, (seat, other) if other != seat else ())


@routes("POST", "/api/games/{id}/seats/{seat}/invitation", HOST)
async def replace_invitation(request: web.Request, who: Seated) -> SeatToken:
    """A new invitation for a guest's seat. The old one stops working, on open sockets too.

    The link shows the seat's program. So while it has one, the game must be waiting for an absent guest.
    """
    game, host = who
    guests = {str(seat): person for seat, person in enumerate(game.persons, start=1) if seat != host}
    guest = guests.get(request.match_info["seat"])
    if guest is None:
        raise Refusal("not_found", "no guest sits in that seat")
    seat, state = int(request.match_info["seat"]), game.state
    if state.over:
        raise Refusal("game_over", "the game is over")
    is_awaited = seat in state.waiting and seat not in await request.app[PRESENCE].seats(game)
    if game.state.player(seat).program and not is_awaited:
        raise Refusal("program_hidden", "a new link would show that seat's program; wait for the next round")
    request.app[COMMAND_RATE].spend(game.persons[host - 1])
    await request.app[PEOPLE].revoke(guest)
    return seat_token(game.id, seat, await request.app[PEOPLE].issue(Person(guest)))
