"""Where a card leads. A member's card is for the whole year, and follows them from event to event."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from domain.limits import MOST_MEMBERS, QUIET_EVENT_MS
from domain.refusal import Refusal
from domain.tournament.events import PlayersEntered, RoundStarted
from projections.read_models.tournaments import TOURNAMENT_LIST
from replays.record import Record, record_type
from server.games.hidden_events import hidden_events
from server.identity.members import (
    MEMBERSHIPS,
    entries_of,
    is_member,
    members_in,
    members_revision,
    memberships_of,
)
from server.identity.people import Person
from server.identity.players import Holder
from server.runtime.background import Background, now_ms
from server.runtime.shared_jobs import SharedJobs, SharedResults
from server.store.base import Damaged
from server.store.stream_cache import StreamCache
from server.tournaments.cards import holder_of
from server.tournaments.live_tournament import LiveTournament

_CALLS = {record_type(PlayersEntered), record_type(RoundStarted)}
# The open events, and the other sections of an event: its player may have been moved back to one.
_RIVALS = f"""
    SELECT id FROM {TOURNAMENT_LIST.name} WHERE driven UNION SELECT id FROM {TOURNAMENT_LIST.name}
    WHERE championship = (SELECT championship FROM {TOURNAMENT_LIST.name} WHERE id = ? AND championship <> '')
"""


class _Claim(NamedTuple):
    """An event's claim on a member's card. The greatest wins."""

    stands: bool
    table_waits: bool
    last_wanted: int
    to_come: bool = False
    is_past: bool = False


def _is_quiet(live: LiveTournament) -> bool:
    """An organiser may never close an event, or type its last results."""
    return now_ms() > live.changed_at + QUIET_EVENT_MS


class Following:
    def __init__(self, cache: StreamCache[LiveTournament], background: Background) -> None:
        self._cache = cache
        self._store = cache.store
        self._background = background
        # Where each member's card last led, which is where their phone waits for news.
        self._led_to: dict[str, Holder] = {}
        # A round's start brings all of an event's phones with the same questions.
        self._asking: SharedJobs[set[str]] = SharedJobs()
        # By member and the members' revision, which a crowd reads with one query.
        self._entered: SharedResults[dict[Holder, int]] = SharedResults(MOST_MEMBERS)
        cache.listeners.append(self._changed)
        cache.store.watchers.append(self._changed_elsewhere)

    async def current(self, person: Person) -> Holder:
        """A member's latest event, unless an earlier one is being played, or is still to come."""
        if not is_member(person.id):
            return holder_of(person)
        key = person.id, await members_revision(self._store)
        entered = await self._entered.get(key, partial(memberships_of, self._store, person.id))
        if person.game:
            entered = {each: at for each, at in entered.items() if person.game.startswith(each.tournament)}
        if not entered:
            raise Refusal("no_event", "This member has not been entered in an event yet.")
        holder = await self._choose(entered) if len(entered) > 1 else next(iter(entered))
        if not person.game:
            self._led_to[person.id] = holder
        return holder

    async def wake_phones_of(self, member: str) -> None:
        for id, number in await entries_of(self._store, member):
            if live := self._cache.if_held(id):
                live.phones.tell([number], live.head.seq)

    async def _choose(self, entered: dict[Holder, int]) -> Holder:
        hidden = await self._asking.run("hidden", partial(hidden_events, self._store))
        trials = [each for each in entered if each.tournament in hidden and await self._is_done(each)]
        *earlier, latest = [each for each in entered if each not in trials] or trials
        wanted = await self._asking.run(latest.tournament, partial(self._rivals_of, latest.tournament))
        rivals = [each for each in reversed(earlier) if each.tournament in wanted]
        if not rivals:
            return latest
        claims = {each: await self._claim(each, entered[each]) for each in [latest, *rivals]}
        holder = max(claims, key=claims.__getitem__)
        # An event that was prepared weeks ahead needs its cards for the check-in.
        to_come = (each for each, claim in claims.items() if claim.stands and claim.to_come)
        return next(to_come, holder) if claims[holder].is_past else holder

    async def _rivals_of(self, tournament: str) -> set[str]:
        return {id for (id,) in await self._store.query(_RIVALS, tournament)}

    async def _is_done(self, holder: Holder) -> bool:
        with suppress(Refusal, Damaged):
            live = await self._cache.get(holder.tournament)
            return live.state.phase == "closed" or _is_quiet(live)
        return True

    async def _claim(self, holder: Holder, entered_at: int) -> _Claim:
        with suppress(Refusal, Damaged):
            live = await self._cache.get(holder.tournament)
            state = live.state
            stands = not state.regulations.is_removed(state, state.player(holder.player))
            seats = list(state.tables_of(holder.player))
            if not seats or _is_quiet(live):
                to_come = not state.rounds and state.phase != "closed"
                return _Claim(stands, False, entered_at, to_come, _is_quiet(live) and not to_come)
            waits = any(not table.result for _, table in seats)
            return _Claim(stands, waits, max(entered_at, seats[-1][0].started))
        return _Claim(False, False, 0)

    def _changed(self, live: LiveTournament, records: Sequence[Record]) -> None:
        if self._led_to and any(record.type in _CALLS for record in records):
            self._background.start(self._call_members_of(live.id))

    async def _call_members_of(self, tournament: str) -> None:
        for member in (await members_in(self._store, tournament)).values():
            self._call(member, tournament)

    def _changed_elsewhere(self, changed: str | None) -> None:
        if key := changed and MEMBERSHIPS.key_in(changed):
            member, _, tournament = key.partition("/")
            self._call(member, tournament)

    def _call(self, member: str, tournament: str) -> None:
        """Wakes a phone that waits at another event."""
        waiting = self._led_to.get(member)
        if waiting and waiting.tournament != tournament and (live := self._cache.if_held(waiting.tournament)):
            live.phones.tell([waiting.player], live.head.seq)
