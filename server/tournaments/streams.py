"""Loads, creates and appends to tournaments. Every change goes to disk first, and to the listeners after."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament.commands import AnyCommand, StartRound
from domain.tournament.decide import decide, require_authority
from domain.tournament.events import Actor, Event, TournamentCommand, TournamentCreated
from domain.tournament.evolve import begin
from domain.tournament.pairing import Proposal, propose
from domain.tournament.rounds import require_start
from domain.tournament.state import Tournament
from replays.archive.stream import state_after
from replays.record import EMPTY_CHAIN, Record, seal
from server.games.service import MAX_RACES_LOST
from server.runtime.background import now_ms
from server.runtime.context import RUNTIME
from server.store.base import Conflict, Unavailable, VaultEntry, Write
from server.store.keys import STORE
from server.tournaments.live_tournament import TOURNAMENT_STREAMS, LiveTournament

TOURNAMENT_ID = re.compile(r"[0-9a-f]{1,32}")
# Up to here one matching takes a few milliseconds, and the first call of a worker far longer.
LARGEST_PAIRED_IN_A_THREAD = 40
MOST_FOLDED_ON_THE_LOOP = 50


class Change(NamedTuple):
    """A command, with what goes to the vault in the same commit."""

    command: AnyCommand
    entries: Sequence[VaultEntry] = ()
    claims: Sequence[VaultEntry] = ()


# Sees the tournament as it stands, and is asked again if another process got in first.
Plan = Callable[[Tournament], Change | None]


class Streams:
    def __init__(self, app: web.Application) -> None:
        self._app = app
        self._store = app[STORE]
        self._loaded: dict[str, LiveTournament] = {}
        self.listeners: list[Callable[[str], None]] = []
        self.closing = False

    async def create(self, created: TournamentCreated) -> LiveTournament:
        records = seal([created], EMPTY_CHAIN, now_ms())
        await self._store.write(Write(TOURNAMENT_STREAMS + created.tournament, records))
        return self._loaded.setdefault(created.tournament, LiveTournament(records, begin(created)))

    async def ids(self) -> list[str]:
        streams = self._store.streams(TOURNAMENT_STREAMS)
        return [stream.removeprefix(TOURNAMENT_STREAMS) async for stream in streams]

    async def get(self, id: str) -> LiveTournament:
        """The tournament as it now stands in the store."""
        live = self._loaded.get(id)
        if live is None:
            return await self._load(id)
        if live.behind or self._store.shared:
            await self._catch_up(live)
        return live

    async def records(self, live: LiveTournament, after: int = 0) -> list[Record]:
        """As far as `live.head` is when this is called."""
        count = max(0, live.head.seq - after)
        return (await self._store.read(live.stream, after))[:count] if count else []

    async def proposal(self, live: LiveTournament) -> Proposal:
        return (await live.once(self._pair)).value

    async def append(
        self, live: LiveTournament, plan: Plan, by: Actor, key: str | None = None
    ) -> list[Record]:
        """The command's records: none if it changes nothing, and the earlier ones if `key` was used."""
        async with live.lock:
            for _ in range(MAX_RACES_LOST):
                await self.get(live.id)
                if key and (seq := await self._seq_of(live, key)):
                    return await self._earlier(live, seq)
                with suppress(Conflict):
                    return await self._commit(live, plan, by, key)
        raise Unavailable("the tournament is changing too fast")

    def wake(self, id: str) -> None:
        if live := self._loaded.get(id):
            live.wake()

    def close(self) -> None:
        """Answers all who wait for news."""
        self.closing = True
        for live in self._loaded.values():
            live.wake()
            live.phones.tell(None, live.head.seq)

    async def _commit(self, live: LiveTournament, plan: Plan, by: Actor, key: str | None) -> list[Record]:
        state, head = live.state, live.head
        change = plan(state)
        if change is None:
            return []
        require_authority(state, by, change.command)
        events, now = await self._decide(live, change.command)
        if not events:
            return []
        records = seal([TournamentCommand(by, change.command), *events], head, now)
        try:
            await self._store.write(
                Write(live.stream, records, key, claims=change.claims, entries=change.entries)
            )
            await self._advance(live, state, records)
        except BaseException:
            live.behind = True
            self._tell(live)
            raise
        return records

    async def _decide(self, live: LiveTournament, command: AnyCommand) -> tuple[list[Event], int]:
        state = live.state
        if isinstance(command, StartRound) and command.round > len(state.rounds):
            require_start(state, command.round)
            proposal = await self.proposal(live)
            if live.state is not state:
                raise Conflict(live.stream)
            now = now_ms()
            return decide(state, command, now, lambda _: proposal), now
        now = now_ms()
        return decide(state, command, now), now

    async def _pair(self, state: Tournament) -> Proposal:
        """rustworkx holds the GIL, so a long matching on a thread would still stall every game."""
        if state.format.slow_to_pair and len(state.players) > LARGEST_PAIRED_IN_A_THREAD:
            return await self._app[RUNTIME].workers.run(propose, replace(state, games={}))
        return await asyncio.to_thread(propose, state)

    async def _seq_of(self, live: LiveTournament, key: str) -> int | None:
        head = live.head.seq
        live.keys |= await self._store.keys(live.stream, live.keys_read_to)
        live.keys_read_to = head
        return live.keys.get(key)

    async def _earlier(self, live: LiveTournament, seq: int) -> list[Record]:
        records = await self._store.read(live.stream, seq - 1)
        later = (index for index, record in enumerate(records) if index and record.type == records[0].type)
        return records[: next(later, None)]

    async def _load(self, id: str) -> LiveTournament:
        records = await self._store.read(TOURNAMENT_STREAMS + id) if TOURNAMENT_ID.fullmatch(id) else []
        if not records:
            raise Refusal("not_found", "There is no such tournament.")
        return self._loaded.setdefault(id, LiveTournament(records, await _folded(records, None)))

    async def _catch_up(self, live: LiveTournament) -> None:
        state = live.state
        if records := await self._store.read(live.stream, live.head.seq):
            await self._advance(live, state, records)
        live.behind = False

    async def _advance(self, live: LiveTournament, before: Tournament, records: list[Record]) -> None:
        """Readers take no lock, so another may have brought this copy as far, or further, meanwhile."""
        state = await _folded(records, before)
        if records[-1].seq > live.head.seq:
            live.advance(records, state)
            self._tell(live)

    def _tell(self, live: LiveTournament) -> None:
        for listener in self.listeners:
            listener(live.id)


async def _folded(records: list[Record], state: Tournament | None) -> Tournament:
    if len(records) > MOST_FOLDED_ON_THE_LOOP:
        return await asyncio.to_thread(state_after, records, state)
    return state_after(records, state)
