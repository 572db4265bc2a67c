"""The loser is out, and the winner goes on."""

from collections.abc import Iterator

from domain.messages import N_
from domain.tournament.formats.base import FixedFormat
from domain.tournament.pairing import knockout
from domain.tournament.settings import MOST_REPLAYS
from domain.tournament.state import Outcome, Pairing, Table, Tournament


class Knockout(FixedFormat):
    name = "knockout"
    title = N_("Knockout")
    summary = N_("The loser is out, and the winner goes on.")
    ranking_note = N_("Places go by the round reached.")
    settings = ("drawn_game",)
    has_bracket = True

    def round_count(self, players: int) -> int:
        return knockout.round_count(players)

    def pair(self, state: Tournament) -> Pairing:
        return knockout.pair(state)

    def merit(self, state: Tournament, player: int, points: float) -> float:
        """The last round reached; half a round more for one who has not lost it and may still go on."""
        reached = max(round.number for round, _ in state.tables_of(player))
        return reached + (0 if self.is_eliminated(state, player) else 0.5)

    def plays_again(self, state: Tournament, table: Table, outcome: Outcome) -> bool:
        wanted = state.settings.drawn_game == "replay" and knockout.is_drawn(outcome)
        uncounted = len(table.cut_short) if state.regulations.keeps_one_result else 0
        return wanted and len(table.games) - uncounted <= MOST_REPLAYS

    def advances(self, state: Tournament, round: int, table: Table) -> int | None:
        return knockout.winner(state, round, table)

    def is_eliminated(self, state: Tournament, player: int) -> bool:
        if not state.rounds or any(table.result is None for _, table in state.tables_of(player)):
            return False
        last = state.rounds[-1]
        table = last.table_of(player)
        return table is None or self.advances(state, last.number, table) != player

    def questions(self, state: Tournament) -> Iterator[knockout.BracketQuestion]:
        for round in state.rounds[state.bracket_start : -1]:
            for table in filter(lambda table: table.result, round.tables):
                won = self.advances(state, round.number, table)
                advanced = knockout.seated_for(state, round.number, table)
                if won != advanced and (won or 0) != table.passed_over:
                    yield knockout.BracketQuestion(round.number, table.number, won, advanced)
