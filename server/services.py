"""The parts that every route and feature works with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from replays.notes import Signer
from server.background import Background
from server.limits import Limits, Rate, Throttle
from server.live.audience import Audiences
from server.live.bot_runner import BotRunner
from server.live.crew import Crew
from server.live.duties import Duties
from server.live.games import Games
from server.live.presence import Presence
from server.live.referee import Referee
from server.live.timekeeper import Timekeeper
from server.people import People
from server.signing import load_signer
from server.store.base import Store
from server.workers import Workers


@dataclass(frozen=True)
class Config:
    organiser_token: str | None = field(default=None, repr=False)
    limits: Limits = field(default_factory=Limits)
    bot_pace: float = 1
    behind_proxy: bool = False


class Services:
    def __init__(self, store: Store, signer: Signer, config: Config) -> None:
        self.store = store
        self.signer = signer
        self.config = config
        self.limits = config.limits
        self.background = Background()
        self.workers = Workers()
        self.people = People(store, config.organiser_token)
        self.crew = Crew(store)
        self.games = Games(store, self.limits, self.background)
        self.referee = Referee(self.games, signer)
        self.audiences = Audiences(self.games, self.referee, self.background, self.limits.sockets_per_seat)
        self.presence = Presence(store, self.crew, self.audiences, self.referee)
        self.timekeeper = Timekeeper(self.games, self.crew, self.background)
        self.bots = BotRunner(
            self.games, self.crew, self.referee, self.workers, self.background, config.bot_pace
        )
        self.duties = Duties(self.games, self.crew, self.background)
        self.command_rate = self.throttle(self.limits.commands_per_person, "commands")

    def throttle(self, rate: Rate, what: str) -> Throttle:
        return Throttle(rate, what, self.limits.rates_on)


SERVICES = web.AppKey("services", Services)


def services(request: web.Request) -> Services:
    return request.app[SERVICES]


@asynccontextmanager
async def running_services(store: Store, config: Config) -> AsyncIterator[Services]:
    running = Services(store, await load_signer(store), config)
    await running.crew.check_in()
    for work in (
        running.crew.run,
        running.games.holding.keep_up,
        running.timekeeper.run,
        running.duties.run,
        running.presence.run,
    ):
        running.background.keep_running(work)
    try:
        yield running
    finally:
        await running.background.close()
        running.workers.close()
