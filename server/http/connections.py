"""Counts the open connections, and drops those whose clients neither ask nor read."""

import asyncio
import time
from collections import Counter, OrderedDict
from typing import Any, NamedTuple

from aiohttp import web

from server.runtime import metrics
from server.runtime.context import Config

SWEEP_SECONDS = 1
STALLED_SECONDS = 2


class _Unread(NamedTuple):
    since: float
    body: bytes


class Connections:
    """Both tables keep the order of their times, so the stalest is first."""

    def __init__(self, config: Config) -> None:
        self._limits = config.limits
        self._counts_addresses = config.limits.rates_on and not config.behind_proxy
        self._open: dict[object, tuple[asyncio.Transport, str]] = {}
        self._by_address: Counter[str] = Counter()
        self._silent: OrderedDict[asyncio.Transport, float] = OrderedDict()
        self._unread: OrderedDict[asyncio.Transport, _Unread] = OrderedDict()
        # By the `id` of a body.
        self._readers: Counter[int] = Counter()
        self.unread_bytes = 0

    def __len__(self) -> int:
        return len(self._open)

    def watch(self, server: web.Server) -> None:
        """aiohttp has no signal for a connection, so this steps in where its server is told of one."""
        made, lost = server.connection_made, server.connection_lost

        def connection_made(handler: Any, transport: asyncio.Transport) -> None:
            made(handler, transport)
            self._add(handler, transport)

        def connection_lost(handler: Any, exc: BaseException | None = None) -> None:
            lost(handler, exc)
            self._remove(handler)

        server.connection_made = connection_made  # type: ignore[method-assign]
        server.connection_lost = connection_lost  # type: ignore[method-assign]

    def asked(self, transport: asyncio.Transport) -> None:
        self._silent.pop(transport, None)

    def make_room(self, body: bytes) -> bool:
        """Drops clients that have stopped reading, as far as needed. Whether the answer fits now."""
        most, stalled = self._limits.unread_answers_bytes, time.monotonic() - STALLED_SECONDS
        added = 0 if id(body) in self._readers else len(body)
        while self.unread_bytes + added > most and self._unread:
            transport, unread = next(iter(self._unread.items()))
            if unread.since > stalled:
                return False
            self._drop(transport)
        return True

    def sending(self, transport: asyncio.Transport, body: bytes) -> None:
        """Before each piece of an answer. A body that many share is counted once."""
        self._forget_unread(transport)
        self._unread[transport] = _Unread(time.monotonic(), body)
        self._readers[id(body)] += 1
        if self._readers[id(body)] == 1:
            self.unread_bytes += len(body)

    def answered(self, transport: asyncio.Transport) -> None:
        self._forget_unread(transport)
        # One that is closing waits for ever if its last bytes are not taken.
        if not transport.is_closing() or transport.get_write_buffer_size():
            self._silent[transport] = time.monotonic()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            now, limits = time.monotonic(), self._limits
            while self._unread and next(iter(self._unread.values())).since < now - limits.unread_seconds:
                self._drop(next(iter(self._unread)))
            while self._silent and next(iter(self._silent.values())) < now - limits.silent_seconds:
                self._silent.popitem(last=False)[0].abort()

    def _add(self, handler: object, transport: asyncio.Transport) -> None:
        address, limits = (transport.get_extra_info("peername") or [""])[0], self._limits
        crowded = self._counts_addresses and self._by_address[address] >= limits.connections_per_address
        if crowded or len(self._open) >= limits.connections:
            self._drop(transport)
            return
        self._open[handler] = transport, address
        self._by_address[address] += 1
        self._silent[transport] = time.monotonic()

    def _remove(self, handler: object) -> None:
        if handler in self._open:
            transport, address = self._open.pop(handler)
            self._silent.pop(transport, None)
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _drop(self, transport: asyncio.Transport) -> None:
        metrics.CONNECTIONS_DROPPED.inc()
        self._forget_unread(transport)
        transport.abort()

    def _forget_unread(self, transport: asyncio.Transport) -> None:
        if unread := self._unread.pop(transport, None):
            self._readers[id(unread.body)] -= 1
            if not self._readers[id(unread.body)]:
                del self._readers[id(unread.body)]
                self.unread_bytes -= len(unread.body)


CONNECTIONS = web.AppKey("connections", Connections)
