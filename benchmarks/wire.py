"""Just enough of an HTTP and WebSocket client. It shares the machine with the server, so it does little."""

import asyncio
import re
from collections.abc import Callable

_TEXT, _CLOSE, _PING, _PONG = 0x1, 0x8, 0x9, 0xA
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Wire(asyncio.Protocol):
    """One connection: any number of requests in turn, and then, if wanted, a WebSocket."""

    def __init__(self) -> None:
        self.on_message: Callable[[bytes], None] = lambda message: None
        self.on_lost: Callable[[], object] = lambda: None
        self._unread = b""
        self._response: asyncio.Future[tuple[int, bytes]] | None = None

    @classmethod
    async def connect(cls, port: int) -> "Wire":
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    async def request(self, method: str, path: str, body: bytes = b"", headers: str = "") -> bytes:
        self._response = asyncio.get_running_loop().create_future()
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        self._transport.write(head.encode() + body)
        status, answer = await self._response
        if status >= 300:
            raise RuntimeError(f"{method} {path} gave {status}: {answer.decode()}")
        return answer

    async def upgrade(self, path: str) -> None:
        key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
        await self.request("GET", path, headers=f"Connection: Upgrade\r\nUpgrade: websocket\r\n{key}")

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        """Masked with zeros, which costs the server as much as any mask and the client nothing."""
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        if self._response and not self._response.done():
            self._response.set_exception(ConnectionError("the server closed the connection"))
        self.on_lost()

    def data_received(self, data: bytes) -> None:
        self._unread += data
        while self._unread and (
            self._read_response(self._response) if self._response else self._read_frame()
        ):
            pass

    def _read_response(self, response: "asyncio.Future[tuple[int, bytes]]") -> bool:
        head, whole, rest = self._unread.partition(b"\r\n\r\n")
        size = int(length[1]) if (length := _LENGTH.search(head)) else 0
        if not whole or len(rest) < size:
            return False
        self._unread, self._response = rest[size:], None
        if not response.cancelled():
            response.set_result((int(head[9:12]), rest[:size]))
        return True

    def _read_frame(self) -> bool:
        unread = self._unread
        if len(unread) < 2:
            return False
        start = {126: 4, 127: 10}.get(unread[1], 2)
        end = start + (unread[1] if start == 2 else int.from_bytes(unread[2:start]))
        if len(unread) < end:
            return False
        opcode, payload, self._unread = unread[0] & 0xF, unread[start:end], unread[end:]
        if opcode == _TEXT:
            self.on_message(payload)
        elif opcode == _PING:
            self.send(payload, _PONG)
        elif opcode == _CLOSE:
            self.close()
        return True
