"""Tables' official results, with what only their games know: how each ended, and an arbiter's reason."""

from collections.abc import Iterable

from domain.tournament.state import Table, Tournament
from projections.language import LANGUAGES, Language
from projections.official_result import decided_result
from projections.result_text import ResultText
from projections.tournament.results import Endings, ending_of, table_result, was_changed
from server.games.game_list import listings_of
from server.games.results import rulings_reason, typed_reason
from server.games.service import Games
from server.tournaments import schemas
from server.tournaments.live_tournament import LiveTournament


def result_texts(
    state: Tournament, endings: Endings, names: dict[int, str], language: Language
) -> dict[tuple[int, int], str]:
    """Each contested table's result in words, by round and table."""
    return {
        (round.number, table.number): ResultText([names[each] for each in table.players], language).whole(
            result
        )
        for round in state.rounds
        for table in round.tables
        if len(table.players) > 1 and (result := table_result(state, round.number, table, endings))
    }


class Results:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._store = games.store

    async def endings(self, live: LiveTournament, tables: Iterable[Table]) -> Endings:
        """An ending never changes, so each is read once."""
        missing = [
            game for table in tables if table.result for game in table.games if game not in live.endings
        ]
        for listing in await listings_of(self._store, missing):
            if listing.result:
                live.endings[listing.id] = ending_of(listing.result)
        return live.endings

    async def of_player(
        self, live: LiveTournament, state: Tournament, player: int, names: dict[int, str]
    ) -> list[schemas.CardResult]:
        tables = [(round.number, table) for round, table in state.tables_of(player) if len(table.players) > 1]
        endings, found = await self.endings(live, (table for _, table in tables)), []
        for round, table in tables:
            if table.result and (result := table_result(state, round, table, endings)):
                seats = [names.get(each) or state.player(each).nickname for each in table.players]
                text = {language: ResultText(seats, language).whole(result) for language in LANGUAGES}
                changed_at = table.result.time if was_changed(table) else None
                reason = await self._reason(state, table)
                found.append(schemas.CardResult(round, text, reason, changed_at, bool(table.earlier)))
        return found

    async def _reason(self, state: Tournament, table: Table) -> str | None:
        assert table.result
        if table.result.game and was_changed(table):
            played = await self._games.if_sound(table.result.game)
            if played and (reason := await rulings_reason(self._store, played, table.result.heard)):
                return reason
        return await typed_reason(self._store, state, table.result.note or table.restart or "")

    async def revisions(self, state: Tournament) -> list[schemas.RevisionView]:
        return [
            schemas.RevisionView(number, each.time, await typed_reason(self._store, state, each.note))
            for number, each in enumerate(state.revisions, 1)
        ]

    async def held_rulings(self, state: Tournament, names: dict[int, str]) -> list[schemas.HeldRuling]:
        held = []
        for id in state.held_rulings:
            wanted, game = state.games[id], await self._games.if_sound(id)
            if game is None:
                continue
            result, seats = decided_result(game.state), [names[each] for each in wanted.players]
            assert result, "a ruling is held only for a game that is over"
            text = {language: ResultText(seats, language).whole(result) for language in LANGUAGES}
            reason = await rulings_reason(self._store, game)
            held.append(schemas.HeldRuling(id, wanted.round, wanted.table, text, reason))
        return held
