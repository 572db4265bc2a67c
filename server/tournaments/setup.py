"""Puts tournaments, their API and their pages into an app."""

from aiohttp import web

from server.runtime.context import RUNTIME
from server.tournaments.api import files, organiser, player, public
from server.tournaments.pages import screens, sheets
from server.tournaments.service import TOURNAMENTS, Tournaments


def install(app: web.Application) -> None:
    tournaments = app[TOURNAMENTS] = Tournaments(app)
    for module in (public, organiser, player, files):
        module.routes.install(app)
    screens.pages.install(app)
    sheets.pages.install(app)

    async def start(_: web.Application) -> None:
        app[RUNTIME].background.start(tournaments.scheduler.run())

    async def answer_those_who_wait(_: web.Application) -> None:
        tournaments.streams.close()

    app.on_startup.append(start)
    app.on_shutdown.append(answer_those_who_wait)
