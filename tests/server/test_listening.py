"""What Windows does to a port, acted out with this system's sockets."""

import asyncio
import socket
from functools import partial

import pytest
from aiohttp import web

from server.runtime.context import Config
from server.runtime.event_loop import keep_accepting
from server.serve import PortInUse, serving


@pytest.mark.skipif(not hasattr(socket, "SO_REUSEPORT"), reason="shares a port as Linux does")
@pytest.mark.parametrize(("first", "second"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
async def test_a_port_is_refused_although_the_system_would_share_it(tmp_path, monkeypatch, first, second):
    monkeypatch.setattr(web, "TCPSite", partial(web.TCPSite, reuse_port=True))
    with socket.create_server((first, 0), reuse_port=True) as other, pytest.raises(PortInUse):
        async with serving(str(tmp_path / "a.db"), second, other.getsockname()[1], Config()):
            pass


async def test_failed_accepts_are_passed_over_until_the_listener_is_closed():
    failures = [ConnectionResetError(), OSError(22, "The specified network name is no longer available")]

    async def accept(listener):
        if failures:
            raise failures.pop()
        return await asyncio.get_running_loop().sock_accept(listener)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with socket.create_connection(listener.getsockname()) as phone:
            connection, address = await keep_accepting(accept, listener)
            connection.close()
            assert address == phone.getsockname()
    with pytest.raises(OSError):
        await keep_accepting(accept, listener)
