"""What a stranger can cost the server, counted in work and bytes."""

import asyncio
import gzip
import json
import socket
import time
from contextlib import ExitStack, closing

import pytest
from aiohttp import web
from aiohttp.compression_utils import ZLibDecompressor

from domain.limits import MAX_MESSAGE_BYTES, MAX_REQUESTS_AT_WORK, Rate
from domain.refusal import Refusal
from replays import strict_json
from server.http.connections import CONNECTIONS, Connections
from server.http.lines import PACER
from server.http.web import pages
from server.runtime import pacing
from server.runtime.limits import Limits
from tests.server.tournaments.cup import Cup
from tests.support.client import eventually, server_here
from tests.support.process import ORGANISER_TOKEN

PLAIN = {"Accept-Encoding": "identity"}


async def fetch(client, path, **headers):
    async with client.session.get(client.url + path, headers=headers, auto_decompress=False) as response:
        return response, await response.read()


def connection(client):
    """One that takes little into its own buffer."""
    peer = socket.socket()
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    peer.connect(("127.0.0.1", int(client.url.rpartition(":")[2])))
    return closing(peer)


async def until_open(client, count):
    async def that_many():
        return len(client.app[CONNECTIONS]) == count

    await eventually(that_many)


@pytest.mark.parametrize("path", ["/rules", "/api"])
async def test_a_page_that_never_changes_is_made_once_and_sent_once(client, monkeypatch, path):
    first, content = await fetch(client, path, **PLAIN)
    monkeypatch.setattr(pages, "render_text", None)
    assert (await fetch(client, f"{path}?anything=1", **PLAIN))[1] == content
    again, nothing = await fetch(client, path, **{"If-None-Match": first.headers["ETag"]})
    assert (again.status, nothing) == (304, b"")


@pytest.mark.parametrize(
    "path", ["/", "/rules", "/static/web/dom.js", "/static/web/base.css", "/api/openapi.json"]
)
async def test_text_is_compressed_for_those_who_ask(client, path):
    plain, content = await fetch(client, path, **PLAIN)
    packed, less = await fetch(client, path, **{"Accept-Encoding": "br, gzip;q=0.5"})
    assert "Content-Encoding" not in plain.headers and int(plain.headers["Content-Length"]) == len(content)
    assert packed.headers["Content-Encoding"] == "gzip" and "Accept-Encoding" in packed.headers.getall("Vary")
    assert gzip.decompress(less) == content and len(less) < len(content) / 2
    assert (await fetch(client, path, **{"Accept-Encoding": "gzip;q=0"}))[1] == content
    async with client.session.head(client.url + path) as head:
        assert (head.status, await head.read()) == (200, b"")


async def test_only_the_listed_static_files_are_served(client):
    for name in ("nothing.js", "%2e%2e/assets.py", "%2e%2e%2fassets.py", ""):
        assert (await fetch(client, f"/static/web/{name}"))[0].status == 404


async def test_a_compressed_body_is_read_but_never_unpacked_for_a_caller_who_is_refused(client, monkeypatch):
    headers = {"Content-Encoding": "gzip", "Authorization": f"Bearer {ORGANISER_TOKEN}"}
    async with client.session.post(
        f"{client.url}/api/tournaments", data=gzip.compress(b"{}"), headers=headers
    ) as made:
        assert made.status == 201
    await client.session.connector.close()
    await until_open(client, 0)
    monkeypatch.setattr(strict_json, "parse", None)
    unpacked, unpack = [], ZLibDecompressor.decompress_sync

    def counting(*given, **named):
        unpacked.append(unpack(*given, **named))
        return unpacked[-1]

    monkeypatch.setattr(ZLibDecompressor, "decompress_sync", counting)
    body = gzip.compress(b" " * 2**24)
    with connection(client) as peer:
        peer.sendall(b"POST /api/tournaments HTTP/1.1\r\nHost: a\r\nContent-Encoding: gzip\r\n")
        peer.sendall(b"Content-Length: %d\r\n\r\n%b" % (len(body), body[:1000]))
        assert b" 401 " in await asyncio.to_thread(peer.recv, 100)
        await until_open(client, 0)
    assert 0 < sum(map(len, unpacked)) < 2**16


