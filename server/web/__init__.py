"""What all pages share: the layout, the art, the board, the scripts' helpers and the security headers."""

import asyncio
from typing import Annotated

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta

from domain.refusal import Refusal
from domain.value import Value
from server.api.callers import address_of
from server.api.routing import Routes
from server.limits import Rate, Throttle
from server.services import SERVICES
from server.store.base import Unavailable
from server.web import assets
from server.web.pages import is_for_a_person, qr, render

routes = Routes("Pages")

QR_CODES_PER_ADDRESS = Rate(200, 3)
QR_RATE = web.AppKey("qr_rate", Throttle)


class QrText(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=300, pattern="^[ -~]+$")]


def install(app: web.Application) -> None:
    app[QR_RATE] = app[SERVICES].throttle(QR_CODES_PER_ADDRESS, "QR codes for this address")
    assets.install(app)
    routes.install(app)
    app.middlewares.append(_error_pages)


@routes("POST", "/api/qr", media_type="image/svg+xml")
async def draw_qr(request: web.Request, body: QrText) -> web.Response:
    """Draw a QR code. It is a POST so that a link's token is in no address."""
    request.app[QR_RATE].spend(address_of(request))
    return web.Response(text=await asyncio.to_thread(qr, body.text), content_type="image/svg+xml")


@web.middleware
async def _error_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A person who mistypes an address, or comes during an outage, gets a page. A program gets a problem."""
    try:
        return await handler(request)
    except (web.HTTPNotFound, Refusal, Unavailable) as error:
        if not is_for_a_person(request) or request.path.startswith("/api/"):
            raise
        if isinstance(error, Unavailable):
            return render(request, "web/unavailable.html", status=503)
        if isinstance(error, Refusal) and error.code != "not_found":
            raise
        return render(request, "web/not-found.html", status=404)
