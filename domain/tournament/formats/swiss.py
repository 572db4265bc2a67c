"""Everyone plays every round, against others with the same points."""

from domain.messages import N_
from domain.tournament.formats.base import TournamentFormat
from domain.tournament.pairing import Proposal, by_hand, swiss, tables
from domain.tournament.pairing.history import History
from domain.tournament.settings import USUAL_TIE_BREAKS
from domain.tournament.state import Pairing, Tournament


class Swiss(TournamentFormat):
    name = "swiss"
    title = N_("Swiss")
    summary = N_(
        "Everyone plays every round, against others with the same points. The best choice for a class."
    )
    tie_breaks = USUAL_TIE_BREAKS
    settings = ("rounds", "table_size", "clubs_apart", "bye_counts_as")
    slow_to_pair = True
    costs: type[swiss.Costs] = swiss.Costs

    def planned_rounds(self, state: Tournament) -> int:
        return state.settings.rounds

    def history(self, state: Tournament) -> History:
        return History(state)

    def propose(self, state: Tournament) -> Proposal:
        history = self.history(state)
        kept = by_hand.still_possible(state, history)
        seated = {player for table in kept for player in table}
        rest = [player for player in history.ranking if player not in seated]
        if state.settings.table_size == 2:
            pairing = kept + swiss.pair(history, rest, self.costs)
        else:
            pairing = kept + tables.seat(history, rest, state.settings.table_size)
        return Proposal(history.round, pairing, bool(kept), tuple(history.flaws(pairing)))

    def check_by_hand(self, state: Tournament, tables: Pairing) -> None:
        by_hand.check_free_tables(state, tables)
