"""What one address can cost the other games, and what clients that do not read can cost the server."""

import asyncio
import gzip
import socket
from collections.abc import Iterator
from contextlib import ExitStack, suppress

import aiohttp

from benchmarks.bystander import bystander
from benchmarks.hall import Hall
from benchmarks.measuring import Figure, Plan, at_most, memory_mb, percentile_ms, servers

PLAYERS = 1_000
REQUESTS_AT_ONCE = 250
DEAF_CLIENTS = 200
# The bystanders keep 127.0.0.1.
PUPIL = ("127.0.0.2", 0)
PACKED_BODY = gzip.compress(b'{"players":[' + b"{}," * 300_000 + b"{}]}")


def strangers(plan: Plan) -> Iterator[Figure]:
    with servers(plan, rate_limits=True) as [server]:
        yield from asyncio.run(_measure(plan, server.port, server.process.pid))


async def _measure(plan: Plan, port: int, pid: int) -> list[Figure]:
    async with Hall.open(port, players := 2 * plan.scaled(PLAYERS // 2), cardboard=True) as hall:
        for round in (1, 2):
            await hall.start(round)
            for table in range(1, players // 2 + 1):
                await hall.type_result(round, table)
    page = hall.path.removeprefix("/api")
    floods = {
        "the rules": ("GET", "/rules"),
        "compressed bodies": ("POST", f"{hall.path}/players"),
        "the standings sheet": ("GET", f"{page}/sheets/standings"),
        "the whole standings": ("GET", f"{hall.path}/standings"),
        "the whole log": ("GET", f"{hall.path}/events"),
    }
    grown = await _memory_for_the_deaf(plan, port, pid, f"{hall.path}/standings")
    figures = [at_most(f"memory for {plan.scaled(DEAF_CLIENTS)} clients that do not read", grown, "MB", 150)]
    for name, (method, path) in floods.items():
        waits = await _beside_a_flood(plan, port, method, path)
        figures.append(at_most(f"other games' p99, beside {name}", percentile_ms(waits, 99), "ms", 100))
    return sorted(figures, key=lambda figure: figure.unit == "MB")


async def _beside_a_flood(plan: Plan, port: int, method: str, path: str) -> list[float]:
    body = {"data": PACKED_BODY, "headers": {"Content-Encoding": "gzip"}} if method == "POST" else {}
    connector = aiohttp.TCPConnector(limit=0, local_addr=PUPIL)

    async def ask_again_and_again() -> None:
        while True:
            with suppress(aiohttp.ClientError):
                async with session.request(method, path, **body) as response:  # type: ignore[arg-type]
                    await response.read()
                    await asyncio.sleep(float(response.headers.get("Retry-After", 0)))

    session = aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=connector, auto_decompress=False)
    async with session, bystander(port) as waits:
        flood = asyncio.gather(*(ask_again_and_again() for _ in range(plan.scaled(REQUESTS_AT_ONCE))))
        with suppress(TimeoutError):
            await asyncio.wait_for(flood, plan.seconds)
    return waits


async def _memory_for_the_deaf(plan: Plan, port: int, pid: int, path: str) -> float:
    """The most that the server grows while each client asks five times, and reads nothing."""
    before = peak = memory_mb([pid])
    with ExitStack() as clients:
        for number in range(plan.scaled(DEAF_CLIENTS)):
            client = clients.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            client.bind((f"127.0.1.{number % 250 + 1}", 0))
            client.connect(("127.0.0.1", port))
            client.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() * 5)
        for _ in range(round(plan.seconds * 30)):
            await asyncio.sleep(0.1)
            peak = max(peak, memory_mb([pid]))
    return peak - before
