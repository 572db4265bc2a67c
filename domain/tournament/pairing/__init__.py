"""Who sits with whom in the next round. The same state always gives the same tables."""

from domain.tournament.events import Flaw
from domain.tournament.pairing import by_hand, knockout, round_robin, swiss, tables
from domain.tournament.pairing.history import History
from domain.tournament.state import Pairing, Tournament
from domain.value import Value


class Proposal(Value, frozen=True):
    round: int
    tables: Pairing
    by_hand: bool
    flaws: tuple[Flaw, ...]

    @property
    def repeats(self) -> list[Flaw]:
        return [flaw for flaw in self.flaws if flaw.kind != "clubmates"]


def propose(state: Tournament) -> Proposal:
    number = len(state.rounds) + 1
    if state.settings.format == "swiss":
        return _propose_swiss(state, number)
    if state.draft and by_hand.fits(state, state.draft):
        return Proposal(number, state.draft, by_hand=True, flaws=())
    pair = round_robin.pair if state.settings.format == "round_robin" else knockout.pair
    return Proposal(number, pair(state), by_hand=False, flaws=())


def _propose_swiss(state: Tournament, number: int) -> Proposal:
    history = History(state)
    kept = by_hand.still_possible(state, history)
    seated = {player for table in kept for player in table}
    rest = [player for player in history.ranking if player not in seated]
    if state.settings.table_size == 2:
        pairing = kept + swiss.pair(history, rest)
    else:
        pairing = kept + tables.seat(history, rest, state.settings.table_size)
    return Proposal(number, pairing, bool(kept), tuple(history.flaws(pairing)))
