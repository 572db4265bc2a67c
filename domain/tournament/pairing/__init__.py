"""Who sits with whom in the next round. The same state always gives the same tables."""

from domain.tournament.events import Flaw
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
    return state.format.propose(state)
