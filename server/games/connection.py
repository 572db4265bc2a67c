"""The sending half of a WebSocket, which never waits for its peer."""

import asyncio
import struct

from aiohttp import web

from projections.secrets import Viewer
from server.runtime import metrics

_TEXT_FRAME = 0x81


def text_frame(payload: bytes) -> bytes:
    """RFC 6455. A server's frames are unmasked, so one serves every socket."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _TEXT_FRAME, 127, size) + payload


class Outbox:
    """Writes to sockets once a turn of the event loop, so that an update and its answer share a packet."""

    def __init__(self) -> None:
        self._due: list[Connection] = []

    def add(self, connection: "Connection") -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush)
        self._due.append(connection)

    def _flush(self) -> None:
        due, self._due = self._due, []
        for connection in due:
            connection.flush()


class Connection:
    """aiohttp's own `send` waits for a peer that does not read, so frames go straight to the transport."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, outbox: Outbox, unread_bytes: int
    ) -> None:
        self.socket = socket
        self.viewer: Viewer = "spectator"
        self.token: str | None = None
        self.person_id: str | None = None
        self.seq = 0  # the last record sent
        self._transport = transport
        self._outbox = outbox
        self._unread_bytes = unread_bytes
        self._frames: list[bytes] = []

    def send(self, frame: bytes) -> None:
        if not self._frames:
            self._outbox.add(self)
        self._frames.append(frame)

    def flush(self) -> None:
        frames, self._frames = self._frames, []
        if not frames or self.socket.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._unread_bytes:
            metrics.SOCKETS_DROPPED.inc()
            self.drop()
        else:
            self._transport.write(b"".join(frames))

    def drop(self) -> None:
        self._transport.abort()

    async def close(self, code: int, seconds: float = 1) -> None:
        self.flush()
        try:
            async with asyncio.timeout(seconds):
                await self.socket.close(code=code)
        except TimeoutError:
            self.drop()
