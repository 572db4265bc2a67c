"""Puts tournaments, their API and their pages into an app."""

from aiohttp import web

from server.games.keys import GAME_COMMANDS, GAMES
from server.games.results import TOURNAMENT_OF
from server.identity.keys import PEOPLE, SIGNER
from server.runtime.context import RUNTIME
from server.store.keys import CLUSTER
from server.tournaments.api import files, hiding, organiser, player, public, staff
from server.tournaments.championships import files as championship_files
from server.tournaments.championships import pages as championship_pages
from server.tournaments.championships import routes as championship_routes
from server.tournaments.championships.service import CHAMPIONSHIPS, Championships
from server.tournaments.pages import event_list, screens, sheets
from server.tournaments.publishing import routes as publishing
from server.tournaments.service import TOURNAMENTS, Tournaments


def install(app: web.Application) -> None:
    tournaments = app[TOURNAMENTS] = Tournaments(
        app[RUNTIME], app[CLUSTER], app[PEOPLE], app[GAMES], app[GAME_COMMANDS], app[SIGNER]
    )
    app[TOURNAMENT_OF] = tournaments.of_game
    app[CHAMPIONSHIPS] = Championships(tournaments, app[RUNTIME].workers)
    for module in (public, organiser, hiding, player, files, staff, championship_routes):
        module.routes.install(app)
    event_list.pages.install(app)
    screens.pages.install(app)
    sheets.pages.install(app)
    championship_files.routes.install(app)
    championship_pages.pages.install(app)
    publishing.routes.install(app)
    publishing.pages.install(app)

    async def start(_: web.Application) -> None:
        for work in (tournaments.scheduler.run, tournaments.cache.keep_up):
            app[RUNTIME].background.keep_running(work)

    async def answer_those_who_wait(_: web.Application) -> None:
        tournaments.read.answer_those_who_wait()

    app.on_startup.append(start)
    app.on_shutdown.append(answer_those_who_wait)
