"""The order under version 2 of the regulations, in which nobody gains by not playing."""

from msgspec.structs import replace

from domain.tournament.ranking.order import Levels, Ranking, Remark, split
from domain.tournament.ranking.scores import has_a_game, has_played
from domain.tournament.settings import TieBreak
from domain.tournament.state import Tournament


class SecondRanking(Ranking):
    def __init__(self, state: Tournament) -> None:
        self.left_out = state.format.left_out(state)
        # The finalists in the order of their tie-break game, which stands for the final.
        self.played_off: tuple[int, ...] = ()
        super().__init__(state)

    def field(self) -> list[int]:
        return [player for player in super().field() if player not in self.left_out]

    def by_merit(self, levels: Levels) -> Levels:
        return split(super().by_merit(levels), lambda player: has_a_game(self.table[player]))

    def by_tie_break(self, levels: Levels, name: TieBreak) -> Levels:
        if name != "direct_encounter":
            return super().by_tie_break(levels, name)
        finer: Levels = []
        for level in levels:
            finer += self._by_encounters_again(super().by_tie_break([level], name))
        return finer

    def _by_encounters_again(self, parts: Levels) -> Levels:
        """Those whom a direct encounter parts from the rest, and leaves level, are compared once more."""
        if len(parts) == 1:
            return parts
        finer: Levels = []
        for part in parts:
            finer += self._by_encounters_again(self._by_encounter(part))
        return finer

    def _by_encounter(self, level: list[int]) -> Levels:
        values = {player: self.sums.figure("direct_encounter", player, level).value for player in level}
        for player, value in values.items():
            if value is not None:
                first = self.figures[player][-1]
                self.figures[player][-1] = replace(first, again=(*first.again, value))
        return split([level], lambda player: values[player] or 0)

    def finalists(self) -> set[int]:
        absent = self.state.format.absent_finalists(self.state)
        return absent if absent and absent.issubset(self.field()) else set()

    def by_deciders(self, levels: Levels) -> Levels:
        finalists = self.finalists()
        theirs = [each for each in self.state.deciders if set(each.order) == finalists]
        if not theirs or theirs[-1].method != "play_off":
            return super().by_deciders(levels)
        self.played_off = theirs[-1].order
        self.deciders |= dict.fromkeys(finalists, theirs[-1])
        others = [[player for player in level if player not in finalists] for level in levels]
        return [[player] for player in self.played_off] + super().by_deciders(list(filter(None, others)))

    def lacks_champion(self) -> bool:
        if not self.final_levels:
            return False
        best = self.final_levels[0][0]
        return best not in self.deciders and self.state.format.went_out_absent(self.state, best)

    def may_win(self, player: int) -> bool:
        return has_played(self.table[player]) or player in self.played_off

    def remark(self, player: int) -> Remark | None:
        if player in self.left_out:
            return "left_out"
        if player in self.played_off:
            return None
        seated = any(score.table for score in self.table[player])
        return "no_game" if seated and not has_a_game(self.table[player]) else None
