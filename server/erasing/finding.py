"""Works out who a child is in each event, and what erasing them would take."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from domain.refusal import Refusal
from domain.tournament.guards import known_player
from projections.read_models.tournaments import TOURNAMENT_LIST, TournamentListing
from server.erasing import schemas
from server.erasing.search import KINDS, Names, Search, Text, Vault, event_of
from server.games.rule_sets import saved_names
from server.identity.members import MEMBER_OF, Member, known_member
from server.identity.players import holder_with, person_id
from server.identity.seasons import SEASONS
from server.runtime.fair_queue import Priority, Ticket
from server.runtime.workers import Workers
from server.store.base import Damaged, Store
from server.tournaments.roster.looks import label_key
from server.tournaments.service import Tournaments


class Found(NamedTuple):
    """`entries` are all the child's, with the chosen namesakes."""

    preview: schemas.ErasurePreview
    entries: list[schemas.EntryToErase]
    member: Member | None
    vault: Vault
    search: Search
    # With the duplicates that were merged into the member, which a backup may still hold apart.
    member_ids: list[str]


class Finder:
    def __init__(self, store: Store, tournaments: Tournaments, workers: Workers) -> None:
        self._store = store
        self._tournaments = tournaments
        self._workers = workers

    async def find(self, wanted: schemas.Wanted) -> Found:
        id, persons = await self._named_by(wanted)
        ticket, in_thread = Ticket(Priority.OFFICIAL), self._workers.in_thread
        vault = {kind: await self._store.vault_list(kind) for kind in KINDS}
        known = await in_thread(ticket, Names, vault)
        persons = known.players_of(id) if id else persons
        names = known.of(id, persons)
        spellings = [*names, *wanted.also]
        own = await self.entries(persons)
        alike = await self.entries(await in_thread(ticket, known.namesakes, spellings, persons))
        member = known.members[id] if id else None
        if wanted.namesakes is not None:
            chosen = set(wanted.namesakes)
        elif known.has_other_member(spellings, id):
            chosen = set()
        else:
            chosen = await self._likely(alike, own, member)
        entries = sorted(
            [*own, *(each for each in alike if each.id in chosen)], key=lambda each: each.created
        )
        persons = [each.id for each in entries]
        search = await in_thread(
            ticket, Search, vault, known, id, persons, [*known.of(id, persons), *wanted.also]
        )
        listings = await self._listings()
        changeable = [each.title for each in (await SEASONS.list(self._store)).values()]
        changeable += await saved_names(self._store)
        preview = schemas.ErasurePreview(
            names,
            member.nickname if member else own[0].nickname,
            id if member and not member.erased else None,
            own,
            [schemas.Namesake(each, each.id in chosen) for each in alike],
            [_as_found(each, listings.get(each.event or "")) for each in search.texts],
            list(_public(search, member, entries, [each.title for each in listings.values()], changeable)),
        )
        ids = [id, *(each.id for each in known.duplicates_of(id))] if id else []
        return Found(preview, entries, member if preview.member else None, vault, search, ids)

    async def entries(self, persons: Collection[str]) -> list[schemas.EntryToErase]:
        """The oldest first."""
        listings, entries = await self._listings(), []
        for person in persons:
            id, number = holder_with(person)
            listed = listings.get(id)
            title, created, phase = (
                (listed.title, listed.created, listed.phase) if listed else (id, 0, "closed")
            )
            entry = schemas.EntryToErase(person, id, title, created, "", "", "", phase == "closed")
            with suppress(Refusal, Damaged):
                player = known_player((await self._tournaments.cache.get(id)).state, number)
                entry.nickname, entry.club, entry.group = player.nickname, player.club, player.group
            entries.append(entry)
        return sorted(entries, key=lambda each: (each.created, each.id))

    async def _named_by(self, wanted: schemas.Wanted) -> tuple[str | None, list[str]]:
        """The member, or else the player."""
        if wanted.member and not (wanted.tournament or wanted.player):
            return (await known_member(self._store, wanted.member)).id, []
        if wanted.member or not (wanted.tournament and wanted.player):
            raise Refusal("malformed", "Name either a member, or a tournament and its player.")
        state = (await self._tournaments.cache.get(wanted.tournament)).state
        person = person_id(state.id, known_player(state, wanted.player).number)
        return await MEMBER_OF.get(self._store, person), [person]

    async def _likely(
        self,
        alike: Sequence[schemas.EntryToErase],
        own: Sequence[schemas.EntryToErase],
        member: Member | None,
    ) -> set[str]:
        """Two who played in one event are two children, and so are two from different schools."""
        clubs = {label_key(each.club) for each in own} | {label_key(member.club if member else "")}
        clubs.discard("")
        removed = {each.id for each in (*own, *alike) if await self._is_removed(each)}
        bearers = Counter(each.tournament for each in (*own, *alike) if each.id not in removed)
        return {
            each.id
            for each in alike
            if (bearers[each.tournament] <= 1)
            and (not clubs or not each.club or label_key(each.club) in clubs)
        }

    async def _is_removed(self, entry: schemas.EntryToErase) -> bool:
        """As one that was made twice by a slip."""
        if not entry.nickname:
            return False
        state = (await self._tournaments.cache.get(entry.tournament)).state
        return state.regulations.is_removed(state, state.player(holder_with(entry.id).player))

    async def _listings(self) -> dict[str, TournamentListing]:
        return {each.id: each for each in await self._store.select(TOURNAMENT_LIST)}


def events_of(found: Found) -> set[str]:
    """Those whose pages an erasure changes."""
    named = [*(event_of(each.id) for each in found.entries), *(each.event for each in found.search.texts)]
    return set(filter(None, named))


def _as_found(text: Text, event: TournamentListing | None) -> schemas.FoundText:
    cuts = [0, *chain.from_iterable(text.mention.spans), len(text.text)]
    pieces = [text.text[start:end] for start, end in pairwise(cuts)]
    return schemas.FoundText(text.id, text.place, event.title if event else None, pieces, text.mention.sure)


def _public(
    search: Search,
    member: Member | None,
    entries: Sequence[schemas.EntryToErase],
    titles: Sequence[str],
    changeable: Sequence[str],
) -> Iterator[schemas.PublicText]:
    nicknames = [*([member.nickname] if member else []), *(each.nickname for each in entries)]
    labels = [label for each in entries for label in (each.club, each.group)]
    public: dict[schemas.Public, Sequence[str]] = {
        "nickname": nicknames,
        "label": labels,
        "title": titles,
        "season_or_rules": changeable,
    }
    for what, texts in public.items():
        for text in dict.fromkeys(texts):
            if search.mentions.in_name(text, in_part=what == "nickname"):
                yield schemas.PublicText(what, text)
