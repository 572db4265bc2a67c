"""Who goes on to a play-off, and the one ranking of the play-off and the rounds before it."""

from msgspec.structs import replace

from domain.tournament.formats.play_off import play_off_of
from domain.tournament.lots import by_seeding
from domain.tournament.ranking.order import Levels, Remark, split
from domain.tournament.ranking.second import SecondRanking
from domain.tournament.ranking.tiebreaks import TieBreaks
from domain.tournament.settings import TieBreak
from domain.tournament.state import Tournament
from domain.value import Value


class Qualifiers(Value, frozen=True):
    # The top seed first. There are fewer than were asked for if fewer are still in the event.
    seeds: tuple[int, ...]
    # Those who stand high enough, but have left.
    passed_over: tuple[int, ...]
    # All who share the place at the cut, if only some of them can go on.
    tied: tuple[int, ...]


def qualifiers(state: Tournament, top: int) -> Qualifiers:
    """By the standings as they are. Equals above the cut are seeded as they were for round 1."""
    state = replace(state.before_play_off, finish_after=len(state.before_play_off.rounds))
    seeds: list[int] = []
    passed_over: list[int] = []
    for level in state.regulations.ranking(state).final_levels:
        if len(seeds) == top:
            break
        staying = [each for each in by_seeding(state, level) if state.player(each).status == "active"]
        if len(seeds) + len(staying) > top:
            return Qualifiers(tuple(seeds), tuple(passed_over), tuple(level))
        seeds += staying
        passed_over += [each for each in level if each not in staying]
    return Qualifiers(tuple(seeds), tuple(passed_over), ())


class PlayOffRanking(SecondRanking):
    """The points and the tie-breaks are those of the rounds before the play-off."""

    def __init__(self, state: Tournament) -> None:
        self.play_off = play_off_of(state)
        self.before = state.regulations.ranking(state.before_play_off)
        self.earlier_places = self.before.places()
        super().__init__(state)
        self.figures = self.before.figures
        self.cut = self._first_place_left_out()

    def _first_place_left_out(self) -> int:
        """By the earlier standings as they are now. A seed who drops far makes room for only one."""
        places, seeds = self.earlier_places, self.play_off.seeds
        field = sorted(place for player, place in places.items() if player not in self.play_off.passed_over)
        lowest_seed = max(places.get(each, 0) for each in seeds)
        return min(lowest_seed, max(field[: len(seeds)], default=0) + 1)

    def tie_breaks(self) -> TieBreaks:
        return self.before.sums

    def by_tie_break(self, levels: Levels, name: TieBreak) -> Levels:
        return levels

    def by_merit(self, levels: Levels) -> Levels:
        state, seeds = self.state, self.play_off.seeds
        placed = sorted(
            (each for each in seeds if each in self.earlier_places), key=self.earlier_places.__getitem__
        )
        merits = {player: state.format.merit(state, player, 0) for player in placed}
        finer: Levels = []
        for level in split([placed], merits.__getitem__):
            finer += [level] if self._is_shared(merits[level[0]]) else [[player] for player in level]
        rest = ([player for player in level if player not in seeds] for level in self.before.levels)
        return finer + [level for level in rest if level]

    def _is_shared(self, merit: float) -> bool:
        """The earlier standings decide no prize: not between absent finalists, nor between semi-finalists."""
        final = self.state.format.planned_rounds(self.state)
        return merit == final - 0.25 or (merit == final - 1 and not self.play_off.third_place)

    def remark(self, player: int) -> Remark | None:
        """A result that changes after the seeding can lift someone above a player who went on."""
        had_the_chance = player in self.play_off.seeds or player in self.play_off.passed_over
        if not had_the_chance and self.earlier_places.get(player, self.cut) < self.cut:
            return "missed_play_off"
        return super().remark(player)
