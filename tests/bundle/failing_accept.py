"""A program for Windows: fails one accept in each event loop, and prints whether its port stayed open."""

import asyncio
import socket

from server.runtime.event_loop import run_loop

ACCEPT = asyncio.IocpProactor.accept


async def stays_open():
    connected = asyncio.Event()
    failures = [OSError(22, "The specified network name is no longer available", None, 64)]

    def fail_once(proactor, listener):
        if not failures:
            return ACCEPT(proactor, listener)
        failed = asyncio.get_running_loop().create_future()
        failed.set_exception(failures.pop())
        return failed

    asyncio.IocpProactor.accept = fail_once
    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    await asyncio.start_server(lambda *_: connected.set(), sock=listener)
    try:
        await asyncio.open_connection(*address)
        return await asyncio.wait_for(connected.wait(), 5)
    except OSError:
        return False


print(f"asyncio's: {asyncio.run(stays_open())}, ours: {run_loop(stays_open())}")
