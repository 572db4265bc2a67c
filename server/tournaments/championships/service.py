"""Makes a championship's sections, changes them together, and shows them together.

No commit spans two sections. After a crash half-way, a missing section can be added.
"""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

from aiohttp import web
from msgspec.structs import asdict, replace

from domain.limits import MAX_LABEL_LENGTH, MOST_SECTIONS
from domain.refusal import Refusal
from domain.tournament.commands import ChangeSettings, RemoveSection, RenameSection
from domain.tournament.decide import decide
from domain.tournament.state import Section, Tournament
from projections.tournament.championship import SchoolRow, championship_title, school_table, section_title
from server.identity.people import new_id
from server.identity.seasons import season_by_event
from server.runtime.background import now_ms
from server.runtime.fair_queue import Ticket
from server.runtime.workers import Workers
from server.store.base import Conflict, Unavailable
from server.tournaments.bodies import NewTournament, SettingsPatch
from server.tournaments.championships import schemas
from server.tournaments.enrolment import visible
from server.tournaments.live_tournament import LiveTournament
from server.tournaments.queries import priority_of
from server.tournaments.roster.looks import label_key
from server.tournaments.sections import kept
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
        model = (await self._tournaments.cache.get(alike.like)).state.section if alike.like else None
        id, title = new_id(), championship_title((await self._tournaments.settings_for(alike)).title, model)
        await self._add(id, title, 0, [], names, alike)
        return id

    async def add_section(self, id: str, name: str) -> None:
        """It begins with the first section's settings and season."""
        made = len(await self.streams(id))
        view, store = await self.view(id), self._tournaments.cache.store
        first, taken = view.sections[0].id, [each.name for each in view.sections]
        alike = NewTournament(like=first, season=(await season_by_event(store)).get(first))
        await self._add(id, view.title, made, taken, [name], alike)

    async def _add(
        self, id: str, title: str, made: int, taken: list[str], typed: Iterable[str], alike: NewTournament
    ) -> None:
        names = [visible(name, "section's name") for name in typed]
        if made + len(names) > MOST_SECTIONS:
            raise Refusal(
                "too_many_sections", f"A championship has at most {MOST_SECTIONS} sections, with any removed."
            )
        _check_names(title, taken, names)
        for number, name in enumerate(names, made + 1):
            wanted = replace(alike, settings=alike.settings | {"title": section_title(title, name)})
            try:
                await self._tournaments.create(wanted, Section(id, number, name))
            except Conflict:
                raise Unavailable("another section was being added") from None

    async def rename_section(self, id: str, section: str, typed: str) -> None:
        view, name = await self.view(id), visible(typed, "section's name")
        await self._require_section(id, section)
        _check_names(view.title, [each.name for each in view.sections if each.id != section], [name])
        await self._tournaments.give(section, RenameSection(name, section_title(view.title, name)))

    async def remove_section(self, id: str, section: str) -> None:
        await self._require_section(id, section)
        if [live.id for live in await self.sections(id)] == [section]:
            raise Refusal("last_section", "A championship needs one section at least.")
        await self._tournaments.give(section, RemoveSection())

    async def _require_section(self, id: str, section: str) -> None:
        if section not in [live.id for live in await self.streams(id)]:
            raise Refusal("not_found", "This championship has no such section.")

    async def change_settings(self, id: str, wanted: SettingsPatch) -> None:
        """In every section, or in none. Those that are closed are passed over while any is open."""
        sections = await self.sections(id)
        chosen = [live for live in sections if live.state.phase != "closed"] or sections
        patches = {live: _own_patch(live.state, wanted.settings) for live in chosen}
        for live, patch in patches.items():
            decide(live.state, ChangeSettings(patched(live.state.settings, patch)), now_ms())
        for live, patch in patches.items():
            await self._tournaments.change_settings(live.id, SettingsPatch(patch))

    async def view(self, id: str, with_schools: bool = False) -> schemas.ChampionshipView:
        streams = await self.streams(id)
        sections = kept(streams)
        first = sections[0].state
        lines = [
            schemas.SectionView(live.id, live.state.section.name, live.head.seq, live.state.phase)
            for live in sections
            if live.state.section
        ]
        return schemas.ChampionshipView(
            id=id,
            title=championship_title(first.settings.title, first.section),
            seq=sum(live.head.seq for live in streams),
            now=now_ms(),
            entrants=sum(row.players for row in await self._tournaments.sections.listed(id)),
            sections=lines,
            schools=await self._schools(streams) if with_schools else None,
        )

    async def _schools(self, sections: Sequence[LiveTournament]) -> list[SchoolRow]:
        """Each result wakes every spectator's page, and one table serves them all."""
        first, *others = sections
        priority = min(priority_of(live.state, False) for live in sections)
        return (await first.once(self._school_table, priority, beside=others)).value

    async def _school_table(self, first: Tournament, ticket: Ticket) -> list[SchoolRow]:
        ranked = []
        for live in await self.sections(first.scopes[-1]):
            state, _, rows = await self._tournaments.read.rows(live, priority_of(live.state, False))
            ranked.append((state, list(rows.values())))
        return await self._workers.in_thread(ticket, school_table, ranked)

    async def wait_for_news(self, id: str, after: int) -> None:
        sections = await self.streams(id)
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

    async def sections(self, id: str) -> list[LiveTournament]:
        return kept(await self.streams(id))

    async def streams(self, id: str) -> list[LiveTournament]:
        """With the removed sections, so that the sum of their `seq`s never falls."""
        if not (listed := await self._tournaments.sections.listed(id)):
            raise Refusal("not_found", "There is no such championship.")
        return [await self._tournaments.cache.get(row.id) for row in listed]


CHAMPIONSHIPS = web.AppKey("championships", Championships)


def _check_names(title: str, taken: list[str], names: list[str]) -> None:
    everyone = taken + names
    if len(set(map(label_key, everyone))) < len(everyone):
        raise Refusal("section_twice", "Two sections have the same name.")
    if any(len(section_title(title, name)) > MAX_LABEL_LENGTH for name in names):
        raise Refusal(
            "title_too_long", f"The title and a section's name must fit {MAX_LABEL_LENGTH} characters."
        )


def _own_patch(state: Tournament, changes: dict[str, Any]) -> dict[str, Any]:
    """A new title keeps the section's name."""
    if "title" not in changes or state.section is None:
        return changes
    title = patched(state.settings, changes).title
    _check_names(title, [], [state.section.name])
    return changes | {"title": section_title(title, state.section.name)}
