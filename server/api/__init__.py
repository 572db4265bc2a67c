"""The HTTP and WebSocket API for games."""

from aiohttp import web

from server.api import creating, games, officiating, operations, socket
from server.api.problems import problems
from server.api.routing import OPERATIONS


def install(app: web.Application) -> None:
    app[OPERATIONS] = []
    app.middlewares.append(problems(app))
    for module in (creating, games, officiating, socket, operations):
        module.routes.install(app)
    app[creating.GATE] = creating.Gate(app)
    socket.install(app)
