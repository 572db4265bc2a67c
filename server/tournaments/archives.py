"""Makes archives. Each record is read and compressed once, however often its tournament changes."""

from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from domain.tournament.state import Report, Tournament
from replays.archive.files import STREAM, packed_game, packed_standings
from replays.archive.packing import Growing, Member, packed, zipped
from replays.archive.signature import SIGNATURE, signature_of
from replays.files import write_records
from replays.notes import Signer
from replays.record import Head
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import GAME_STREAMS, Damaged
from server.store.damage import sound_records
from server.store.stream_cache import StreamCache
from server.tournaments.live_tournament import LiveTournament


class Archive(NamedTuple):
    """The ZIP file, and the moment of the tournament that it holds."""

    content: bytes
    state: Tournament
    head: Head


class _Parts:
    """What is packed so far: the stream up to a `seq`, and each game up to its report."""

    def __init__(self) -> None:
        self.stream = 0, Growing(STREAM)
        self.games: dict[str, tuple[Report, Member]] = {}


class Archives:
    def __init__(self, cache: StreamCache[LiveTournament], workers: Workers, signer: Signer) -> None:
        self._signer = signer
        self._cache = cache
        self._workers = workers
        self._parts: WeakKeyDictionary[LiveTournament, _Parts] = WeakKeyDictionary()

    async def of(self, live: LiveTournament, priority: Priority) -> Archive:
        """A running game holds secrets, so it is left out, as is a damaged one."""
        return (await live.once(self._make, priority)).value

    async def _make(self, asked: Tournament, ticket: Ticket) -> Archive:
        live = await self._cache.get(asked.id)
        parts = self._parts.setdefault(live, _Parts())
        packed_to, stream = parts.stream
        records = await self._cache.records(live, packed_to)
        state, head = live.state, live.head
        stream = await self._workers.in_thread(ticket, lambda: stream.plus(write_records(records)))
        parts.stream = head.seq, stream
        members = [stream.member(), await self._workers.in_thread(ticket, packed_standings, state)]
        if signature := signature_of(state, head, self._signer):
            members.append(packed(SIGNATURE, signature.encode()))
        for game in state.games.values():
            if game.report:
                with suppress(Damaged):
                    members.append(await self._game(parts, game.id, game.report, ticket))
        return Archive(await self._workers.in_thread(ticket, zipped, members), state, head)

    async def _game(self, parts: _Parts, id: str, report: Report, ticket: Ticket) -> Member:
        if (kept := parts.games.get(id)) and kept[0] == report:
            return kept[1]
        records = await sound_records(self._cache.store, GAME_STREAMS + id)
        member = await self._workers.in_thread(ticket, packed_game, id, records[: report.seq])
        parts.games[id] = report, member
        return member
