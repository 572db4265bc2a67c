"""The sending half of a WebSocket, which never waits for its peer."""

import asyncio
import struct

from aiohttp import web

from projections.secrets import Viewer
from server import metrics

_TEXT_FRAME = 0x81


def text_frame(payload: bytes) -> bytes:
    """RFC 6455. A server's frames are unmasked, so one serves every socket."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _TEXT_FRAME, 127, size) + payload


class Connection:
    """aiohttp's own `send` waits for a peer that does not read, so frames go straight to the transport."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, unread_bytes: int
    ) -> None:
        self.socket = socket
        self.viewer: Viewer = "spectator"
        self.token: str | None = None
        self.person_id: str | None = None
        self.seq = 0  # the last record sent
        self._transport = transport
        self._unread_bytes = unread_bytes

    def send(self, frame: bytes) -> None:
        if self.socket.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._unread_bytes:
            metrics.SOCKETS_DROPPED.inc()
            self.drop()
        else:
            self._transport.write(frame)

    def drop(self) -> None:
        self._transport.abort()

    async def close(self, code: int, seconds: float = 1) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self.socket.close(code=code)
        except TimeoutError:
            self.drop()
