"""The closed events in which members played, with the ratings after each.

It is worked out from the read model of final results and the vault's links. The last one is kept, and
is brought up to date from the first event that has changed. So a page costs only what it shows.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from projections.club.events import ClubEvent
from projections.club.ratings import RatedEvent, Skill, rate
from projections.read_models import final_results
from projections.read_models.final_results import FINAL_RESULTS, FinalPlayer, FinalResults
from server.games.hidden_events import hidden_events
from server.identity.members import links_version, members_by_event, members_in
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Store, Unavailable
from server.store.read_models import ReadModels


class History:
    def __init__(self, events: Sequence[ClubEvent] = (), known: Sequence[RatedEvent] = ()) -> None:
        self.rated = rate(events, known)
        self.events = {each.event.results.tournament: each.event for each in self.rated}
        played: defaultdict[str, list[tuple[RatedEvent, FinalPlayer]]] = defaultdict(list)
        for each in self.rated:
            for member, player in each.event.of_members().items():
                played[member].append((each, player))
        self._played = dict(played)

    def of(self, member: str) -> list[tuple[RatedEvent, FinalPlayer]]:
        """The oldest first."""
        return self._played.get(member, [])

    def skill(self, member: str) -> Skill:
        return played[-1][0].skills[member] if (played := self.of(member)) else Skill()


class Histories:
    def __init__(self, store: Store, workers: Workers, followers: ReadModels) -> None:
        self._store = store
        self._workers = workers
        self._read_models = followers
        self._lock = asyncio.Lock()
        self._latest = History()
        # What `_latest` was made from: the links' version, the hidden events, and the closed ones' digests.
        self._links: str | None = None
        self._hidden: set[str] = set()
        self._digests: dict[str, int] = {}

    async def latest(self) -> History:
        """With all that was committed before the call. While the disk is full, with what was folded."""
        async with self._lock:
            with suppress(Unavailable):
                await self._read_models.catch_up(final_results.MODEL)
            links, hidden = await links_version(self._store), await hidden_events(self._store)
            ((total,),) = await self._store.query(f"SELECT sum(digest) FROM {FINAL_RESULTS.name}")
            if (links, hidden, total or 0) != (self._links, self._hidden, sum(self._digests.values())):
                await self._update(links, hidden)
            return self._latest

    async def _update(self, links: str | None, hidden: set[str]) -> None:
        digests = dict(await self._store.query(f"SELECT tournament, digest FROM {FINAL_RESULTS.name}"))
        known = self._latest.events
        if self._digests and (links, hidden) == (self._links, self._hidden):
            members = {id: known[id].members for id in digests.keys() & known.keys()}
            for id, _ in digests.items() - self._digests.items():
                members[id] = await members_in(self._store, id)
        else:
            members = await members_by_event(self._store)
        events = []
        for id in filter(members.get, digests.keys() - hidden):
            is_known = id in known and known[id].results.digest == digests[id]
            if results := known[id].results if is_known else await self._results(id):
                events.append(ClubEvent(results, members[id]))
        ticket = Ticket(Priority.OFFICIAL)
        self._latest = await self._workers.in_thread(ticket, History, events, self._latest.rated)
        self._links, self._hidden, self._digests = links, hidden, digests

    async def _results(self, id: str) -> FinalResults | None:
        return next(iter(await self._store.select(FINAL_RESULTS, "WHERE tournament = ?", id)), None)