class Processor:
    """A clock of processor time that moves only when told."""

    def __init__(self, monkeypatch):
        self.used = 0
        monkeypatch.setattr(time, "thread_time", lambda: self.used)

    async def costly(self):
        await asyncio.sleep(0)
        self.used += 1000


async def test_an_address_in_debt_waits_and_no_other_does(monkeypatch):
    processor, pacer = Processor(monkeypatch), pacing.Pacer(Limits(requests_in_line=20))
    flood = [asyncio.create_task(pacer.run("pupil", processor.costly)) for _ in range(50)]
    for _ in range(100):
        assert await pacer.run("other", lambda: asyncio.sleep(0, "answered")) == "answered"
    assert processor.used == 1000 * MAX_REQUESTS_AT_WORK
    refused = [task.exception() for task in flood if task.done() and task.exception()]
    assert len(refused) == 50 - 20 - MAX_REQUESTS_AT_WORK
    assert all(isinstance(each, Refusal) and each.code == "too_fast" for each in refused)
    for task in flood:
        task.cancel()


async def test_strangers_in_debt_hold_up_neither_a_player_nor_the_organiser_at_their_address(tmp_path):
    async with server_here(tmp_path / "db", work_ms_per_address=Rate(1, 1e-6), requests_in_line=1) as client:
        game = await client.new_game()
        await fetch(client, "/rules")
        asked = [asyncio.create_task(client.call("GET", "/rules")) for _ in range(2)]
        [refused], [waiting] = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
        assert refused.result().refusal == (429, "too_fast")
        assert (await game.give(1, "default")).status == 200
        assert (await client.call("GET", "/rules", token=ORGANISER_TOKEN)).status == 200
        assert waiting.cancel()


async def test_a_sockets_messages_are_charged_and_a_card_has_a_line_of_its_own(client):
    cup, pacer = await Cup.create(client), client.app[PACER]
    [game] = await cup.start(1)
    spectator, player = await game.socket(), await game.socket(1)
    for each in (spectator, player):
        await each.receive()
    for line in ("other", "seats"):
        pacer._account.charge(("127.0.0.1", line), 10**9)
    await spectator.send_json({"type": "ping"})
    await player.send_json({"type": "ping"})
    while (await player.receive_json())["type"] != "pong":
        pass
    assert (await fetch(client, "/static/web/dom.js"))[0].status == 200
    assert (await (await game.socket(2)).receive_json())["type"] == "update"
    assert pacer._lines["127.0.0.1", "other"].length == 1


async def test_those_who_wait_for_news_or_on_a_socket_take_no_place_in_the_line(client):
    cup, game = await Cup.create(client), await client.new_game()
    seq = (await cup.get())["seq"]
    crowd = range(MAX_REQUESTS_AT_WORK + 1)
    polls = [asyncio.create_task(cup.call("GET", f"?after={seq}", token=None)) for _ in crowd]
    polls += [asyncio.create_task(cup.as_player(1, suffix=f"?after={seq}")) for _ in crowd]
    sockets = [await game.socket() for _ in crowd]
    assert (await client.call("GET", "/healthz")).status == (await cup.as_player(2)).status == 200
    assert not any(poll.done() for poll in polls) and not any(each.closed for each in sockets)
    await cup.do("announce", note="Hello")
    assert {reply.status for reply in await asyncio.gather(*polls)} == {200}


@pytest.fixture
def large_answer(monkeypatch):
    """The metrics, grown beyond all the system's buffers."""
    monkeypatch.setattr("prometheus_client.generate_latest", lambda: bytes(12 * 2**20))
    return b"GET /metrics HTTP/1.1\r\nHost: a\r\n\r\n"


