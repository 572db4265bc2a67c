"""What a Swiss pairing must know of the rounds before."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from domain.tournament.events import Flaw
from domain.tournament.lots import by_seeding
from domain.tournament.scoring import totals
from domain.tournament.state import Table, Tournament


class History:
    def __init__(self, state: Tournament) -> None:
        self.seed = state.seed
        self.round = len(state.rounds) + 1
        self.later_rounds = state.settings.rounds - self.round
        self.quarter_points = defaultdict(
            int, {each: int(4 * points) for each, points in totals(state).items()}
        )
        self.ranking = sorted(by_seeding(state, state.active()), key=lambda each: -self.quarter_points[each])
        self.club = {each.number: each.club.casefold() for each in state.players}
        self.clubs_apart = state.settings.clubs_apart
        self.met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.byes: Counter[int] = Counter()
        self.games: Counter[int] = Counter()
        self.attended: Counter[int] = Counter()
        # +1 for each first seat and -1 for each last one.
        self.balance: Counter[int] = Counter()
        self.sat_first_last_time: dict[int, bool] = {}
        for round in state.rounds:
            for table in round.tables:
                self._remember(table)

    def _remember(self, table: Table) -> None:
        present = [player for player in table.players if not table.was_absent(player)]
        self.attended.update(present)
        if len(table.players) == 1:
            self.byes[table.players[0]] += 1
            return
        for one, other in combinations(table.players, 2):
            self.met[one][other] += 1
            self.met[other][one] += 1
        if len(present) < 2:
            return
        self.balance[present[0]] += 1
        self.balance[present[-1]] -= 1
        for player in present:
            self.games[player] += 1
            self.sat_first_last_time[player] = player == present[0]

    def meetings(self, one: int, other: int) -> int:
        return self.met[one].get(other, 0)

    def clubmates(self, one: int, other: int) -> bool:
        return self.clubs_apart and self.club[one] != "" and self.club[one] == self.club[other]

    def objections_to_bye(self, player: int) -> int:
        """One for having scored without playing, and two for having been away."""
        return (self.games[player] < self.round - 1) + (self.attended[player] < self.round - 1)

    def in_seat_order(self, players: Sequence[int], table: int) -> tuple[int, ...]:
        """Whoever has sat first least sits first. Among equals, the leader does at every other table."""
        ranked = players if (table + self.round) % 2 == 0 else players[::-1]
        return tuple(
            sorted(ranked, key=lambda each: (self.balance[each], self.sat_first_last_time.get(each, 0.5)))
        )

    def flaws(self, tables: Iterable[Sequence[int]]) -> Iterator[Flaw]:
        for table in tables:
            if len(table) == 1 and self.byes[table[0]]:
                yield Flaw("second_bye", tuple(table))
            for pair in combinations(table, 2):
                if self.meetings(*pair):
                    yield Flaw("repeat", pair)
                if self.clubmates(*pair):
                    yield Flaw("clubmates", pair)
