"""What the organiser needs to get a room's phones connected."""

from aiohttp import web
from msgspec import Struct

from domain.limits import MOST_DEVICES_COUNTED
from server.games.pages.home.phone_check import CHECKS, PhoneCheck
from server.http.addresses import LISTENING, Address, is_at_the_server, is_local, room_addresses
from server.http.roles import ORGANISER
from server.http.routing import Routes

routes = Routes("Pages")

VISITORS = web.AppKey("visitors", set[str])


class Room(Struct):
    """`devices` counts the other machines that have reached this server since it started."""

    addresses: list[Address]
    devices: int
    this_machine_only: bool
    checks: list[PhoneCheck]


def install(app: web.Application) -> None:
    app[VISITORS] = set()
    app.on_response_prepare.append(_note_visitor)
    routes.install(app)


@routes("GET", "/api/room", ORGANISER)
async def get_room(request: web.Request) -> Room:
    """The addresses for phones, the best first, how many have connected, and their checks."""
    devices = len(request.app[VISITORS])
    checks = sorted(request.app[CHECKS].values(), key=lambda check: check.time, reverse=True)
    return Room(room_addresses(request), devices, is_local(request.app[LISTENING][0][0]), checks)


async def _note_visitor(request: web.Request, response: web.StreamResponse) -> None:
    visitors = request.app[VISITORS]
    if request.remote and len(visitors) < MOST_DEVICES_COUNTED and not is_at_the_server(request):
        visitors.add(request.remote)
