"""Every size and rate that the server accepts. docs/limits.md gives the reasons."""

import time
from dataclasses import dataclass

from cachetools import LRUCache

from domain.refusal import Refusal

MAX_KEYS_TRACKED = 100_000


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


@dataclass(frozen=True)
class Backlog:
    """How many of the public's jobs of one kind may wait for a worker or have one."""

    what: str
    per_address: int
    in_all: int


WAITING_AUDITS = Backlog("games to be checked", 30, 200)
WAITING_UPLOADS = Backlog("files to be read", 8, 8)
WAITING_EXPORTS = Backlog("downloads", 300, 300)
WAITING_PAGES = Backlog("pages", 2_000, 4_000)


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 64 * 1024
    body_seconds: float = 30
    message_bytes: int = 16 * 1024
    hello_seconds: float = 10
    unread_bytes: int = 1024 * 1024
    sockets: int = 25_000
    sockets_per_address: int = 5_000
    sockets_per_seat: int = 16
    open_games: int = 20_000
    idle_seconds: float = 300
    idle_games: int = 2_000
    requests_per_address: Rate = Rate(10_000, 1_000)
    games_per_address: Rate = Rate(1_000, 5)
    commands_per_person: Rate = Rate(300, 30)
    messages_per_socket: Rate = Rate(600, 60)
    rates_on: bool = True


class Throttle:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, what: str, enabled: bool = True) -> None:
        self._rate = rate
        self._what = what
        self._enabled = enabled
        self._buckets: LRUCache[object, tuple[float, float]] = LRUCache(MAX_KEYS_TRACKED)

    def spend(self, key: object = None) -> None:
        if not self._enabled:
            return
        now = time.monotonic()
        tokens, then = self._buckets.get(key, (self._rate.burst, now))
        tokens = min(self._rate.burst, tokens + (now - then) * self._rate.per_second)
        self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, now)
        if tokens < 1:
            raise Refusal(
                "too_fast", f"too many {self._what}: the limit is {self._rate.per_second:g} a second"
            )