async def test_clients_that_do_not_read_hold_no_more_than_the_limit_together(
    tmp_path, monkeypatch, large_answer
):
    most, sending = [0], Connections.sending

    def noted(self, transport, body):
        sending(self, transport, body)
        most.append(self.unread_bytes + sum(each.get_write_buffer_size() for each, _ in self._open.values()))

    monkeypatch.setattr(Connections, "sending", noted)
    monkeypatch.setattr("server.http.connections.STALLED_SECONDS", 1000)
    async with server_here(tmp_path / "db", unread_answers_bytes=30 * 2**20, rates_on=False) as client:
        with ExitStack() as stack:
            peers = [stack.enter_context(connection(client)) for _ in range(10)]
            for peer in peers:
                peer.sendall(large_answer)
            statuses = [(await asyncio.to_thread(peer.recv, 12))[-3:] for peer in peers]
            assert sorted(statuses) == [b"200"] * 2 + [b"429"] * 8
            assert (await client.call("GET", "/healthz")).status == 200

            monkeypatch.setattr("server.http.connections.STALLED_SECONDS", 0)
            assert len((await fetch(client, "/metrics", **PLAIN))[1]) == 12 * 2**20
    assert 24 * 2**20 <= max(most) <= 31 * 2**20


async def test_a_crowd_that_reads_one_large_answer_counts_once(tmp_path, monkeypatch, large_answer):
    shared = bytes(12 * 2**20)
    monkeypatch.setattr("prometheus_client.generate_latest", lambda: shared)
    async with server_here(tmp_path / "db", unread_answers_bytes=13 * 2**20) as client:
        answers = await asyncio.gather(*(fetch(client, "/metrics", **PLAIN) for _ in range(4)))
    assert [content == shared for _, content in answers] == [True] * 4


@pytest.mark.parametrize("sent", ["nothing", "half a request", "a large answer's", "many small answers'"])
async def test_a_client_that_neither_asks_nor_reads_is_dropped(tmp_path, monkeypatch, large_answer, sent):
    monkeypatch.setattr("server.http.connections.SWEEP_SECONDS", 0.02)
    small = b"GET /static/web/base.css HTTP/1.1\r\nHost: a\r\n\r\n"
    request = {"nothing": b"", "half a request": b"GET /", "a large answer's": large_answer}.get(
        sent, small * 1000
    )
    limits = {"unread_seconds": 0.1} if "answer" in sent else {"silent_seconds": 0.1}
    async with server_here(tmp_path / "db", **limits) as client:
        with connection(client) as peer:
            peer.sendall(request)
            await until_open(client, 1)
            await until_open(client, 0)
        assert client.app[CONNECTIONS].unread_bytes == 0


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_a_connection_over_the_limit_is_dropped_at_once(tmp_path, limit):
    async with server_here(tmp_path / "db", **{limit: 2}) as client:
        with connection(client), connection(client), connection(client) as third:
            assert await asyncio.to_thread(third.recv, 1) == b""
            assert len(client.app[CONNECTIONS]) == 2
        await until_open(client, 0)
        assert (await client.call("GET", "/healthz")).status == 200


@pytest.mark.parametrize(("extra", "answer"), [(0, web.WSMsgType.TEXT), (1, web.WSMsgType.CLOSE)])
async def test_a_message_may_be_exactly_as_large_as_the_limit(client, extra, answer):
    peer = await (await client.new_game()).socket()
    await peer.receive()
    await peer.send_str(json.dumps({"type": "ping"}).ljust(MAX_MESSAGE_BYTES + extra))
    assert (await peer.receive()).type == answer


async def test_the_description_gives_the_bodies_that_are_files(client):
    paths = (await client.call("GET", "/api/openapi.json")).json["paths"]
    bodies = [
        list(paths[path]["post"]["requestBody"]["content"]) for path in ("/api/roster", "/api/scoresheets")
    ]
    assert bodies == [["application/octet-stream"], ["text/plain"]]
