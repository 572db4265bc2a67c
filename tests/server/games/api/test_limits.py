import asyncio
import json
import socket
from contextlib import suppress

import aiohttp
import pytest

from domain.limits import Rate
from server.games.connection import text_frame
from tests.support.client import TWO_PLAYERS, eventually, server_here
from tests.support.games import CORRIDOR, STAND_STILL

CASUAL = {"players": TWO_PLAYERS}
NEVER_REFILLED = 0.0001


async def raw_connection(client, request):
    plain = socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    plain.connect(("127.0.0.1", int(client.url.rpartition(":")[2])))
    reader, writer = await asyncio.open_connection(sock=plain, limit=1024)
    writer.write(request.replace("\n", "\r\n").encode())
    return reader, writer


async def test_a_large_or_deep_body_is_refused(client):
    async def endless():
        for _ in range(100):
            yield b" " * 1024

    for data, expected in (
        (b" " * 70_000, (413, "too_large")),
        (endless(), (413, "too_large")),
        (b"[" * 60_000, (400, "malformed")),
        (b"\xff\xfe\xfd", (400, "malformed")),
        (b"", (400, "malformed")),
    ):
        assert (await client.call("POST", "/api/games", data=data)).refusal == expected


async def test_a_body_or_a_hello_that_never_comes_is_given_up(tmp_path):
    async with server_here(tmp_path / "db", hello_seconds=0.1, body_seconds=0.1) as client:
        game = await client.new_game()
        silent = await client.session.ws_connect(f"{client.url}{game.path}/ws")
        assert "no hello" in (await silent.receive_json())["detail"]
        reader, writer = await raw_connection(
            client, "POST /api/games HTTP/1.1\nHost: x\nContent-Length: 9\n\n{"
        )
        assert b" 408 " in await reader.readline()
        writer.close()


async def test_a_large_message_closes_the_socket(client):
    connection = await (await client.new_game()).socket()
    await connection.receive_json()
    await connection.send_str(" " * 20_000)
    assert (await connection.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_one_seats_flood_does_not_slow_another_seat(tmp_path):
    async with server_here(tmp_path / "db", commands_per_person=Rate(3, NEVER_REFILLED)) as client:
        game = await client.new_game(position=CORRIDOR)
        assert [(await game.give(1, "pass")).status for _ in range(4)] == [422, 422, 422, 429]
        assert (await game.give(2, STAND_STILL)).status == 200


@pytest.mark.parametrize("limit", [{"games_per_address": Rate(2, NEVER_REFILLED)}, {"open_games": 2}])
async def test_casual_games_are_limited_but_the_organiser_always_may(tmp_path, limit):
    async with server_here(tmp_path / "db", **limit) as client:
        assert [(await client.call("POST", "/api/games", CASUAL)).status for _ in range(3)] == [201, 201, 429]
        await client.new_game()


@pytest.mark.parametrize("limit", ["sockets", "sockets_per_address"])
async def test_sockets_are_limited(tmp_path, limit):
    async with server_here(tmp_path / "db", **{limit: 1}) as client:
        game = await client.new_game()
        first = await game.socket()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await game.socket()
        await first.close()


async def test_a_seats_oldest_socket_makes_room_for_a_new_one(tmp_path):
    async with server_here(tmp_path / "db", sockets_per_seat=1) as client:
        game = await client.new_game()
        old = await game.socket(1)
        await old.receive_json()
        assert (await (await game.socket(1)).receive_json())["seat"] == 1
        assert (await old.receive()).type != aiohttp.WSMsgType.TEXT


@pytest.mark.slow
async def test_a_school_behind_one_address_fits_the_default_limits(client):
    async def table():
        reply = await client.call("POST", "/api/games", CASUAL | {"position": CORRIDOR})
        path, seats = f"/api/games/{reply.json['id']}", reply.json["seats"]
        return [
            (await client.call("POST", f"{path}/commands", STAND_STILL, seat["token"])).status
            for seat in seats
        ]

    for _ in range(5):
        assert await asyncio.gather(*(table() for _ in range(100))) == [[200, 200]] * 100


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(tmp_path):
    async with server_here(tmp_path / "db", unread_bytes=10_000, rates_on=False) as client:
        tiles = [{"at": [x, 0], "exits": "EW"} for x in range(64)]
        game = await client.new_game(position=CORRIDOR | {"tiles": tiles})
        upgrade = (
            "Upgrade: websocket\nConnection: Upgrade\nSec-WebSocket-Version: 13\nSec-WebSocket-Key: "
            + "A" * 22
        )
        reader, writer = await raw_connection(
            client, f"GET {game.path}/ws HTTP/1.1\nHost: x\n{upgrade}==\n\n"
        )
        await reader.readuntil(b"\r\n\r\n")
        hello = json.dumps({"type": "hello", "token": game.tokens[2]}).encode()
        writer.write(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
        await reader.readexactly(1)

        live = await client.games.get(game.id)
        assert client.subscribers.connected_seats(live) == {2}
        while client.subscribers.connected_seats(live):
            for action in ("/pause", "/resume"):
                assert (await game.call("POST", action, seat="organiser")).status == 204
        assert (await game.give(1, STAND_STILL)).status == 200
        writer.close()
        with suppress(ConnectionError):
            await writer.wait_closed()


@pytest.mark.parametrize(
    ("size", "header"), [(125, "817d"), (126, "817e007e"), (65536, "817f0000000000010000")]
)
def test_frames_of_every_length_class(size, header):
    assert text_frame(b"x" * size) == bytes.fromhex(header) + b"x" * size


async def test_idle_games_leave_memory_and_come_back(tmp_path):
    async with server_here(tmp_path / "db", idle_seconds=0) as client:
        idle, watched = await client.new_game(position=CORRIDOR), await client.new_game()
        watcher = await watched.socket()
        await watcher.receive_json()
        first = await idle.give(1, STAND_STILL, "k")

        async def only_the_watched_one_is_held():
            return len(client.games.cache) == 1

        await eventually(only_the_watched_one_is_held)
        assert (await idle.give(1, STAND_STILL, "k")).json == first.json
        await watched.give(1, "default")
        assert (await watcher.receive_json())["records"]
