"""Puts erasing into an app."""

from aiohttp import web

from server.club.service import CLUB
from server.erasing.api import pages, routes
from server.erasing.over_restore import carry_erasures_over
from server.erasing.service import ERASURES, Erasures
from server.games.keys import GAMES
from server.maintenance.api import BACKUPS, RESTORING
from server.runtime.context import RUNTIME
from server.tournaments.service import TOURNAMENTS


def install(app: web.Application) -> None:
    app[ERASURES] = Erasures(
        app[GAMES], app[TOURNAMENTS], app[CLUB].members, app.get(BACKUPS), app[RUNTIME].workers
    )
    if restoring := app.get(RESTORING):
        restoring.carriers.append(carry_erasures_over)
    routes.install(app)
    pages.install(app)
