"""The WebSocket of one game: a hello, then updates out and commands in."""

import asyncio
from collections import Counter
from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web
from msgspec import UNSET, Meta, Struct, UnsetType

from domain.limits import HEARTBEAT_SECONDS
from domain.refusal import Refusal
from replays import strict_json
from replays.errors import Unreadable
from replays.scenario_file import read_command
from server.games.callers import game_of, give_as, participant_in, viewer_in
from server.games.commands import Activity
from server.games.connection import Connection, Outbox, text_frame
from server.games.keys import GAME_COMMANDS, GAMES, SUBSCRIBERS
from server.games.live_game import LiveGame
from server.http.callers import address_of
from server.http.lines import in_line
from server.http.problems import as_refusal
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.identity.keys import PEOPLE
from server.identity.people import Person
from server.runtime import metrics
from server.runtime.context import RUNTIME
from server.runtime.pacing import end_turn
from server.store.base import Damaged

routes = Routes("Games")


_PONG = text_frame(b'{"type":"pong"}')


class Hello(Struct, tag="hello", forbid_unknown_fields=True):
    token: str | None = None
    after: Annotated[int, Meta(ge=0)] | None = None


class CommandMessage(Struct, tag="command", forbid_unknown_fields=True):
    """`by_page` says that the page handed in its player's draft as time ran out."""

    id: str
    command: Any
    by_page: bool = False


class Accepted(Struct, tag="accepted"):
    id: str
    seq: int
    receipt: str


class Refused(Struct, tag="refused"):
    id: str | None
    code: str
    detail: str
    rule: str | UnsetType = UNSET


class OpenSockets:
    """All open sockets: counted against the limits, checked when a token is revoked, closed at shutdown."""

    def __init__(self, app: web.Application) -> None:
        self.outbox = Outbox()
        self._app = app
        self._connections: set[Connection] = set()
        self._by_address: Counter[str] = Counter()
        app[PEOPLE].on_revoked.append(self._recheck_tokens)

    def check_room(self, address: str) -> None:
        limits = self._app[RUNTIME].limits
        if len(self._connections) >= limits.sockets:
            raise Refusal("too_fast", f"the server already has {limits.sockets} sockets open")
        if limits.rates_on and self._by_address[address] >= limits.sockets_per_address:
            raise Refusal("too_fast", f"this address already has {limits.sockets_per_address} sockets open")

    def add(self, connection: Connection, address: str) -> None:
        self._connections.add(connection)
        self._by_address[address] += 1
        metrics.SOCKETS.inc()

    def remove(self, connection: Connection, address: str) -> None:
        self._connections.remove(connection)
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]
        metrics.SOCKETS.dec()

    async def close_all(self, app: web.Application) -> None:
        await asyncio.gather(*(connection.close(WSCloseCode.GOING_AWAY) for connection in self._connections))

    def _recheck_tokens(self, person_id: str | None) -> None:
        for connection in self._connections:
            if connection.token and person_id in (None, connection.person_id):
                self._app[RUNTIME].background.start(self._recheck(connection, connection.token))

    async def _recheck(self, connection: Connection, token: str) -> None:
        try:
            await self._app[PEOPLE].identify(token)
        except Exception as error:
            await _turn_away(connection, error)


OPEN_SOCKETS = web.AppKey("open_sockets", OpenSockets)


def install(app: web.Application) -> None:
    app[OPEN_SOCKETS] = OpenSockets(app)
    app.on_shutdown.append(app[OPEN_SOCKETS].close_all)


