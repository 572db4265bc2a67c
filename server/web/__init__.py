"""What all pages share: the layout, the art, the board, the scripts' helpers and the security headers."""

from typing import Annotated

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta

from domain.refusal import Refusal
from domain.value import Value
from server.api.routing import Routes
from server.web import assets
from server.web.pages import qr, render

routes = Routes("Pages")


class QrText(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=300)]


def install(app: web.Application) -> None:
    assets.install(app)
    routes.install(app)
    app.middlewares.append(_page_not_found)


@routes("POST", "/api/qr", media_type="image/svg+xml")
async def draw_qr(request: web.Request, body: QrText) -> web.Response:
    """Draw a QR code. It is a POST so that a link's token is in no address."""
    return web.Response(text=qr(body.text), content_type="image/svg+xml")


@web.middleware
async def _page_not_found(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A person who mistypes an address gets a page. A program still gets a problem."""
    try:
        return await handler(request)
    except (web.HTTPNotFound, Refusal) as error:
        missing = not isinstance(error, Refusal) or error.code == "not_found"
        for_a_person = "text/html" in request.headers.get("Accept", "")
        if not (missing and for_a_person) or request.path.startswith("/api/"):
            raise
        return render(request, "web/not-found.html", status=404)
