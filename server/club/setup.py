"""Puts the club, its API and its pages into an app."""

from aiohttp import web

from server.club import members_api, seasons_api
from server.club.pages import pages
from server.club.service import CLUB, Club
from server.games.keys import GAMES
from server.runtime.context import RUNTIME
from server.store.keys import FOLLOWERS
from server.tournaments.service import TOURNAMENTS


def install(app: web.Application) -> None:
    app[CLUB] = Club(app[GAMES], app[TOURNAMENTS], app[RUNTIME].workers, app[FOLLOWERS])
    members_api.routes.install(app)
    seasons_api.routes.install(app)
    pages.install(app)
