"""Makes a championship's sections, shares a roster out among them, and shows them together.

No commit spans two sections. After a crash half-way, a missing section can be added, and a roster sent again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from aiohttp import web
from msgspec.structs import asdict, replace

from domain.limits import MAX_LABEL_LENGTH, MOST_SECTIONS
from domain.refusal import Refusal
from domain.tournament.commands import Enter, Entry
from domain.tournament.decide import decide
from domain.tournament.settings import PRESETS
from domain.tournament.state import Section
from projections.language import Language
from projections.tournament.championship import SchoolRow, championship_title, school_table, section_title
from server.identity.members import known_member
from server.identity.people import new_id
from server.identity.seasons import season_by_event
from server.runtime.background import now_ms
from server.runtime.fair_queue import Ticket
from server.runtime.workers import Workers
from server.store.base import Conflict, Unavailable
from server.tournaments.championships import schemas
from server.tournaments.championships.placement import placement
from server.tournaments.enrolment import visible
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.queries import priority_of
from server.tournaments.roster.looks import label_key
from server.tournaments.schemas import NewPlayer, NewTournament, PlayerCards
from server.tournaments.service import Tournaments
from server.tournaments.settings_patch import patched


class Championships:
    def __init__(self, tournaments: Tournaments, workers: Workers) -> None:
        self._tournaments = tournaments
        self._workers = workers

    async def create(self, wanted: schemas.NewChampionship) -> str:
        if not wanted.sections:
            raise Refusal("malformed", "Name the championship's sections.")
        fields = asdict(wanted)
        names, alike = fields.pop("sections"), NewTournament(**fields)
        id, title = new_id(), patched(PRESETS[wanted.preset], wanted.settings).title
        await self._add(id, title, [], names, alike)
        return id

    async def add_section(self, id: str, name: str) -> None:
        """It begins with the first section's settings, and in its season."""
        view, first = await self.view(id), (await self._sections(id))[0].state
        season = (await season_by_event(self._tournaments.cache.store)).get(first.id)
        alike = NewTournament(first.settings.preset, msgspec.to_builtins(first.settings), season=season)
        await self._add(id, view.title, [each.name for each in view.sections], [name], alike)

    async def _add(
        self, id: str, title: str, taken: list[str], typed: Iterable[str], alike: NewTournament
    ) -> None:
        names = [visible(name, "section's name") for name in typed]
        _check_names(title, taken, names)
        for number, name in enumerate(names, len(taken) + 1):
            wanted = replace(alike, settings=alike.settings | {"title": section_title(title, name)})
            try:
                await self._tournaments.create(wanted, Section(id, number, name))
            except Conflict:
                raise Unavailable("another section was being added") from None

    async def placement(self, id: str, groups: Iterable[str]) -> dict[str, str | None]:
        return placement([live.state for live in await self._sections(id)], groups)

    async def enter(
        self, id: str, wanted: schemas.ChampionshipPlayers, language: Language, key: str | None
    ) -> PlayerCards:
        """Nobody is entered unless every section has room for its share."""
        sections = {live.id: live for live in await self._sections(id)}
        listed = await asyncio.gather(*map(self._with_group, wanted.players))
        placed = await self.placement(id, (each.group for each in listed)) | wanted.sections
        shares: defaultdict[str, list[NewPlayer]] = defaultdict(list)
        for player in listed:
            if (section := placed[player.group]) is None or section not in sections:
                raise Refusal(
                    "no_section", f"Say in `sections` which section takes the group {player.group!r}."
                )
            shares[section].append(player)
        for section, players in shares.items():
            if key not in sections[section].keys:
                _require_room(sections[section], players)
        cards = []
        for section, players in shares.items():
            cards += (await self._tournaments.enter(section, players, language, "organiser", key)).cards
        return PlayerCards(cards)

    async def _with_group(self, player: NewPlayer) -> NewPlayer:
        if not player.member:
            return player
        member = await known_member(self._tournaments.cache.store, player.member)
        return replace(player, group=player.group or member.group)

    async def view(self, id: str, with_schools: bool = False) -> schemas.ChampionshipView:
        sections = await self._sections(id)
        first = sections[0].state
        lines = [
            schemas.SectionView(live.id, live.state.section.name, live.head.seq, live.state.phase)
            for live in sections
            if live.state.section
        ]
        return schemas.ChampionshipView(
            id=id,
            title=championship_title(first.settings.title, first.section),
            seq=sum(each.seq for each in lines),
            now=now_ms(),
            sections=lines,
            schools=await self._schools(sections) if with_schools else None,
        )

    async def _schools(self, sections: Sequence[LiveTournament]) -> list[SchoolRow]:
        ranked, priorities = [], [priority_of(live.state, False) for live in sections]
        for live, priority in zip(sections, priorities, strict=True):
            state, _, rows = await self._tournaments.read.rows(live, priority)
            ranked.append((state, list(rows.values())))
        return await self._workers.in_thread(Ticket(min(priorities)), school_table, ranked)

    async def wait_for_news(self, id: str, after: int) -> None:
        sections = await self._sections(id)
        if sum(live.head.seq for live in sections) != after:
            return
        read = self._tournaments.read
        waits = [asyncio.create_task(read.wait_for_news(live.id, live.head.seq)) for live in sections]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
            await asyncio.gather(*waits, return_exceptions=True)

    async def _sections(self, id: str) -> list[LiveTournament]:
        if not (listed := await self._tournaments.sections.listed(id)):
            raise Refusal("not_found", "There is no such championship.")
        return [await self._tournaments.cache.get(row.id) for row in listed]


CHAMPIONSHIPS = web.AppKey("championships", Championships)


def _check_names(title: str, taken: list[str], names: list[str]) -> None:
    everyone = taken + names
    if len(everyone) > MOST_SECTIONS:
        raise Refusal("too_many_sections", f"A championship has at most {MOST_SECTIONS} sections.")
    if len(set(map(label_key, everyone))) < len(everyone):
        raise Refusal("section_twice", "Two sections have the same name.")
    if any(len(section_title(title, name)) > MAX_LABEL_LENGTH for name in names):
        raise Refusal(
            "title_too_long", f"The title and a section's name must fit {MAX_LABEL_LENGTH} characters."
        )


def _require_room(live: LiveTournament, players: Sequence[NewPlayer]) -> None:
    entries = tuple(Entry(each.nickname or new_id()) for each in players)
    decide(live.state, Enter(entries), now_ms())
