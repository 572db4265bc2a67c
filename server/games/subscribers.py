"""Tells each game's sockets of its records: all of them, once each, in order."""

import asyncio
from collections.abc import Sequence

import msgspec
from msgspec import UNSET, Struct, UnsetType

from projections.secrets import Viewer
from projections.view import View
from replays.game_records import seen_records
from replays.record import Record
from server.games.commands import GameCommands
from server.games.connection import Connection, text_frame
from server.games.live_game import LiveGame
from server.games.service import Games
from server.runtime import metrics
from server.runtime.background import Background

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

    def __init__(
        self, game: LiveGame, records: Sequence[Record], viewer: Viewer, commands: GameCommands
    ) -> None:
        self._update = Update(
            seen_records(records, game.record_viewer(viewer)),
            game.view(viewer),
            viewer if isinstance(viewer, int) else None,
            commands.closing_receipt(game) if game.state.over else UNSET,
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


class _GameSubscribers:
    def __init__(self) -> None:
        self.players: list[Connection] = []
        self.spectators: set[Connection] = set()
        # Records that a large crowd has yet to be told; None when it is up to date.
        self.backlog: list[Record] | None = None
        self.telling_crowd = False


class Subscribers:
    def __init__(
        self, games: Games, commands: GameCommands, background: Background, sockets_per_seat: int
    ) -> None:
        self._games = games
        self._commands = commands
        self._background = background
        self._sockets_per_seat = sockets_per_seat
        self._subscribers: dict[LiveGame, _GameSubscribers] = {}
        games.listeners.append(self._changed)

    async def join(self, game: LiveGame, connection: Connection) -> None:
        """Sends what came after `connection.seq`, and from then on every change."""
        records = await self._games.records(game, connection.seq)
        # Nothing below awaits, so no record can slip between the first update and the next.
        _News(game, records, connection.viewer, self._commands).tell(connection)
        following = self._subscribers.setdefault(game, _GameSubscribers())
        if connection.viewer == "spectator":
            following.spectators.add(connection)
            return
        following.players.append(connection)
        in_this_seat = [other for other in following.players if other.viewer == connection.viewer]
        for oldest in in_this_seat[: -self._sockets_per_seat]:
            oldest.drop()

    def leave(self, game: LiveGame, connection: Connection) -> None:
        following = self._subscribers.get(game)
        if following is None:
            return
        following.spectators.discard(connection)
        following.players = [other for other in following.players if other is not connection]
        if not following.players and not following.spectators:
            del self._subscribers[game]

    def connected_seats(self, game: LiveGame) -> set[int]:
        """Those with a socket open to this process."""
        players = self._subscribers[game].players if game in self._subscribers else []
        return {connection.viewer for connection in players if isinstance(connection.viewer, int)}

    def _changed(self, game: LiveGame, records: Sequence[Record]) -> None:
        following = self._subscribers.get(game)
        if following is None:
            return
        for connection in following.players:
            _News(game, records, connection.viewer, self._commands).tell(connection)
        if following.telling_crowd or len(following.spectators) > SPECTATORS_AT_A_TIME:
            following.backlog = [*(following.backlog or ()), *records]
            if not following.telling_crowd:
                following.telling_crowd = True
                self._background.start(self._tell_crowd(game, following))
        elif following.spectators:
            news = _News(game, records, "spectator", self._commands)
            for connection in following.spectators:
                news.tell(connection)

    async def _tell_crowd(self, game: LiveGame, following: _GameSubscribers) -> None:
        """In turns with other work. What happens meanwhile makes one update for the next pass."""
        while following.backlog is not None:
            news, following.backlog = _News(game, following.backlog, "spectator", self._commands), None
            for count, connection in enumerate(list(following.spectators), start=1):
                news.tell(connection)
                if count % SPECTATORS_AT_A_TIME == 0:
                    await asyncio.sleep(0)
        following.telling_crowd = False
