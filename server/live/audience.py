"""Tells each game's sockets of its records: all of them, once each, in order."""

import asyncio
from collections.abc import Sequence

import msgspec
from msgspec import UNSET, Struct, UnsetType

from projections.secrets import Viewer
from projections.view import View
from replays.game_records import seen_records
from replays.record import Record
from server import metrics
from server.background import Background
from server.live.connection import Connection, text_frame
from server.live.game import LiveGame
from server.live.games import Games
from server.live.referee import Referee

SPECTATORS_AT_A_TIME = 64

_encode = msgspec.json.Encoder().encode


class Update(Struct, tag="update"):
    """`seat` is the viewer's own. `receipt` vouches for a game that is over."""

    records: list[Record]
    view: View
    seat: int | None
    receipt: str | UnsetType = UNSET


class _News:
    """One change as one viewer sees it, encoded once for all who are equally far along."""

    def __init__(self, game: LiveGame, records: Sequence[Record], viewer: Viewer, referee: Referee) -> None:
        self._update = Update(
            seen_records(records, game.record_viewer(viewer)),
            game.view(viewer),
            viewer if isinstance(viewer, int) else None,
            referee.closing_receipt(game) if game.state.over else UNSET,
        )
        self._frames: dict[int, bytes] = {}

    def tell(self, connection: Connection) -> None:
        update, had = self._update, connection.seq
        if had > update.view.seq:
            return
        if had not in self._frames:
            metrics.UPDATES_ENCODED.inc()
            unseen = [record for record in update.records if record.seq > had]
            self._frames[had] = text_frame(_encode(msgspec.structs.replace(update, records=unseen)))
        connection.seq = update.view.seq
        connection.send(self._frames[had])


class _Audience:
    def __init__(self) -> None:
        self.players: list[Connection] = []
        self.spectators: set[Connection] = set()
        # Records that a large crowd has yet to be told; None when it is up to date.
        self.backlog: list[Record] | None = None
        self.telling_crowd = False


class Audiences:
    def __init__(self, games: Games, referee: Referee, background: Background, sockets_per_seat: int) -> None:
        self._games = games
        self._referee = referee
        self._background = background
        self._sockets_per_seat = sockets_per_seat
        self._audiences: dict[LiveGame, _Audience] = {}
        games.listeners.append(self._changed)

    async def join(self, game: LiveGame, connection: Connection) -> None:
        """Sends what came after `connection.seq`, and from then on every change."""
        records = await self._games.records(game, connection.seq)
        # Nothing below awaits, so no record can slip between the first update and the next.
        _News(game, records, connection.viewer, self._referee).tell(connection)
        audience = self._audiences.setdefault(game, _Audience())
        if connection.viewer == "spectator":
            audience.spectators.add(connection)
            return
        audience.players.append(connection)
        in_this_seat = [other for other in audience.players if other.viewer == connection.viewer]
        for oldest in in_this_seat[: -self._sockets_per_seat]:
            oldest.drop()

    def leave(self, game: LiveGame, connection: Connection) -> None:
        audience = self._audiences.get(game)
        if audience is None:
            return
        audience.spectators.discard(connection)
        audience.players = [other for other in audience.players if other is not connection]
        if not audience.players and not audience.spectators:
            del self._audiences[game]

    def connected_seats(self, game: LiveGame) -> set[int]:
        """Those with a socket open to this process."""
        players = self._audiences[game].players if game in self._audiences else []
        return {connection.viewer for connection in players if isinstance(connection.viewer, int)}

    def _changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        audience = self._audiences.get(game)
        if audience is None:
            return
        for connection in audience.players:
            _News(game, records, connection.viewer, self._referee).tell(connection)
        if audience.telling_crowd or len(audience.spectators) > SPECTATORS_AT_A_TIME:
            audience.backlog = [*(audience.backlog or ()), *records]
            if not audience.telling_crowd:
                audience.telling_crowd = True
                self._background.start(self._tell_crowd(game, audience))
        elif audience.spectators:
            news = _News(game, records, "spectator", self._referee)
            for connection in audience.spectators:
                news.tell(connection)

    async def _tell_crowd(self, game: LiveGame, audience: _Audience) -> None:
        """In turns with other work. What happens meanwhile makes one update for the next pass."""
        while audience.backlog is not None:
            news, audience.backlog = _News(game, audience.backlog, "spectator", self._referee), None
            for count, connection in enumerate(list(audience.spectators), start=1):
                news.tell(connection)
                if count % SPECTATORS_AT_A_TIME == 0:
                    await asyncio.sleep(0)
        audience.telling_crowd = False
