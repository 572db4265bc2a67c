"""Swiss pairs, as the matching of least cost.

Matching takes cubic time, so a large field is cut into blocks by rank, and the blocks grow only while
the result has flaws.
"""

from hashlib import sha256
from itertools import combinations, groupby, zip_longest

import rustworkx

from domain.tournament.pairing.foresight import LARGEST_FIELD, Foresight, Pair
from domain.tournament.pairing.history import History
from domain.tournament.state import Pairing

FIRST_BLOCK = 64
LARGEST_BLOCK_FOR_CLUBS = 128
BYE = 0

# Each cost outweighs any realistic sum of those below it. The lot makes the best matching unique,
# so that the pairs do not depend on how the library searches.
LOT = 1 << 24
DISTANCE = 1 << 30
SEAT_CLASH = 1 << 46
SCORE_GAP = 1 << 56
THIRD_SEAT = 1 << 76
CLUBMATES = 1 << 84
UNEARNED_BYE = 1 << 92
REPEAT = 1 << 100
CEILING = 1 << 110


class Costs:
    """The costs that a version of the regulations can change."""

    def __init__(self, history: History) -> None:
        self.history = history

    def seats(self, one: int, other: int) -> int:
        lean, other_lean = self.history.balance[one], self.history.balance[other]
        if lean * other_lean <= 0:
            return 0
        return THIRD_SEAT if min(abs(lean), abs(other_lean)) > 1 else SEAT_CLASH

    def bye(self, player: int) -> int:
        """The lowest score rests, but a latecomer's low score does not earn a free point."""
        score = self.history.quarter_points[player]
        unearned = self.history.objections_to_bye(player)
        return REPEAT * self.history.byes[player] + UNEARNED_BYE * unearned + SCORE_GAP * score * score * 4


def pair(history: History, ranking: list[int], costs_of: type[Costs] = Costs) -> Pairing:
    costs = costs_of(history)
    order = _folded(history, ranking) + [BYE] * (len(ranking) % 2)
    size = FIRST_BLOCK
    while True:
        blocks = _blocks(order, size)
        tables = [table for block in blocks for table in _match(costs, block)]
        flaws = {flaw.kind for flaw in history.flaws(tables)}
        if size >= LARGEST_BLOCK_FOR_CLUBS:
            flaws.discard("clubmates")
        if not flaws or len(blocks) == 1:
            return _arranged(history, ranking, tables)
        size *= 2


def _folded(history: History, ranking: list[int]) -> list[int]:
    """Within a score, the top half meets the bottom half: put those who should meet side by side."""
    order: list[int] = []
    for _, level in groupby(ranking, key=history.quarter_points.__getitem__):
        group = list(level)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        order += [each for both in zip_longest(group[:half], group[half:]) for each in both if each]
    return order


def _blocks(order: list[int], size: int) -> list[list[int]]:
    """The last block takes the remainder, so that none is too small to choose in."""
    starts = [block * size for block in range(max(1, len(order) // size))]
    return [order[start:end] for start, end in zip(starts, [*starts[1:], len(order)], strict=True)]


def _match(costs: Costs, block: list[int]) -> list[tuple[int, ...]]:
    history = costs.history

    def cost(pair: Pair) -> int:
        high, low = pair
        return _cost(costs, block[high], block[low], low - high)

    pairs = list(combinations(range(len(block)), 2))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(block)
    graph.add_edges_from([(*pair, CEILING - cost(pair)) for pair in pairs])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    matching = tuple((min(pair), max(pair)) for pair in found)
    if len(block) <= LARGEST_FIELD and set(block).issuperset(history.ranking):
        fresh = frozenset(pair for pair in pairs if cost(pair) < REPEAT)
        matching = Foresight(len(block), fresh, history.later_rounds).best(matching, cost)
    return [tuple(block[index] for index in pair if block[index] != BYE) for pair in matching]


def _cost(costs: Costs, high: int, low: int, distance: int) -> int:
    history = costs.history
    digest = sha256(f"{history.seed}/pair/{history.round}/{high}/{low}".encode()).digest()
    cost = int.from_bytes(digest[:4]) % LOT + DISTANCE * distance
    if low == BYE:
        return cost + costs.bye(high)
    gap = history.quarter_points[high] - history.quarter_points[low]
    cost += SCORE_GAP * gap * gap + REPEAT * history.meetings(high, low)
    if history.clubmates(high, low):
        cost += CLUBMATES
    return cost + costs.seats(high, low)


def _arranged(history: History, ranking: list[int], tables: list[tuple[int, ...]]) -> Pairing:
    rank = {player: index for index, player in enumerate(ranking)}
    ranked = [sorted(table, key=rank.__getitem__) for table in tables]
    ranked.sort(key=lambda table: (len(table) == 1, rank[table[0]]))
    return tuple(history.in_seat_order(table, number) for number, table in enumerate(ranked, 1))
