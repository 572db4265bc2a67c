"""Everyone plays everyone."""

from domain.limits import MOST_IN_ROUND_ROBIN
from domain.messages import N_
from domain.refusal import Refusal
from domain.tournament.formats.base import FixedFormat
from domain.tournament.pairing import round_robin
from domain.tournament.scoring import win_points
from domain.tournament.state import Pairing, Tournament


class RoundRobin(FixedFormat):
    name = "round_robin"
    title = N_("Round robin")
    summary = N_("Everyone plays everyone. For small groups: eight players need seven rounds.")
    tie_breaks = ("direct_encounter", "wins", "sonneborn_berger")
    # Players with the same points have met the same opponents.
    pointless_tie_breaks = ("buchholz_cut1", "buchholz")
    late_entry = True
    forfeits_are_games = True

    def round_count(self, players: int) -> int:
        return round_robin.round_count(players)

    def pair(self, state: Tournament) -> Pairing:
        return round_robin.pair(state)

    def require_field(self, state: Tournament) -> None:
        super().require_field(state)
        if not state.rounds and len(state.active()) > MOST_IN_ROUND_ROBIN:
            raise Refusal("too_many_players", f"A round robin takes at most {MOST_IN_ROUND_ROBIN} players.")

    def has_room(self, state: Tournament, newcomers: set[int]) -> bool:
        """An odd field has one number free."""
        return len(newcomers.union(round_robin.latecomers(state))) <= len(state.rounds[0].seating) % 2

    def bye_points(self, state: Tournament) -> float:
        """Nothing, until a latecomer takes the free number and the others play a game more."""
        filled = state.rounds and len(state.rounds[-1].seating) % 2 == 0
        return win_points(state.settings) if filled else 0.0
