"""The list of members: importing it, correcting it, and their cards."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from domain.limits import MOST_MEMBERS
from domain.refusal import Refusal
from projections.language import Language
from server.club import schemas
from server.club.matching import matches, similar
from server.identity.members import MEMBERS, Member, entries_of, known_member, new_member_id, revise_members
from server.identity.name_search import plain
from server.identity.nicknames import nickname
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Damaged, Store, Write
from server.store.revisions import Revision
from server.tournaments.cards import CARDS, members_card
from server.tournaments.enrolment import Spelling, visible
from server.tournaments.service import Tournaments

T = TypeVar("T")


def by_class_and_name(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda each: (each.group, plain(each.name), each.number))


class Members:
    def __init__(self, store: Store, tournaments: Tournaments, workers: Workers) -> None:
        self._store = store
        self._workers = workers
        self._tournaments = tournaments
        self._lock = asyncio.Lock()

    async def all(self) -> list[Member]:
        """But for the erased, in the order in which they were added."""
        members = (await MEMBERS.list(self._store)).values()
        return sorted((each for each in members if not each.erased), key=lambda each: each.number)

    async def cards(self, members: Sequence[Member]) -> list[schemas.MemberCard]:
        cards = await CARDS.get_many(self._store, [each.id for each in members])
        found = ((each, cards.get(each.id)) for each in members)
        return [
            schemas.MemberCard(
                *(each.id, each.nickname, each.name, each.club, each.group, each.left),
                token=card.token if card else None,
                code=card.code if card else None,
            )
            for each, card in found
        ]

    async def preview(self, lines: Sequence[schemas.NewMember]) -> schemas.ListMatches:
        members = await self.all()
        spelling, found = Spelling(members), matches(lines, members)
        return schemas.ListMatches(
            [
                schemas.ListMatch(old.id, old.club, old.group, _updated(old, line, spelling) != old)
                if old
                else None
                for line, old in zip(lines, found, strict=True)
            ],
            await self._workers.in_thread(Ticket(Priority.OFFICIAL), similar, lines, found, members),
        )

    async def take_list(self, lines: Sequence[schemas.NewMember], language: Language) -> list[Member]:
        """One member for each line: a new one, or the one of that name, brought up to date."""
        return await self.revise(partial(self._take_list, lines, language))

    async def _take_list(
        self, lines: Sequence[schemas.NewMember], language: Language, revision: Revision
    ) -> list[Member]:
        stored = sorted((await MEMBERS.list(self._store)).values(), key=lambda each: each.number)
        members = [each for each in stored if not each.erased]
        found = matches(lines, members)
        if len(stored) + found.count(None) > MOST_MEMBERS:
            raise Refusal("too_many_members", f"A club takes at most {MOST_MEMBERS} members.")
        new_lines = [line for line, old in zip(lines, found, strict=True) if old is None]
        new = [
            Member(new_member_id(), number, public, visible(line.name))
            for number, (line, public) in enumerate(
                zip(new_lines, self._nicknames(new_lines, stored, language), strict=True), len(stored) + 1
            )
        ]
        spelling, next_new = Spelling(members), iter(new)
        listed = [
            _updated(old or next(next_new), line, spelling) for line, old in zip(lines, found, strict=True)
        ]
        cards = [members_card(each) for each in new]
        entries = [
            MEMBERS.entry(each.id, each) for each, old in zip(listed, found, strict=True) if each != old
        ]
        if entries:
            entries += [entry for card in cards for entry in card.entries]
            await revision.commit(Write(claims=[card.claim for card in cards], entries=entries))
        return listed

    def _nicknames(
        self, lines: Sequence[schemas.NewMember], stored: Sequence[Member], language: Language
    ) -> list[str]:
        chosen = [visible(line.nickname, "nickname") if line.nickname else None for line in lines]
        folded = {each.nickname.casefold() for each in stored}
        for name in filter(None, chosen):
            if name.casefold() in folded:
                raise Refusal("nickname_taken", f"The nickname {name!r} is taken.")
            folded.add(name.casefold())
        # The new members may be about to join an event that has guests.
        open_events = (live.state for live in self._tournaments.cache.held() if live.state.phase != "closed")
        taken = {player.nickname for state in open_events for player in state.players}
        taken |= {*(each.nickname for each in stored), *filter(None, chosen)}
        dice, nicknames = Random(), []
        for wanted in chosen:
            nicknames.append(wanted or nickname(language, taken, dice))
            taken.add(nicknames[-1])
        return nicknames

    async def change(self, id: str, wanted: schemas.MemberPatch) -> Member:
        return await self.revise(partial(self._change, id, wanted))

    async def _change(self, id: str, wanted: schemas.MemberPatch, revision: Revision) -> Member:
        old = await known_member(self._store, id)
        spelling = Spelling(each for each in await self.all() if each.id != id)
        new = replace(
            old,
            name=old.name if wanted.name is UNSET else visible(wanted.name),
            club=old.club if wanted.club is UNSET else spelling.club(wanted.club),
            group=old.group if wanted.group is UNSET else spelling.group(wanted.group),
            left=old.left if wanted.left is UNSET else wanted.left,
        )
        # The events first, so that asking again after a failure finishes the job.
        if new.name != old.name:
            await self._rename_in_events(old, new.name)
        await revision.commit(MEMBERS.overwriting(id, new))
        return new

    async def _rename_in_events(self, member: Member, name: str) -> None:
        """Where the name was erased, or was typed otherwise, it is left as it is."""
        for id, player in await entries_of(self._store, member.id):
            if (await self._tournaments.personal_data.real_names(id, [player])).get(player) == member.name:
                with suppress(Refusal, Damaged):
                    await self._tournaments.rename(id, player, name)

    async def replace_card(self, id: str) -> Member:
        async with self._lock:
            member = await known_member(self._store, id)
            await self._tournaments.replace_members_card(member)
        return member

    async def erase(self, id: str, along: Write, revision: Revision) -> None:
        """The card stops working, and only the nickname stays. `along` clears the events in that commit."""
        member = await known_member(self._store, id)
        await self._tournaments.cards.revoke(id)
        erased = MEMBERS.entry(id, member.as_erased())
        await revision.commit(replace(along, entries=[*along.entries, erased]))
        await self._tournaments.following.wake_phones_of(id)

    async def revise(self, change: Callable[[Revision], Awaitable[T]]) -> T:
        """Two imports must not both add a child, nor a correction bring an erased one back."""
        async with self._lock:
            return await revise_members(self._store, change)


def _updated(member: Member, line: schemas.NewMember, spelling: Spelling) -> Member:
    """A list that lacks a column leaves it as it was."""
    club, group = spelling.club(line.club), spelling.group(line.group)
    return replace(member, club=club or member.club, group=group or member.group, left=False)
