"""Swiss at tables of three or four.

No quick exact method exists for this. Players are seated by rank, and swap while that helps. If old
opponents still meet, a search of bounded length looks for a seating where none do.
"""

from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise, product

from domain.tournament.pairing.history import History
from domain.tournament.state import Pairing

NEARBY_TABLES = 16
SEARCH_STEPS = 200_000
LARGEST_SEARCH = 128
CLUBMATES = 1 << 30
REPEAT = 1 << 40

Seating = list[list[int]]


def seat(history: History, ranking: list[int], size: int) -> Pairing:
    sizes = table_sizes(len(ranking), size)
    tables = [ranking[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
    _improve(history, tables)
    repeats = any(flaw.kind == "repeat" for flaw in history.flaws(tables))
    if repeats and len(ranking) <= LARGEST_SEARCH and (clean := _Search(history).seat(ranking, sizes)):
        tables = clean
        _improve(history, tables)
    rank = {player: index for index, player in enumerate(ranking)}
    ranked = [sorted(table, key=rank.__getitem__) for table in tables]
    ranked.sort(key=lambda table: rank[table[0]])
    return tuple(history.in_seat_order(table, number) for number, table in enumerate(ranked, 1))


def table_sizes(players: int, size: int) -> list[int]:
    """As many tables of the wanted size as can be, and the rest of the other, so that nobody sits out."""
    if players < 6:
        return {0: [], 5: [3, 2]}.get(players, [players])
    count = players // 3 if size == 3 else -(-players // 4)
    smallest, larger = divmod(players, count)
    return [smallest + 1] * larger + [smallest] * (count - larger)


def _cost(history: History, player: int, others: list[int]) -> int:
    cost = 0
    for other in others:
        gap = history.quarter_points[player] - history.quarter_points[other]
        cost += (
            gap * gap
            + CLUBMATES * history.clubmates(player, other)
            + REPEAT * history.meetings(player, other)
        )
    return cost


def _improve(history: History, tables: Seating) -> None:
    """Each swap lowers the cost, so this ends. Only a table with a flaw looks for one."""
    mended = {"repeat", "clubmates"}
    improved = True
    while improved:
        improved = False
        for index, table in enumerate(tables):
            if any(flaw.kind in mended for flaw in history.flaws([table])):
                nearby = tables[max(0, index - NEARBY_TABLES) : index + NEARBY_TABLES + 1]
                improved |= _make_best_swap(history, table, [each for each in nearby if each is not table])
        if len(history.ranking) > LARGEST_SEARCH:
            # Where one club fills the hall, looking again for each of its tables would take seconds.
            mended = {"repeat"}


def _leavers(history: History, table: list[int]) -> list[tuple[int, list[int], int]]:
    """For each seat: its number from 0, the others at the table, and what sitting with them costs."""
    others = [table[:seat] + table[seat + 1 :] for seat in range(len(table))]
    return [(seat, rest, _cost(history, table[seat], rest)) for seat, rest in enumerate(others)]


def _make_best_swap(history: History, table: list[int], nearby: Seating) -> bool:
    best_gain, best = 0, None
    ours = _leavers(history, table)
    for other in nearby:
        for (here, staying, cost), (there, hosting, their_cost) in product(ours, _leavers(history, other)):
            after = _cost(history, table[here], hosting) + _cost(history, other[there], staying)
            if cost + their_cost - after > best_gain:
                best_gain, best = cost + their_cost - after, (other, here, there)
    if best:
        other, here, there = best
        table[here], other[there] = other[there], table[here]
    return best is not None


class _Search:
    """Backtracking: the best player left takes the nearest players who are all new to each other."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.steps_left = SEARCH_STEPS

    def seat(self, players: list[int], sizes: list[int]) -> Seating | None:
        if not players:
            return []
        for size in dict.fromkeys(sizes):
            other_sizes = list(sizes)
            other_sizes.remove(size)
            for table in self._tables_for(players[0], players[1:], size):
                rest = self.seat([each for each in players if each not in table], other_sizes)
                if rest is not None:
                    return [table, *rest]
        return None

    def _tables_for(self, host: int, others: list[int], size: int) -> Iterator[list[int]]:
        strangers = [each for each in others if not self.history.meetings(host, each)]
        for guests in combinations(strangers, size - 1):
            self.steps_left -= 1
            if self.steps_left < 0:
                return
            if not any(self.history.meetings(*pair) for pair in combinations(guests, 2)):
                yield [host, *guests]
