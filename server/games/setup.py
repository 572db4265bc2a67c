"""Puts the live games, their API and their pages into an app."""

from aiohttp import web

from server.games.api import creating, games, officiating, seats, socket
from server.games.bot_runner import BotRunner
from server.games.commands import GameCommands
from server.games.keys import COMMAND_RATE, GAME_COMMANDS, GAMES, OWNED_GAMES, PRESENCE, SUBSCRIBERS
from server.games.owned_games import OwnedGames
from server.games.pages import home, rules, table
from server.games.presence import Presence
from server.games.service import Games
from server.games.subscribers import Subscribers
from server.games.timekeeper import Timekeeper
from server.identity.keys import SIGNER
from server.runtime.context import RUNTIME
from server.store.keys import CLUSTER, STORE


def install(app: web.Application) -> None:
    _start_games(app)
    app[creating.NEW_GAME_LIMITS] = creating.NewGameLimits(app)
    for module in (creating, games, officiating, seats, socket):
        module.routes.install(app)
    socket.install(app)
    rules.pages.install(app)
    for pages in (home, table):
        pages.install(app)


def _start_games(app: web.Application) -> None:
    runtime, store, cluster = app[RUNTIME], app[STORE], app[CLUSTER]
    limits, background = runtime.limits, runtime.background
    live = app[GAMES] = Games(store, limits, background)
    commands = app[GAME_COMMANDS] = GameCommands(live, app[SIGNER])
    app[COMMAND_RATE] = runtime.throttle(limits.commands_per_person, "commands")
    app[SUBSCRIBERS] = Subscribers(live, commands, background, limits.sockets_per_seat)
    app[PRESENCE] = Presence(store, cluster, app[SUBSCRIBERS], commands)
    timekeeper = Timekeeper(live, cluster, background)
    live.listeners.append(
        BotRunner(cluster, commands, runtime.workers, background, runtime.config.bot_pace).changed
    )
    app[OWNED_GAMES] = OwnedGames(live, cluster, background)
    for work in (live.cache.keep_up, timekeeper.run, app[OWNED_GAMES].run, app[PRESENCE].run):
        background.keep_running(work)
