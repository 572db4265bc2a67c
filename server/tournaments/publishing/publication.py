"""An event at one moment, with all that its site and its protocol both show."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from aiohttp import web

from domain.tournament.state import Tournament
from projections.language import Language
from projections.tournament.standings import standings
from replays.archive.signature import signature_of
from replays.record import Head
from server.http.jobs import in_thread
from server.http.web.pages import language_of
from server.identity.keys import SIGNER
from server.store.keys import STORE
from server.tournaments import views, wording
from server.tournaments.api.requests import tournaments
from server.tournaments.formats import format_view
from server.tournaments.personal_data import PROTOCOLS
from server.tournaments.results import result_texts
from server.tournaments.schemas import FormatView, ProtocolDetails, RoundView, StandingsView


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


class Publication(NamedTuple):
    id: str
    title: str
    language: Language
    details: ProtocolDetails
    parts: list[Part]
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

    def context(self) -> dict[str, Any]:
        """For a template."""
        return {
            "event": self,
            "wording": wording,
            "figure": partial(wording.figure, language=self.language),
            "day": partial(wording.day, language=self.language),
        }


async def publication_of(
    request: web.Request, moments: Sequence[tuple[Tournament, Head]], organiser: bool
) -> Publication:
    """With `organiser` it has the real names, and otherwise what the public may see."""
    first = moments[0][0]
    return Publication(
        id=first.id,
        title=first.settings.title,
        language=language_of(request),
        details=await PROTOCOLS.get(request.app[STORE], first.id) or ProtocolDetails(),
        parts=[await _part(request, state, head, organiser) for state, head in moments],
        key=str(request.app[SIGNER].verifier),
    )


async def _part(request: web.Request, state: Tournament, head: Head, organiser: bool) -> Part:
    read = tournaments(request).read
    table = await read.standings_at(state, head.seq, await in_thread(request, standings, state), organiser)
    endings = await read.endings(state)
    return Part(
        state=state,
        head=head,
        signature=signature_of(state, head, request.app[SIGNER]),
        format=format_view(state.format),
        standings=table,
        rounds=await in_thread(request, views.rounds, state, endings),
        results=await in_thread(request, result_texts, state, endings, table.names, language_of(request)),
        named=organiser or state.settings.public_names == "real",
    )
