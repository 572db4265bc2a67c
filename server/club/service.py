"""The club's parts, put together."""

from aiohttp import web

from server.club.history import Histories
from server.club.links import Links
from server.club.members import Members
from server.club.merging import Merging
from server.club.views import Views
from server.games.service import Games
from server.runtime.workers import Workers
from server.store.read_models import ReadModels
from server.tournaments.service import Tournaments


class Club:
    def __init__(
        self, games: Games, tournaments: Tournaments, workers: Workers, followers: ReadModels
    ) -> None:
        self.members = Members(games.store, tournaments, workers)
        self.merging = Merging(games, tournaments, self.members)
        self.links = Links(games, tournaments, self.members, workers)
        self.read = Views(games.store, self.members, Histories(games.store, workers, followers))


CLUB = web.AppKey("club", Club)
