"""Tie-breaks, each with the sum behind it. Unplayed rounds follow FIDE's method of March 2026."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.ranking.scores import Crosstable, Kind, Score
from domain.tournament.settings import TieBreak

Basis = Literal["opponent", "adjusted", "own_points", "capped"]
_VOLUNTARY: tuple[Kind, ...] = ("missed", "forfeit_loss")


class Term(Struct, frozen=True):
    """One line of a sum: `value` = `score` × `factor`."""

    round: int
    kind: Kind
    opponents: tuple[int, ...]
    # Whose score it is: the opponent's as it stands, or adjusted for a withdrawal; or, in an unplayed
    # round, the player's own, capped or not. None where no score is involved.
    basis: Basis | None
    score: float
    factor: float
    value: float
    cut: bool = False


class Figure(Struct, frozen=True):
    name: TieBreak
    # None where it does not apply: a direct encounter among players who have not all met.
    value: float | None
    terms: tuple[Term, ...]
    # A direct encounter's values each time that it was applied again, among those whom it left level.
    again: tuple[float, ...] = ()


def _exact(value: float) -> float:
    # A table of four brings thirds, and equal sums must compare equal.
    return round(value, 6)


def _summed(name: TieBreak, terms: list[Term]) -> Figure:
    return Figure(name, _exact(sum(term.value for term in terms if not term.cut)), tuple(terms))


def _term(score: Score, opponents: tuple[int, ...], basis: Basis | None, value: float, factor: float) -> Term:
    return Term(score.round, score.kind, opponents, basis, value, factor, value * factor)


class TieBreaks:
    def __init__(self, table: Crosstable, win: float, round_robin: bool) -> None:
        """`round_robin` asks for FIDE's method for one, in which a forfeit counts as a game."""
        self.win = win
        self.round_robin = round_robin
        self.rounds = max(map(len, table.values()), default=0)
        self.scores = {
            player: [each for each in row if each.kind not in ("pending", "annulled")]
            for player, row in table.items()
        }
        self.points = {player: sum((each.points for each in row), 0.0) for player, row in table.items()}
        self.adjusted = {player: self._adjusted(player, row) for player, row in table.items()}

    def _adjusted(self, player: int, row: list[Score]) -> float:
        """For the opponents' sake, the rounds missed after a player's last appearance count as draws."""
        points = self.points[player]
        for score in reversed(row):
            if self.round_robin or score.kind not in _VOLUNTARY:
                break
            if score.kind == "missed":
                points += self.win / 2 - score.points
        return points

    def figure(self, name: TieBreak, player: int, level: Collection[int]) -> Figure:
        """`level` holds the players whom nothing has separated so far."""
        if name == "direct_encounter":
            return self._direct_encounter(player, level)
        if name == "wins":
            won = [score for score in self.scores[player] if score.points == self.win]
            return _summed(name, [_term(score, _opponents(score), None, 1, 1) for score in won])
        terms = self._opposition(player, weighted=name == "sonneborn_berger")
        return _summed(name, _cut(terms) if name == "buchholz_cut1" else terms)

    def _was_played(self, score: Score) -> bool:
        """In a round robin a forfeit counts as a game."""
        return score.kind == "played" or (self.round_robin and bool(score.meetings))

    def _opposition(self, player: int, weighted: bool) -> list[Term]:
        terms: list[Term] = []
        for score in self.scores[player]:
            if self._was_played(score):
                terms += self._real_opponents(score, weighted)
            elif not self.round_robin:
                terms.append(self._dummy(player, score, score.points if weighted else 1))
        return terms

    def _real_opponents(self, score: Score, weighted: bool) -> list[Term]:
        """Opponents at one table share their round's weight, so that a larger table earns no more."""
        terms = []
        for meeting in score.meetings:
            theirs = self.adjusted[meeting.opponent]
            basis: Basis = "opponent" if theirs == self.points[meeting.opponent] else "adjusted"
            factor = (meeting.points if weighted else 1) / len(score.meetings)
            terms.append(_term(score, (meeting.opponent,), basis, theirs, factor))
        return terms

    def _dummy(self, player: int, score: Score, factor: float) -> Term:
        opponents = _opponents(score)
        if opponents:
            cap = sum(self.adjusted[opponent] for opponent in opponents) / len(opponents)
        else:
            cap = self.rounds * self.win / 2
        own = self.points[player]
        return _term(score, opponents, "capped" if cap < own else "own_points", min(own, cap), factor)

    def _direct_encounter(self, player: int, level: Collection[int]) -> Figure:
        """Applies only when all the level players have met. Two who met twice get the mean."""
        if len(level) < 2 or not all(self._has_met_all(each, level) for each in level):
            return Figure("direct_encounter", None, ())
        games = [
            (score, each)
            for score in self._games(player)
            for each in score.meetings
            if each.opponent in level
        ]
        opponents = [each.opponent for _, each in games]
        terms = [
            _term(score, (each.opponent,), None, each.points, 1 / opponents.count(each.opponent))
            for score, each in games
        ]
        return _summed("direct_encounter", terms)

    def _games(self, player: int) -> list[Score]:
        return [score for score in self.scores[player] if self._was_played(score)]

    def _has_met_all(self, player: int, level: Collection[int]) -> bool:
        met = {each.opponent for score in self._games(player) for each in score.meetings}
        return all(other in met or other == player for other in level)


def _opponents(score: Score) -> tuple[int, ...]:
    return tuple(meeting.opponent for meeting in score.meetings)


def _cut(terms: list[Term]) -> list[Term]:
    """Drops the lowest round among those that the player chose not to play, or else the lowest of all."""
    rounds: dict[int, float] = {}
    for term in [term for term in terms if term.kind in _VOLUNTARY] or terms:
        rounds[term.round] = rounds.get(term.round, 0) + term.value
    lowest = min(rounds, key=rounds.__getitem__, default=None)
    return [replace(term, cut=True) if term.round == lowest else term for term in terms]