@routes("GET", "/api/games/{id}/ws", PUBLIC, status=101)
async def game_socket(request: web.Request) -> web.WebSocketResponse:
    """The game's WebSocket.

    Send `{"type": "hello", "token": "...", "after": 0}` first. Then send `{"type": "ping"}` or
    `{"type": "command", "id": "key", "command": {}}`.
    The server sends `update`, `accepted`, `refused` and `pong`.
    """
    app = request.app
    open_sockets, address = app[OPEN_SOCKETS], address_of(request)
    open_sockets.check_room(address)
    game: LiveGame | Damaged
    try:
        game = await game_of(request)
    except Damaged as error:
        # A page cannot read a refused handshake, and would try again for ever.
        game = error
    # Compression would cost about 240 KiB a socket. aiohttp refuses a message of exactly `max_msg_size`.
    socket = web.WebSocketResponse(
        compress=False, heartbeat=HEARTBEAT_SECONDS, max_msg_size=app[RUNTIME].limits.message_bytes + 1
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise Unreadable("this route takes a WebSocket")
    await socket.prepare(request)
    end_turn()
    connection = Connection(socket, transport, open_sockets.outbox, app[RUNTIME].limits.unread_bytes)
    if isinstance(game, Damaged):
        await _turn_away(connection, game)
        return socket
    open_sockets.add(connection, address)
    try:
        # As a task of its own, each message need not wake the whole chain of middlewares.
        await asyncio.create_task(_Session(app, game, connection, address).run())
    finally:
        app[SUBSCRIBERS].leave(game, connection)
        open_sockets.remove(connection, address)
        # A transport waits for ever to hand its last bytes to a peer that does not read.
        if transport.get_write_buffer_size():
            connection.drop()
    return socket


class _Session:
    def __init__(self, app: web.Application, game: LiveGame, connection: Connection, address: str) -> None:
        self._app = app
        self._address = address
        self._person: Person | None = None
        self._game = game
        self._connection = connection
        self._rate = app[RUNTIME].throttle(app[RUNTIME].limits.messages_per_socket, "messages")

    async def run(self) -> None:
        try:
            await self._greet()
        except Exception as error:
            await _turn_away(self._connection, error)
            return
        self._report("connected")
        try:
            async for message in self._connection.socket:
                if message.type is not WSMsgType.ERROR:
                    await self._answer(message)
        finally:
            self._report("disconnected")

    async def _greet(self) -> None:
        app, game, connection = self._app, self._game, self._connection
        try:
            async with asyncio.timeout(app[RUNTIME].limits.hello_seconds):
                first = _fields(await connection.socket.receive())
        except TimeoutError:
            raise Unreadable(f"no hello came in {app[RUNTIME].limits.hello_seconds:g} seconds") from None
        if first.get("type") != "hello":
            raise Unreadable("the first message must be a hello")
        hello = strict_json.convert(first, Hello)
        if hello.token is not None:
            person = self._person = await app[PEOPLE].identify(hello.token)
            connection.viewer, connection.token, connection.person_id = (
                viewer_in(game, person),
                hello.token,
                person.id,
            )
        connection.seq = hello.after or 0
        if connection.seq > (await app[GAMES].get(game.id)).head.seq:
            raise Refusal("not_found", f"the last record is seq {game.head.seq}")
        if isinstance(connection.viewer, int):
            await app[GAME_COMMANDS].arrive(game, connection.viewer)
        await in_line(app, self._address, self._person, partial(app[SUBSCRIBERS].join, game, connection))

    async def _answer(self, message: WSMessage) -> None:
        try:
            await in_line(self._app, self._address, self._person, partial(self._answer_now, message))
        except Refusal as refusal:
            _refuse(self._connection, refusal, _id_in(message))
            await asyncio.sleep(0)

    async def _answer_now(self, message: WSMessage) -> None:
        fields: dict[str, Any] = {}
        try:
            self._rate.spend()
            fields = _fields(message)
            if fields.get("type") == "ping":
                self._connection.send(_PONG)
            elif fields.get("type") == "command":
                _send(self._connection, await self._obey(strict_json.convert(fields, CommandMessage)))
                return
            else:
                raise Unreadable("after the hello, a message is a command or a ping")
        except Exception as error:
            _refuse(self._connection, error, fields.get("id") if fields else _id_in(message))
        # Messages that are already buffered would otherwise be answered without a turn for anyone else.
        await asyncio.sleep(0)

    async def _obey(self, message: CommandMessage) -> Accepted:
        token, command = self._connection.token, read_command(message.command)
        person = await self._app[PEOPLE].identify(token) if token else None
        answer = await give_as(
            self._app, participant_in(self._game, person), command, message.id, message.by_page
        )
        return Accepted(message.id, answer.seq, answer.receipt)

    def _report(self, kind: Literal["connected", "disconnected"]) -> None:
        if isinstance(self._connection.viewer, int):
            self._app[GAME_COMMANDS].observe(Activity(self._game, self._connection.viewer, kind))


class _AnyMessage(Struct):
    id: str | None = None


def _id_in(message: WSMessage) -> str | None:
    """Of a message that is not strict JSON, so that its sender still learns which one was refused."""
    try:
        return msgspec.json.decode(message.data, type=_AnyMessage).id
    except (ValueError, RecursionError):
        return None


def _fields(message: WSMessage) -> dict[str, Any]:
    if message.type is not WSMsgType.TEXT:
        raise Unreadable("a message is JSON text")
    fields = strict_json.parse(message.data)
    if not isinstance(fields, dict):
        raise Unreadable("a message is a JSON object")
    return fields


def _send(connection: Connection, message: Accepted | Refused) -> None:
    connection.send(text_frame(msgspec.json.encode(message)))


def _refuse(connection: Connection, error: Exception, message_id: object = None) -> Refusal:
    refusal, named = as_refusal(error), message_id if isinstance(message_id, str) else None
    _send(connection, Refused(named, refusal.code, refusal.message, refusal.rule or UNSET))
    return refusal


async def _turn_away(connection: Connection, error: Exception) -> None:
    passing = _refuse(connection, error).code in ("unavailable", "internal")
    await connection.close(WSCloseCode.TRY_AGAIN_LATER if passing else WSCloseCode.POLICY_VIOLATION)
