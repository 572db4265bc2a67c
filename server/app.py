from importlib import import_module

from aiohttp import web

from server.services import SERVICES, Services

# Each has `install(app)`, and may use those before it.
FEATURES = (
    "server.api",
    "server.web",
    "server.reference",
    "server.home",
    "server.rules",
    "server.table",
    "server.viewer",
    "server.tournaments",
    "server.hall",
    "server.cardboard",
    "server.disputes",
)


def create_app(services: Services) -> web.Application:
    app = web.Application(client_max_size=services.limits.body_bytes)
    app[SERVICES] = services
    for feature in FEATURES:
        import_module(feature).install(app)
    return app
