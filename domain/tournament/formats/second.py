"""The formats as version 2 of the regulations has them."""

from collections import Counter

from domain.messages import N_
from domain.tournament.formats.base import TournamentFormat
from domain.tournament.formats.knockout import Knockout
from domain.tournament.formats.round_robin import RoundRobin
from domain.tournament.formats.swiss import Swiss
from domain.tournament.pairing.second import SecondCosts, SecondHistory
from domain.tournament.ranking.scores import has_a_game, scores_of
from domain.tournament.schedule import last_round
from domain.tournament.state import Pairing, Tournament

_NO_GAME = N_(
    "Whoever has played no game takes no prize, and ranks below those with the same points who have."
)


class SecondSwiss(Swiss):
    absence_notes = (
        _NO_GAME,
        N_("The bye goes to the lowest score among those who have had no bye and no win by forfeit."),
        N_("The organiser may give a latecomer the points of a draw for a missed round."),
    )
    costs = SecondCosts

    def history(self, state: Tournament) -> SecondHistory:
        return SecondHistory(state)


class SecondRoundRobin(RoundRobin):
    absence_notes = (
        _NO_GAME,
        N_("Whoever misses more than half of their games has no place, and their games count for nobody."),
    )

    def left_out(self, state: Tournament) -> set[int]:
        """Whoever is still in the event is measured against the rounds to come as well."""
        missed: Counter[int] = Counter()
        rests: Counter[int] = Counter()
        for round in state.rounds:
            for table in round.tables:
                if len(table.players) == 1:
                    rests.update(table.players)
                elif table.result and table.result.outcome.absent:
                    missed.update(filter(table.was_absent, table.players))
        for player in _seated_latecomers(state):
            missed[player] += sum(player not in round.seating for round in state.rounds)
        planned = last_round(state) if state.phase == "playing" else len(state.rounds)

        def games(player: int) -> int:
            return (planned if state.player(player).status == "active" else len(state.rounds)) - rests[player]

        return {player for player, count in missed.items() if 2 * count > games(player)}

    def bye_points(self, state: Tournament) -> float:
        """A rest stands for a game against the latecomer, so it is left out with them."""
        late = _seated_latecomers(state)
        return 0.0 if late and late <= self.left_out(state) else super().bye_points(state)


def _seated_latecomers(state: Tournament) -> set[int]:
    return state.rounds[-1].seating.keys() - state.rounds[0].seating.keys() if state.rounds else set()


class SecondKnockout(Knockout):
    absence_notes: tuple[str, ...] = (
        N_("Whoever has played no game takes no prize, and ranks below all who have."),
        N_("Not coming to a game ranks below losing it."),
        N_("If neither finalist comes, there is no champion until the organiser decides."),
    )

    def pair(self, state: Tournament) -> Pairing:
        return tuple(map(SecondHistory(state).without_third_seat, super().pair(state)))

    def merit(self, state: Tournament, player: int, points: float) -> float:
        merit = super().merit(state, player, points) - 0.25 * self.went_out_absent(state, player)
        return merit if has_a_game(scores_of(state, player)) else merit - len(state.rounds)

    def went_out_absent(self, state: Tournament, player: int) -> bool:
        *_, (_, last) = state.tables_of(player)
        return last.was_absent(player)

    def absent_finalists(self, state: Tournament) -> set[int]:
        if not state.rounds or len(state.rounds[-1].tables) > 1:
            return set()
        (final,) = state.rounds[-1].tables
        absent = set(filter(final.was_absent, final.players))
        return absent if len(absent) == 2 else set()


SECOND_FORMATS: dict[str, TournamentFormat] = {
    each.name: each for each in (SecondSwiss(), SecondRoundRobin(), SecondKnockout())
}
