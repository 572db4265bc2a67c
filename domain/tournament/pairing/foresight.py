"""In a small field, a clean round can leave no clean one after it: six players may split into two trios."""

from collections.abc import Callable, Iterator, Sequence

LARGEST_FIELD = 16
SEARCH_STEPS = 200_000

Pair = tuple[int, int]
Matching = tuple[Pair, ...]


class Foresight:
    """Players are numbered from 0 here, and a pair names the lower number first."""

    def __init__(self, players: int, fresh: frozenset[Pair], later_rounds: int) -> None:
        self._players = range(players)
        self._fresh = fresh
        fewest_strangers = min(sum(player in pair for pair in fresh) for player in self._players)
        self._later_rounds = min(later_rounds, fewest_strangers - 1)
        self._steps_left = SEARCH_STEPS

    def best(self, cheapest: Matching, cost: Callable[[Pair], int]) -> Matching:
        """The cheapest clean round that leaves the later ones clean, if the search finds one."""
        if self._leaves_room(cheapest):
            return cheapest
        costs = {pair: cost(pair) for pair in self._fresh}
        choices = self._matchings(self._players, self._fresh)
        by_cost = sorted(choices, key=lambda matching: sum(costs[pair] for pair in matching))
        return next(filter(self._leaves_room, by_cost), cheapest)

    def _leaves_room(self, matching: Matching) -> bool:
        return self._can_play(self._fresh.difference(matching), self._later_rounds)

    def _can_play(self, fresh: frozenset[Pair], rounds: int) -> bool:
        matchings = self._matchings(self._players, fresh)
        return rounds <= 0 or any(self._can_play(fresh.difference(each), rounds - 1) for each in matchings)

    def _matchings(self, players: Sequence[int], fresh: frozenset[Pair]) -> Iterator[Matching]:
        if not players:
            yield ()
            return
        self._steps_left -= 1
        first, *others = players
        for other in others:
            if self._steps_left > 0 and (first, other) in fresh:
                for rest in self._matchings([each for each in others if each != other], fresh):
                    yield ((first, other), *rest)
