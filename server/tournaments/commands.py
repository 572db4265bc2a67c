"""Creates tournaments, and decides and commits their commands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cachetools import TTLCache
from msgspec import UNSET
from msgspec.structs import replace

from domain.tournament.commands import AnyCommand, StartRound
from domain.tournament.decide import decide, require_authority
from domain.tournament.events import Actor, Event, TournamentCommand, TournamentCreated
from domain.tournament.evolve import begin
from domain.tournament.pairing import Proposal, propose
from domain.tournament.rounds import require_start
from domain.tournament.schedule import require_next_round
from domain.tournament.state import Tournament
from replays.record import EMPTY_CHAIN, Record, seal
from replays.streams import STREAM_KINDS, Stretch
from server.identity.people import Person
from server.runtime.background import now_ms
from server.runtime.context import Runtime
from server.runtime.fair_queue import Priority, Ticket
from server.store.appending import Commit, append, create
from server.store.base import Store, VaultEntry, Write
from server.store.idempotency import Once
from server.store.revisions import Revision
from server.store.stream_cache import StreamCache
from server.tournaments.live_tournament import LiveTournament

# Up to here one matching takes a few milliseconds, and the first call of a worker far longer.
LARGEST_PAIRED_IN_A_THREAD = 40
MOST_FOLDED_ON_THE_LOOP = 50

_KIND = STREAM_KINDS["tournament"]


class Change(NamedTuple):
    """A command, with what goes to the vault in the same commit."""

    command: AnyCommand
    entries: Sequence[VaultEntry] = ()
    claims: Sequence[VaultEntry] = ()
    # Of what was read from the vault to make it. If another change took that, appending raises Conflict.
    revision: Revision | None = None


# Sees the tournament as it stands, and is asked again if another process got in first.
Plan = Callable[[Tournament], Change | None]


# A person is the organiser, or one of the staff.
Giver = Actor | Person


def _as_recorded(by: Giver, command: AnyCommand) -> TournamentCommand:
    if isinstance(by, Person):
        return TournamentCommand(by.role, command, by.official if by.scope else UNSET)
    return TournamentCommand(by, command)


class TournamentCommands:
    def __init__(self, store: Store, runtime: Runtime) -> None:
        limits = runtime.limits
        recent: TTLCache[str, LiveTournament] = TTLCache(limits.idle_tournaments, limits.idle_seconds)
        self.cache = StreamCache(store, runtime.background, _KIND, LiveTournament, recent, self._fold)
        self._workers = runtime.workers

    async def create(self, created: TournamentCreated, entries: Sequence[VaultEntry] = ()) -> LiveTournament:
        first = Stretch(seal([created], EMPTY_CHAIN, now_ms()), [created], begin(created))
        return await create(self.cache, self.cache.new(created.tournament, first), Commit(first, entries))

    async def append(
        self, live: LiveTournament, plan: Plan, by: Giver, once: Once | None = None
    ) -> Sequence[Record]:
        """The command's records: none if it changes nothing."""

        async def commit() -> Commit | None:
            if (change := plan(live.state)) is None:
                return None
            vault = Write(claims=change.claims, entries=change.entries)
            if change.revision:
                await change.revision.require_untaken()
                vault = change.revision.added_to(vault)
            given = _as_recorded(by, change.command)
            require_authority(live.state, given.by, given.command)
            events, now = await self._decide(live, change.command)
            if not events:
                return None
            records = seal([given, *events], live.head, now)
            return Commit(await self._fold(live.state, records), vault.entries, vault.claims)

        return await append(self.cache, live, commit, once)

    async def proposal(self, live: LiveTournament) -> Proposal:
        return (await live.once(self._pair, Priority.EVENT)).value

    async def _decide(self, live: LiveTournament, command: AnyCommand) -> tuple[list[Event], int]:
        if isinstance(command, StartRound) and command.round > len(live.state.rounds):
            require_start(live.state, command.round)
            proposal = await self.proposal(live)
            now = now_ms()
            return decide(live.state, command, now, lambda _: proposal), now
        now = now_ms()
        return decide(live.state, command, now), now

    async def _pair(self, state: Tournament, ticket: Ticket) -> Proposal:
        """rustworkx holds the GIL, so a long matching on a thread would still stall every game."""
        require_next_round(state)
        if state.format.slow_to_pair and len(state.players) > LARGEST_PAIRED_IN_A_THREAD:
            return await self._workers.in_process(ticket, propose, replace(state, games={}))
        return await self._workers.in_thread(ticket, propose, state)

    async def _fold(self, state: Tournament | None, records: Sequence[Record]) -> Stretch:
        if len(records) > MOST_FOLDED_ON_THE_LOOP:
            ticket = Ticket(Priority.EVENT if state else Priority.LOADING)
            return await self._workers.in_thread(ticket, _KIND.fold, state, records)
        return _KIND.fold(state, records)
