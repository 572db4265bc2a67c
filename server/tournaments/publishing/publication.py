"""An event at one moment, with all that its site and its protocol both show."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from aiohttp import web

from domain.tournament.state import Tournament
from projections.language import Language
from projections.rulebook.differences import Difference, differences
from projections.tournament.championship import SchoolRow, championship_title, school_table
from projections.tournament.standings import standings
from replays.archive.signature import signature_of
from replays.record import Head
from server.http.jobs import in_thread
from server.http.web.pages import language_of
from server.identity.keys import SIGNER
from server.store.keys import STORE
from server.tournaments import views, wording
from server.tournaments.api.requests import tournaments
from server.tournaments.bodies import ProtocolDetails
from server.tournaments.event_rules import rules_of
from server.tournaments.formats import format_view
from server.tournaments.personal_data import PROTOCOLS
from server.tournaments.publishing.orders import Given, changes_by_revision, commands_in
from server.tournaments.results import result_texts
from server.tournaments.schemas import FormatView, RoundView, StandingsView


class Part(NamedTuple):
    """One tournament's stream, up to `head`."""

    state: Tournament
    head: Head
    signature: str | None
    format: FormatView
    standings: StandingsView
    rounds: list[RoundView]
    # Each contested table's result in words, by round and table.
    results: dict[tuple[int, int], str]
    # Whether it shows real names. Typed reasons may hold one, so they are shown only with them.
    named: bool
    # What officials ordered, and in words what each revision of the final standings changed.
    commands: list[Given]
    revised: list[list[str]]
    # Of its numbers and readings from the standard ones.
    differences: list[Difference]

    @property
    def first_format(self) -> FormatView:
        """Of the rounds before any play-off."""
        return format_view(self.state.before_play_off.format)

    @property
    def bracket_rounds(self) -> list[RoundView]:
        return self.rounds[self.state.bracket_start :] if self.format.has_bracket else []


class Publication(NamedTuple):
    """A tournament, which may be one section, or with `is_championship` all the sections."""

    is_championship: bool
    id: str
    title: str
    language: Language
    details: ProtocolDetails
    parts: list[Part]
    # Of one tournament, this is its table of clubs.
    schools: list[SchoolRow]
    key: str

    @property
    def final(self) -> bool:
        return all(part.standings.final for part in self.parts)

    @property
    def dates(self) -> str:
        started = [round.started for part in self.parts for round in part.rounds]
        return self.details.dates or (
            wording.days(min(started), max(started), self.language) if started else ""
        )

    def part(self, id: str) -> Part:
        return next(part for part in self.parts if part.state.id == id)

    def context(self) -> dict[str, Any]:
        """For a template."""
        return {
            "event": self,
            "schools": self.schools,
            "wording": wording,
            "figure": partial(wording.figure, language=self.language),
            "round_title": partial(wording.round_title, language=self.language),
            "day": partial(wording.day, language=self.language),
        }


def title_of(id: str, first: Tournament) -> str:
    return first.settings.title if id == first.id else championship_title(first.settings.title, first.section)


async def publication_of(
    request: web.Request, moments: Sequence[tuple[Tournament, Head]], organiser: bool
) -> Publication:
    """With `organiser` it has the real names, and otherwise what the public may see."""
    first = moments[0][0]
    id = request.match_info["id"]
    parts = [await _part(request, state, head, organiser) for state, head in moments]
    return Publication(
        is_championship=id != first.id,
        id=id,
        title=title_of(id, first),
        language=language_of(request),
        details=await PROTOCOLS.get(request.app[STORE], first.scopes[-1]) or ProtocolDetails(),
        parts=parts,
        schools=await in_thread(request, school_table, [(each.state, each.standings.rows) for each in parts]),
        key=str(request.app[SIGNER].verifier),
    )


async def _part(request: web.Request, state: Tournament, head: Head, organiser: bool) -> Part:
    read = tournaments(request).read
    table = await read.standings_at(state, head.seq, await in_thread(request, standings, state), organiser)
    endings, cache = await read.endings(state), tournaments(request).cache
    records = await cache.records(await cache.get(state.id))
    commands = await in_thread(request, commands_in, records[: head.seq])
    return Part(
        state=state,
        head=head,
        signature=signature_of(state, head, request.app[SIGNER]),
        format=format_view(state.format),
        standings=table,
        rounds=await in_thread(request, views.rounds, state, endings),
        results=await in_thread(request, result_texts, state, endings, table.names, language_of(request)),
        named=organiser or state.settings.public_names == "real",
        differences=differences(rules_of(state), language_of(request)),
        commands=commands,
        revised=changes_by_revision(state, commands, table.names, language_of(request)),
    )
