"""The check before a lesson: a phone tries what a game needs, and the organiser's page shows how it went."""

import re
from contextlib import suppress

from aiohttp import web
from cachetools import FIFOCache

from domain.limits import CHECKS_PER_ADDRESS, MOST_CHECKS_SHOWN
from domain.value import Value
from replays.errors import Unreadable
from server.http.callers import address_of
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import render
from server.runtime.background import now_ms
from server.runtime.context import RUNTIME
from server.runtime.limits import Throttle
from server.runtime.pacing import end_turn

pages = Routes()

# Only these words of a User-Agent reach the organiser's screen.
DEVICE = re.compile(r"iPhone|iPad|Android|Windows|Macintosh")


class Findings(Value, frozen=True):
    """`sound` is null until the person has said whether they heard it."""

    socket: bool
    storage: bool
    sound: bool | None


class PhoneCheck(Findings, frozen=True):
    address: str
    device: str
    time: int


CHECKS = web.AppKey("phone_checks", FIFOCache[str, PhoneCheck])
_RATE = web.AppKey("phone_check_rate", Throttle)


def install(app: web.Application) -> None:
    app[CHECKS] = FIFOCache(MOST_CHECKS_SHOWN)
    app[_RATE] = app[RUNTIME].throttle(CHECKS_PER_ADDRESS, "checks from this address")
    pages.install(app)


@pages("GET", "/check", PUBLIC)
async def _get_page(request: web.Request) -> web.Response:
    return render(request, "home/check.html")


@pages("GET", "/check/ws", PUBLIC)
async def _answer_once(request: web.Request) -> web.WebSocketResponse:
    request.app[_RATE].spend(address_of(request))
    limits = request.app[RUNTIME].limits
    socket = web.WebSocketResponse(compress=False, max_msg_size=limits.message_bytes, timeout=1)
    if not socket.can_prepare(request):
        raise Unreadable("this route takes a WebSocket")
    await socket.prepare(request)
    end_turn()
    with suppress(TimeoutError, TypeError):
        await socket.receive_str(timeout=limits.hello_seconds)
        await socket.send_json({"type": "pong"})
    await socket.close()
    return socket


@pages("POST", "/check", PUBLIC)
async def _report(request: web.Request, body: Findings) -> None:
    address = address_of(request)
    request.app[_RATE].spend(address)
    device = DEVICE.search(request.headers.get("User-Agent", ""))
    request.app[CHECKS][address] = PhoneCheck(
        body.socket, body.storage, body.sound, address, device[0] if device else "", now_ms()
    )
