"""A tournament in memory, as of its last committed record."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import TTLCache

from domain.limits import LONG_POLL_SECONDS
from domain.tournament.events import RoundStarted, RoundTakenBack, TableReseated, TournamentCreated
from domain.tournament.games import Orders
from domain.tournament.state import Tournament
from projections.official_result import Why
from projections.tournament.news import concerned, games_concerned, games_to_note
from replays.streams import Stretch
from server.games.live_game import LiveGame
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.shared_jobs import SharedJobs
from server.store.live_stream import LiveStream
from server.tournaments.phones import Phones

T = TypeVar("T")

KEPT_SECONDS = 60
NAMES_SETTLE_SECONDS = 2


class WorkedOut(NamedTuple, Generic[T]):
    state: Tournament
    # The tournament's `seq`, or its `roster_version` for work of the roster.
    seq: int
    value: T


class Reconciliation:
    """How far the reconciler has come with one tournament."""

    def __init__(self) -> None:
        self.steering = asyncio.Lock()
        self.collecting = asyncio.Lock()
        self.steered_to = 0
        self.carried_out: dict[str, Orders] = {}
        self.orders_doubted = False
        # Games whose orders may have changed since. None is for all.
        self.to_order: set[str] | None = None
        self.creating: SharedJobs[LiveGame] = SharedJobs()
        # Games that may have a result or a ruling of which the tournament has not heard.
        self.unread: set[str] = set()
        # Any of the games may.
        self.doubtful = False
        # Games whose log may lack a note of what their table counts.
        self.unnoted: set[str] = set()


class LiveTournament(LiveStream[TournamentCreated, Tournament]):
    def __init__(self, id: str, stream: str, first: Stretch) -> None:
        super().__init__(id, stream, first)
        # The last record that may have changed what the running games should do.
        self.orders_seq = 0
        # It grows when a player, a name, or what may be shown of them changes.
        self.roster_version = 0
        self.reconciliation = Reconciliation()
        self.endings: dict[str, tuple[Why, ...]] = {}
        self.phones = Phones(first.records[-1].seq)
        self._changed = asyncio.Event()
        self._worked_out: TTLCache[object, WorkedOut[Any]] = TTLCache(math.inf, KEPT_SECONDS)
        self._of_roster: TTLCache[object, WorkedOut[Any]] = TTLCache(math.inf, KEPT_SECONDS)
        self._names_settle_at = 0.0
        self._working: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    def advance(self, stretch: Stretch) -> None:
        before = self.state
        super().advance(stretch)
        self.roster_version += (
            before.players is not self.state.players
            or before.settings is not self.state.settings
            # Whether an entry counts as removed depends on who has had a seat.
            or any(isinstance(each, RoundStarted | RoundTakenBack | TableReseated) for each in stretch.events)
        )
        games, so_far = games_concerned(self.state, stretch.events), self.reconciliation
        if games is None or games:
            self.orders_seq = self.head.seq
            so_far.to_order = None if games is None or so_far.to_order is None else so_far.to_order | games
        # What a stored event of version 1 holds may have been typed before an upgrade, and is left alone.
        if stretch.records[0].seq > 1 or self.state.regulations.keeps_one_result:
            so_far.unnoted.update(games_to_note(self.state, stretch.events))
        self.phones.tell(concerned(self.state, stretch.events), self.head.seq)
        self.wake()

    def names_changed(self) -> None:
        """Or typed texts. Nothing that was worked out with the old ones is kept."""
        self.roster_version += 1
        self._of_roster.clear()
        self._names_settle_at = monotonic() + NAMES_SETTLE_SECONDS
        self.wake()

    def patience(self) -> float:
        """How long a page may wait for news.

        A name changes no `seq`, so a page that was between two requests must soon get another answer.
        """
        left = self._names_settle_at - monotonic()
        return left if left > 0 else LONG_POLL_SECONDS

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def change(self, seconds: float) -> None:
        """Returns at the next change, or after this long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def once(
        self,
        work: Callable[[Tournament, Ticket], Awaitable[T]],
        priority: Priority,
        of_roster: bool = False,
        beside: Sequence["LiveTournament"] = (),
    ) -> WorkedOut[T]:
        """Works something out of the present state, or of a later one.

        One run at a time serves all who asked before it began, so a burst of results queues no work.
        Priorities share what is done, and none waits for another's run.
        Work that also reads the other sections has them `beside` it, and their changes count too.
        """

        def version() -> int:
            return self.roster_version if of_roster else self.head.seq + sum(each.head.seq for each in beside)

        wanted, kept = version(), self._of_roster if of_roster else self._worked_out
        kept.expire()
        async with self._working[work, priority]:
            done = kept.get(work)
            if done is None or done.seq < wanted:
                state, seq = self.state, version()
                # One job serves all who ask, so its ticket is no address's.
                done = WorkedOut(state, seq, await work(state, Ticket(priority)))
            # Storing it again keeps it for as long as a page asks for it.
            kept[work] = max(done, kept.get(work, done), key=attrgetter("seq"))
            return done
