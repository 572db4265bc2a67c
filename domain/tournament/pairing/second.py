"""What version 2 of the regulations changes in a pairing: who rests, and who sits where."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

from domain.tournament.pairing.history import History
from domain.tournament.pairing.swiss import REPEAT, SEAT_CLASH, THIRD_SEAT, Costs
from domain.tournament.state import Table, Tournament

# Both lie between the costs of clubmates and of a repeat.
BYE_RANK = 1 << 90
SECOND_FREE_WIN = 1 << 99


class SecondHistory(History):
    def __init__(self, state: Tournament) -> None:
        # Each player's seats, from 0, in the games that took place.
        self.seats: defaultdict[int, list[int]] = defaultdict(list)
        self.forfeit_wins: Counter[int] = Counter()
        super().__init__(state)

    def _remember(self, table: Table) -> None:
        super()._remember(table)
        present = [player for player in table.players if not table.was_absent(player)]
        if len(present) > 1:
            for player in present:
                self.seats[player].append(table.players.index(player))
        elif len(table.players) > 1:
            self.forfeit_wins.update(present)

    def seat_twice_running(self, player: int) -> int | None:
        seats = self.seats[player]
        return seats[-1] if len(seats) > 1 and seats[-1] == seats[-2] else None

    def in_seat_order(self, players: Sequence[int], table: int) -> tuple[int, ...]:
        return self.without_third_seat(super().in_seat_order(players, table))

    def without_third_seat(self, players: Sequence[int]) -> tuple[int, ...]:
        """The order nearest to this one in which the fewest have one seat three times running."""

        def third_seats(order: Sequence[int]) -> int:
            return sum(self.seat_twice_running(player) == seat for seat, player in enumerate(order))

        return min(permutations(players), key=third_seats)


class SecondCosts(Costs):
    history: SecondHistory

    def __init__(self, history: SecondHistory) -> None:
        super().__init__(history)
        self.claims = {player: self._claim(player) for player in history.ranking}

    def _claim(self, player: int) -> tuple[int | None, bool]:
        """The seat that the player is due, and whether they must have it."""
        if (twice := self.history.seat_twice_running(player)) is not None:
            return 1 - twice, True
        if balance := self.history.balance[player]:
            return int(balance > 0), abs(balance) > 1
        seats = self.history.seats[player]
        return (1 - seats[-1] if seats else None), False

    def seats(self, one: int, other: int) -> int:
        (seat, must), (other_seat, other_must) = self.claims[one], self.claims[other]
        if seat is None or seat != other_seat:
            return 0
        return THIRD_SEAT if must and other_must else SEAT_CLASH

    def bye(self, player: int) -> int:
        """The lowest score rests, but not after a win by forfeit. Among equals, one who was never away."""
        history = self.history
        was_away = history.attended[player] < history.round - 1
        return (
            REPEAT * history.byes[player]
            + SECOND_FREE_WIN * bool(history.forfeit_wins[player])
            + BYE_RANK * (2 * history.quarter_points[player] + was_away)
        )
