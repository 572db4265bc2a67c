"""What the organiser and the staff decided about an event's tables, for its protocol."""

from collections.abc import AsyncIterator, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.annotations import Annotation, ResultEntered, Ruled
from domain.tournament.commands import EnterResult, RestartTable
from domain.tournament.state import Game, Result, Table, Tournament
from projections.language import Language, translator
from projections.narration import Narrator
from server.games.game_list import flagged_among
from server.games.results import typed_reason
from server.games.service import Games
from server.store.sealed_texts import GAME_TEXTS
from server.tournaments.publishing.publication import Part


class Decision(NamedTuple):
    round: int
    table: int
    time: int
    players: tuple[int, ...]
    text: str
    # None if it is erased, or not to be shown.
    reason: str | None
    # The id of the arbiter who ruled.
    by: str | None = None
    # The table's result in the end, after the last of its decisions.
    counts: str | None = None


async def decisions_of(
    part: Part, games: Games, language: Language, organiser: bool, arbiters: Mapping[str, str]
) -> list[Decision]:
    """By round, table and time: the rulings, and the corrections, whose reasons are not public.

    `arbiters` has the names to show in place of nicknames, by id.
    """
    disputed = await _disputed(part.state, games)
    found = [each for game in disputed async for each in _rulings(part, game, games, language, arbiters)]
    found += [each async for each in _corrections(part, games, language, organiser, arbiters)]
    found.sort(key=lambda each: (each.round, each.table, each.time))
    last = {(each.round, each.table): index for index, each in enumerate(found)}
    for table, index in last.items():
        found[index] = found[index]._replace(counts=part.results.get(table))
    return found


async def _disputed(state: Tournament, games: Games) -> list[Game]:
    """Only these are read, since a large event has too many games to read them all."""
    counted = [game for game in state.games.values() if game.report and state.table_for(game)]
    flagged = await flagged_among(games.store, [game.id for game in counted])

    def is_disputed(game: Game) -> bool:
        table, report = state.table_for(game), game.report
        assert table and report
        ruled = report.ruled or report.ruling or any(each.source == "ruling" for each in table.results)
        return bool(ruled) or game.id in flagged or game.id in state.held_rulings

    return list(filter(is_disputed, counted))


async def _rulings(
    part: Part, game: Game, games: Games, language: Language, arbiters: Mapping[str, str]
) -> AsyncIterator[Decision]:
    played = await games.if_sound(game.id)
    if played is None:
        return
    records = await games.records(played)
    for seq, note in played.notes:
        if isinstance(note, Ruled):
            signed = replace(note, by=replace(note.by, nickname=arbiters.get(note.by.id, note.by.nickname)))
            text, time = _told(signed, game.players, part, language), records[seq - 1].time
            reason = (await GAME_TEXTS.some(games.store, [note.reason])).read(note.reason)
            yield Decision(
                game.round, game.table, time, game.players, text, reason if part.named else None, note.by.id
            )


async def _corrections(
    part: Part, games: Games, language: Language, organiser: bool, arbiters: Mapping[str, str]
) -> AsyncIterator[Decision]:
    _ = translator(language, __name__)
    # A result has the time of the command that brought it.
    typists = {
        (command.round, command.table, time): arbiters.get(staff.id, staff.nickname)
        for time, command, staff in part.commands
        if staff and isinstance(command, EnterResult)
    }
    restarted = {
        (command.round, command.table): time
        for time, command, _staff in part.commands
        if isinstance(command, RestartTable)
    }

    async def decision(round: int, table: Table, time: int, text: str, note: str) -> Decision:
        reason = await typed_reason(games.store, part.state, note) if organiser else None
        return Decision(round, table.number, time, table.players, text, reason)

    for round in part.state.rounds:
        for table in round.tables:
            if table.restart is not None:
                time = restarted.get((round.number, table.number), round.started)
                text = _("The organiser started the table again.")
                yield await decision(round.number, table, time, text, table.restart)
            for result in _corrections_at(table):
                entered = ResultEntered(result.outcome.places, result.outcome.absent)
                typist = typists.get((round.number, table.number, result.time))
                by = _("Typed in by {name}.", name=typist) if typist else _("Typed in by the organiser.")
                text = f"{_told(entered, table.players, part, language)} {by}"
                yield await decision(round.number, table, result.time, text, result.note)


def _corrections_at(table: Table) -> Iterator[Result]:
    """The first result of a table on cardboard corrects nothing."""
    for before, result in pairwise((None, *table.results)):
        assert result
        if result.source == "organiser" and (before.outcome != result.outcome if before else table.games):
            yield result


def _told(note: Annotation, players: tuple[int, ...], part: Part, language: Language) -> str:
    narrator = Narrator([part.standings.names[each] for each in players], language)
    return narrator.tell("annotation", msgspec.json.decode(msgspec.json.encode(note))).text
