"""The closed events in which members played, with the ratings after each.

It is worked out from the read model of final results and the vault's links. The last one is kept, and
is brought up to date from the first event that has changed. So a page costs only what it shows.
"""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

from projections.club.events import ClubEvent
from projections.club.ratings import RatedEvent, Skill, rate
from projections.club.seasons import Season, SeasonSum, season_table
from projections.read_models import final_results
from projections.read_models.final_results import FINAL_RESULTS, FinalPlayer, FinalResults
from server.games.hidden_events import hidden_events
from server.identity.members import links_version, members_by_event, members_in
from server.identity.seasons import season_by_event
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Store, Unavailable
from server.store.read_models import ReadModels

NO_SEASON = "none"

Played = tuple[RatedEvent, FinalPlayer]


class History:
    """Each of its lists has the oldest first."""

    def __init__(
        self, events: Sequence[ClubEvent], known: Sequence[RatedEvent], season_of: Mapping[str, str]
    ) -> None:
        self.rated = rate(events, known)
        self.events = {each.event.results.tournament: each.event for each in self.rated}
        # Those that have been asked for.
        self.tables: dict[Season, list[SeasonSum]] = {}
        self._season_of = season_of
        self._seasons: dict[str, list[ClubEvent]] = {}
        self._played: dict[str, list[Played]] = {}
        self._by_season: dict[str, dict[str, list[Played]]] = {}
        for each in self.rated:
            season = self.season_of(each.event)
            self._seasons.setdefault(season, []).append(each.event)
            for member, player in each.event.of_members().items():
                played = each, player
                self._played.setdefault(member, []).append(played)
                self._by_season.setdefault(member, {}).setdefault(season, []).append(played)

    def season_of(self, event: ClubEvent) -> str:
        return self._season_of.get(event.results.tournament, NO_SEASON)

    def in_season(self, season: str) -> list[ClubEvent]:
        return self._seasons.get(season, [])

    def of(self, member: str) -> list[Played]:
        return self._played.get(member, [])

    def by_season(self, member: str) -> dict[str, list[Played]]:
        return self._by_season.get(member, {})

    def skill(self, member: str) -> Skill:
        return played[-1][0].skills[member] if (played := self.of(member)) else Skill()


class Histories:
    def __init__(self, store: Store, workers: Workers, followers: ReadModels) -> None:
        self._store = store
        self._workers = workers
        self._followers = followers
        self._lock = asyncio.Lock()
        self._latest = History([], [], {})
        # What `_latest` was made from: the links' version, the hidden events, and the closed ones' digests.
        self._links: str | None = None
        self._hidden: set[str] = set()
        self._digests: dict[str, int] = {}
        # How many calls there have been, and how many of them came before the last look at the store.
        self._asked = self._answered = 0

    async def latest(self) -> History:
        """With all that was committed before the call. While the disk is full, with what was folded."""
        turn = self._asked = self._asked + 1
        async with self._lock:
            if turn > self._answered:
                asked = self._asked
                await self._look_for_changes()
                self._answered = asked
            return self._latest

    async def table(self, history: History, season: Season) -> list[SeasonSum]:
        """Worked out once, however many phones open it after the last round."""
        async with self._lock:
            if season not in history.tables:
                ticket, events = Ticket(Priority.OFFICIAL), history.in_season(season.id)
                history.tables[season] = await self._workers.in_thread(ticket, season_table, season, events)
            return history.tables[season]

    async def _look_for_changes(self) -> None:
        with suppress(Unavailable):
            await self._followers.catch_up(final_results.MODEL)
        links, hidden = await links_version(self._store), await hidden_events(self._store)
        ((total,),) = await self._store.query(f"SELECT sum(digest) FROM {FINAL_RESULTS.name}")
        if (links, hidden, total or 0) != (self._links, self._hidden, sum(self._digests.values())):
            await self._update(links, hidden)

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
        ticket, seasons = Ticket(Priority.OFFICIAL), await season_by_event(self._store)
        self._latest = await self._workers.in_thread(ticket, History, events, self._latest.rated, seasons)
        self._links, self._hidden, self._digests = links, hidden, digests

    async def _results(self, id: str) -> FinalResults | None:
        return next(iter(await self._store.select(FINAL_RESULTS, "WHERE tournament = ?", id)), None)
