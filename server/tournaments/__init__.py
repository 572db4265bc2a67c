"""Tournaments on the server: their streams, their games, players' cards and the HTTP API."""

from aiohttp import web

from server.services import SERVICES
from server.tournaments import organiser_api, player_api, public_api
from server.tournaments.service import TOURNAMENTS, Tournaments

__all__ = ["TOURNAMENTS", "install"]


def install(app: web.Application) -> None:
    tournaments = app[TOURNAMENTS] = Tournaments(app[SERVICES])
    for module in (public_api, organiser_api, player_api):
        module.routes.install(app)

    async def start(_: web.Application) -> None:
        app[SERVICES].background.start(tournaments.director.run())

    async def answer_those_who_wait(_: web.Application) -> None:
        tournaments.streams.close()

    app.on_startup.append(start)
    app.on_shutdown.append(answer_those_who_wait)
