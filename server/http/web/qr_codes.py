from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.limits import MAX_QR_LENGTH, QR_CODES_PER_ADDRESS
from domain.value import Value
from server.http.callers import address_of
from server.http.jobs import in_thread
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import qr
from server.runtime.context import RUNTIME
from server.runtime.limits import Throttle

routes = Routes("Pages")

QR_RATE = web.AppKey("qr_rate", Throttle)


class QrText(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_QR_LENGTH, pattern="^[ -~]+$")]


def install(app: web.Application) -> None:
    app[QR_RATE] = app[RUNTIME].throttle(QR_CODES_PER_ADDRESS, "QR codes for this address")
    routes.install(app)


@routes("POST", "/api/qr", PUBLIC, media_type="image/svg+xml")
async def draw_qr(request: web.Request, body: QrText) -> web.Response:
    """Draw a QR code. It is a POST so that a link's token is in no address."""
    request.app[QR_RATE].spend(address_of(request))
    return web.Response(text=await in_thread(request, qr, body.text), content_type="image/svg+xml")
