"""Puts the middlewares, the page shell and the server's own routes into an app."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from domain.limits import MOST_PAGES_KEPT
from server.http import operations, reference
from server.http.addresses import LISTENING
from server.http.admission import admission
from server.http.connections import CONNECTIONS, Connections
from server.http.lines import PACER
from server.http.problems import problems
from server.http.proxy import trust_the_proxy
from server.http.routing import OPERATIONS
from server.http.web import assets, error_pages, page_text, qr_codes
from server.http.web.pages import RENDERED
from server.runtime.context import RUNTIME
from server.runtime.pacing import Pacer
from server.runtime.shared_jobs import SharedResults
from server.store.base import SharedStore
from server.store.keys import STORE

NEED_NO_DATABASE = ("/static/", "/metrics")


def install(app: web.Application) -> None:
    app[OPERATIONS] = []
    app[LISTENING] = []
    app[RENDERED] = SharedResults(MOST_PAGES_KEPT)
    app[PACER] = Pacer(app[RUNTIME].limits)
    app[CONNECTIONS] = Connections(app[RUNTIME].config)
    app[RUNTIME].background.keep_running(app[CONNECTIONS].run)
    if app[RUNTIME].config.behind_proxy:
        app.middlewares.append(trust_the_proxy)
    app.middlewares.extend([admission(app), problems, error_pages.middleware])
    if isinstance(store := app[STORE], SharedStore):
        app.middlewares.append(_after_earlier_writes(store))
    operations.routes.install(app)
    reference.pages.install(app)
    for part in (assets, page_text, qr_codes):
        part.install(app)


def _after_earlier_writes(store: SharedStore) -> Middleware:
    """What one process has acknowledged, every other shows from the next request on."""

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not request.path.startswith(NEED_NO_DATABASE):
            await store.refresh()
        return await handler(request)

    return middleware
