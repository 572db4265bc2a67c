"""What one running server has of the process: its settings, its background work and its workers."""

from dataclasses import dataclass, field

from aiohttp import web

from domain.limits import Rate
from server.runtime.background import Background, now_ms
from server.runtime.lifecycle import Lifecycle
from server.runtime.limits import Limits, Throttle
from server.runtime.workers import Workers


@dataclass(frozen=True)
class Config:
    organiser_token: str | None = field(default=None, repr=False)
    limits: Limits = field(default_factory=Limits)
    bot_pace: float = 1
    behind_proxy: bool = False


class Runtime:
    def __init__(self, config: Config, lifecycle: Lifecycle | None = None) -> None:
        self.lifecycle = lifecycle or Lifecycle()
        self.started = now_ms()
        self.config = config
        self.limits = config.limits
        self.background = Background()
        self.workers = Workers()

    def throttle(self, rate: Rate, what: str) -> Throttle:
        return Throttle(rate, what, self.limits.rates_on)

    async def close(self) -> None:
        await self.background.close()
        self.workers.close()


RUNTIME = web.AppKey("runtime", Runtime)
