from aiohttp import web

from server.games.commands import GameCommands
from server.games.owned_games import OwnedGames
from server.games.presence import Presence
from server.games.service import Games
from server.games.subscribers import Subscribers
from server.runtime.limits import Throttle

GAMES = web.AppKey("games", Games)
GAME_COMMANDS = web.AppKey("game_commands", GameCommands)
COMMAND_RATE = web.AppKey("command_rate", Throttle)
SUBSCRIBERS = web.AppKey("subscribers", Subscribers)
PRESENCE = web.AppKey("presence", Presence)
OWNED_GAMES = web.AppKey("owned_games", OwnedGames)
