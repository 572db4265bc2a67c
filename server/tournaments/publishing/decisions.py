"""What arbiters and the organiser decided about an event's tables, for its protocol."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import msgspec

from domain.annotations import Ruled
from domain.tournament.state import Game, Tournament
from projections.language import Language, translator
from projections.narration import Narrator
from projections.tournament.results import was_changed
from server.games.game_list import flagged_among
from server.games.results import typed_reason
from server.games.service import Games
from server.store.sealed_texts import GAME_TEXTS
from server.tournaments.publishing.publication import Part


class Decision(NamedTuple):
    round: int
    table: int
    players: tuple[int, ...]
    text: str
    # None if it is erased, or not to be shown.
    reason: str | None
    # The table's result in the end, after the last of its decisions.
    counts: str | None = None


async def decisions_of(part: Part, games: Games, language: Language, organiser: bool) -> list[Decision]:
    """By round and table: each ruling, and then the organiser's correction, whose reason is not public."""
    disputed = await _disputed(part.state, games)
    found = [each for game in disputed async for each in _rulings(part, game, games, language)]
    found += [each async for each in _corrections(part, games, language, organiser)]
    found.sort(key=lambda each: (each.round, each.table))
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


async def _rulings(part: Part, game: Game, games: Games, language: Language) -> AsyncIterator[Decision]:
    played = await games.if_sound(game.id)
    narrator = Narrator([part.standings.names[each] for each in game.players], language)
    for _, note in played.notes if played else ():
        if isinstance(note, Ruled):
            text = narrator.tell("annotation", msgspec.json.decode(msgspec.json.encode(note))).text
            reason = (await GAME_TEXTS.some(games.store, [note.reason])).read(note.reason)
            yield Decision(game.round, game.table, game.players, text, reason if part.named else None)


async def _corrections(
    part: Part, games: Games, language: Language, organiser: bool
) -> AsyncIterator[Decision]:
    _, state = translator(language, __name__), part.state
    for round in state.rounds:
        for table in round.tables:
            typed = table.result and table.result.source == "organiser" and was_changed(table)
            for text, note in (
                (_("The organiser started the table again."), table.restart),
                (_("The organiser set the result."), table.result.note if table.result and typed else None),
            ):
                if note is not None:
                    reason = await typed_reason(games.store, state, note) if organiser else None
                    yield Decision(round.number, table.number, table.players, text, reason)
