"""Who is ahead of whom: by the format's measure, then the tie-breaks, then a tie-break game or a lot."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from domain.tournament.ranking.scores import crosstable, has_come
from domain.tournament.ranking.tiebreaks import Figure, TieBreaks
from domain.tournament.scoring import win_points
from domain.tournament.settings import TieBreak
from domain.tournament.state import Decider, Tournament

# Sets of players who are level, the best first.
Levels = list[list[int]]
# Why a player stands lower than their games or points would suggest.
Remark = Literal["no_game", "left_out", "missed_play_off"]


class Ranking:
    """Each step is a method, so that a version of the regulations can change one."""

    def __init__(self, state: Tournament) -> None:
        self.state = state
        self.table = crosstable(state)
        self.sums = self.tie_breaks()
        self.figures: defaultdict[int, list[Figure]] = defaultdict(list)
        self.deciders: dict[int, Decider] = {}
        # As they stand before any tie-break game or lot.
        self.levels = self.by_merit([self.field()])
        for name in state.settings.tie_breaks:
            self.levels = self.by_tie_break(self.levels, name)
        self.final_levels = self.by_deciders(self.levels)

    def tie_breaks(self) -> TieBreaks:
        return TieBreaks(self.table, win_points(self.state.settings), self.state.format.forfeits_are_games)

    def field(self) -> list[int]:
        """Those who get a place."""
        return [
            each.number
            for each in self.state.players
            if each.status != "disqualified" and any(self.state.tables_of(each.number))
        ]

    def by_merit(self, levels: Levels) -> Levels:
        merit = self.state.format.merit
        return split(levels, lambda player: merit(self.state, player, self.sums.points[player]))

    def by_tie_break(self, levels: Levels, name: TieBreak) -> Levels:
        for level in map(frozenset, levels):
            for player in level:
                self.figures[player].append(self.sums.figure(name, player, level))
        return split(levels, lambda player: self.figures[player][-1].value or 0)

    def by_deciders(self, levels: Levels) -> Levels:
        """The latest tie-break game or lot among exactly the players who share a place splits it."""
        finer: Levels = []
        for level in levels:
            covering = [each for each in self.state.deciders if set(each.order) == set(level)]
            if covering:
                finer += [[player] for player in covering[-1].order]
                self.deciders |= dict.fromkeys(level, covering[-1])
            else:
                finer.append(level)
        return finer

    def places(self) -> dict[int, int]:
        numbers = place_numbers(map(len, self.final_levels), self.lacks_champion())
        return {
            player: place for level, place in zip(self.final_levels, numbers, strict=True) for player in level
        }

    def may_settle(self, players: set[int], method: str) -> bool:
        """A lot parts only those who are level, since it must not lift a finalist who has played no game."""
        if len(players) < 2:
            return False
        return players in map(set, self.levels) or (method == "play_off" and players == self.finalists())

    def finalists(self) -> set[int]:
        """Those who may play off for the first place, level or not."""
        return set()

    def lacks_champion(self) -> bool:
        """Whether the first place stays empty."""
        return False

    def may_win(self, player: int) -> bool:
        """Whether a place on the podium brings this player its prize."""
        return has_come(self.table[player])

    def remark(self, player: int) -> Remark | None:
        return None


def place_numbers(sizes: Iterable[int], first_is_empty: bool = False) -> Iterator[int]:
    """The places of levels of these sizes: 1, 3, 4 for two players, one and one."""
    ahead, place = 0, int(first_is_empty)
    for size in sizes:
        place = max(ahead, place) + 1
        yield place
        ahead += size


def split(levels: Levels, value: Callable[[int], float]) -> Levels:
    """Divides each level by `value`, the highest first."""
    finer: Levels = []
    for level in levels:
        by_value = defaultdict(list)
        for player in level:
            by_value[value(player)].append(player)
        finer += [by_value[each] for each in sorted(by_value, reverse=True)]
    return finer
