"""Makes one member of two who are the same child."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament.absences import came
from server.club.members import Members
from server.games.service import Games
from server.identity.members import MEMBERS, MEMBERSHIPS, Membership, known_member, link, new_links_version
from server.identity.players import Holder, person_id
from server.store.base import Damaged, VaultEntry, Write
from server.store.revisions import Revision
from server.tournaments.service import Tournaments


class _Entry(NamedTuple):
    tournament: str
    membership: Membership
    played: bool = False
    active: bool = False
    at_table: bool = False

    @property
    def holder(self) -> Holder:
        return Holder(self.tournament, self.membership.player)

    def linked_to(self, member: str) -> list[VaultEntry]:
        return link(member, self.holder, self.membership.time, self.membership.entered)


class Merging:
    def __init__(self, games: Games, tournaments: Tournaments, members: Members) -> None:
        self._store = games.store
        self._games = games
        self._tournaments = tournaments
        self._members = members

    async def merge(self, id: str, duplicate: str) -> None:
        """The member keeps their name, nickname and card, and takes the duplicate's events."""
        if id == duplicate:
            raise Refusal("malformed", "A member cannot be their own duplicate.")
        for holder in await self._members.revise(partial(self._merge, id, duplicate)):
            await self._games.read_vault_again(person_id(*holder))
            if live := self._tournaments.cache.if_held(holder.tournament):
                live.phones.tell([holder.player], live.head.seq)
        await self._tournaments.following.wake_phones_of(id)

    async def _merge(self, id: str, duplicate: str, revision: Revision) -> list[Holder]:
        """Gives the players whose member has changed."""
        await known_member(self._store, id)
        gone = await known_member(self._store, duplicate)
        own, theirs = await self._by_event(id), await self._by_event(duplicate)
        ended = [(duplicate, each) for entries in theirs.values() for each in entries]
        moved: list[_Entry] = []
        for event, entries in theirs.items():
            if event not in own or _takes_the_place(entries, own[event]):
                moved += entries
                ended += [(id, each) for each in own.get(event, ())]
        if any(each.at_table for _, each in ended):
            raise Refusal("player_at_table", "That player is at a table. Wait for its result.")
        spare = tuple(person_id(*each.holder) for _, each in ended if each not in moved)
        stored = (await MEMBERS.list(self._store)).values()
        merged = [replace(gone.as_erased(), spare_players=spare)]
        merged += [each for each in stored if each.merged_into == duplicate]
        links = [entry[:2] for member, each in ended for entry in each.linked_to(member)]
        write = Write(
            erasures=[(MEMBERS.kind, duplicate), *links],
            claims=[entry for each in moved for entry in each.linked_to(id)],
            entries=[
                new_links_version(),
                *(MEMBERS.entry(each.id, replace(each, merged_into=id)) for each in merged),
            ],
        )
        await self._tournaments.cards.revoke(duplicate)
        await revision.commit(write)
        return [each.holder for _, each in ended]

    async def _by_event(self, member: str) -> dict[str, list[_Entry]]:
        """A championship's sections are one event."""
        events = defaultdict(list)
        for key, membership in (await MEMBERSHIPS.list(self._store, f"{member}/")).items():
            event = key.partition("/")[2]
            entry = _Entry(event, membership)
            with suppress(Refusal, Damaged):
                state, player = (await self._tournaments.cache.get(event)).state, membership.player
                tables = [table for _, table in state.tables_of(player) if len(table.players) > 1]
                event = state.scopes[-1]
                entry = entry._replace(
                    played=any(table.result and came(state, table, player) for table in tables),
                    active=state.player(player).status == "active",
                    at_table=any(not table.result for table in tables),
                )
            events[event].append(entry)
        return dict(events)


def _takes_the_place(theirs: list[_Entry], own: list[_Entry]) -> bool:
    """Both were entered in one event. The entry that the child used is the one that counts."""
    if all(any(each.played for each in entries) for entries in (theirs, own)):
        raise Refusal("both_played", "Both played in one event, so they are two children.")
    return _use_of(theirs) > _use_of(own)


def _use_of(entries: list[_Entry]) -> tuple[bool, bool]:
    return max((each.played, each.active) for each in entries)
