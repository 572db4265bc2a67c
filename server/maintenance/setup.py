"""Puts the backups, and the routes that look after the server, into an app."""

from aiohttp import web

from server.identity.keys import PEOPLE
from server.maintenance.api import BACKUPS, RESTORING, routes
from server.maintenance.backups import Backups
from server.maintenance.restoring import Restoring
from server.runtime.context import RUNTIME
from server.store.keys import STORE
from server.store.sqlite import SqliteStore
from server.tournaments.service import TOURNAMENTS


def install(app: web.Application) -> None:
    routes.install(app)
    if isinstance(store := app[STORE], SqliteStore):
        backups = app[BACKUPS] = Backups(store, app[RUNTIME])
        app[RESTORING] = Restoring(backups, app[RUNTIME], app[PEOPLE])
        app[TOURNAMENTS].cache.listeners.append(backups.tournament_changed)
        app[RUNTIME].background.keep_running(backups.keep_daily)
        app.on_cleanup.append(lambda _: backups.finish())
