"""Counts rates, and holds those figures of `domain.limits` that a test may set otherwise."""

import time
from dataclasses import dataclass

from cachetools import LRUCache

from domain import limits
from domain.limits import Rate
from domain.refusal import Refusal

MAX_KEYS_TRACKED = 100_000


@dataclass(frozen=True)
class Limits:
    body_bytes: int = limits.MAX_BODY_BYTES
    body_seconds: float = limits.MAX_BODY_SECONDS
    message_bytes: int = limits.MAX_MESSAGE_BYTES
    hello_seconds: float = limits.MAX_HELLO_SECONDS
    unread_bytes: int = limits.MAX_UNREAD_BYTES
    unread_seconds: float = limits.MAX_UNREAD_SECONDS
    unread_answers_bytes: int = limits.MAX_UNREAD_ANSWERS_BYTES
    silent_seconds: float = limits.MAX_SILENT_SECONDS
    connections: int = limits.MAX_CONNECTIONS
    connections_per_address: int = limits.MAX_CONNECTIONS_PER_ADDRESS
    work_ms_per_address: Rate = limits.WORK_MS_PER_ADDRESS
    requests_in_line: int = limits.MAX_REQUESTS_IN_LINE
    sockets: int = limits.MAX_SOCKETS
    sockets_per_address: int = limits.MAX_SOCKETS_PER_ADDRESS
    sockets_per_seat: int = limits.MAX_SOCKETS_PER_SEAT
    open_games: int = limits.MAX_OPEN_GAMES
    idle_seconds: float = limits.MAX_IDLE_SECONDS
    idle_games: int = limits.MAX_IDLE_GAMES
    idle_tournaments: int = limits.MAX_IDLE_TOURNAMENTS
    requests_per_address: Rate = limits.REQUESTS_PER_ADDRESS
    games_per_address: Rate = limits.GAMES_PER_ADDRESS
    commands_per_person: Rate = limits.COMMANDS_PER_PERSON
    messages_per_socket: Rate = limits.MESSAGES_PER_SOCKET
    rates_on: bool = True


class Throttle:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, what: str, enabled: bool = True) -> None:
        self._rate = rate
        self._what = what
        self._enabled = enabled
        self._buckets: LRUCache[object, tuple[float, float]] = LRUCache(MAX_KEYS_TRACKED)

    def spend(self, key: object = None) -> None:
        if self._enabled and self.charge(key, 1) < 0:
            self.charge(key, -1)
            raise Refusal(
                "too_fast", f"too many {self._what}: the limit is {self._rate.per_second:g} a second"
            )

    def charge(self, key: object, cost: float) -> float:
        """For what is paid afterwards. Gives what is left, which may be a debt."""
        now = time.monotonic()
        tokens, then = self._buckets.get(key, (self._rate.burst, now))
        tokens = min(self._rate.burst, tokens + (now - then) * self._rate.per_second) - cost
        self._buckets[key] = (tokens, now)
        return tokens
