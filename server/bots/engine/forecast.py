"""What each seat might write this round, by how far ahead it thinks, and the best answers to that.

- Level 0 does not look ahead: it charges, or plays anything.
- Level 1 plans against rivals who stand still, and keeps the plans that best survive level 0.
- Level 2 answers level 1.

Work is bounded by counts of programs, never by time, so a slow machine gets the same answer.
"""

from collections.abc import Sequence
from copy import copy
from math import fsum
from random import Random
from typing import NamedTuple

from domain.cards import Program
from projections.view import View
from server.bots.engine.chances import softmax
from server.bots.engine.positions import Positions
from server.bots.engine.search import Guess, Search, Task
from server.bots.imagination import seen_world
from server.bots.instinct import charge, shuffled_hand
from server.bots.routes import Routes

# How likely a rival is to think at each level.
LEVELS = (0.15, 0.6, 0.25)
# A program that is worth this much less than another is written 2.7 times less often.
RIVALS_SLACK = 0.08
# Two Golems with four lines each.
USUAL_SIZE = 2 * 2 * 4 * 4


class Effort(NamedTuple):
    """For a game of the usual size. A larger one gets less of each."""

    simple_programs: int
    plans: int
    width: int
    guesses_in_a_draft: int
    guesses: int


# Programs with their probabilities.
Mix = list[tuple[Program, float]]


class Forecast:
    def __init__(self, positions: Positions, tasks: dict[int, Task], effort: Effort, random: Random) -> None:
        """`tasks` are those of the seats that are standing."""
        self._positions, self._tasks, self._random = positions, tasks, random
        longest = max(task.length for task in tasks.values())
        size = len(tasks) * len(tasks) * longest * longest
        # Work grows as a product of two counts, so each is cut by less than the whole.
        self._effort = Effort(*[max(2, min(n, 2 * n * USUAL_SIZE // (USUAL_SIZE + size))) for n in effort])
        self.searches = {seat: Search(positions, seat, task, random) for seat, task in tasks.items()}
        self._mixes: dict[tuple[int, int], Mix] = {}

    def afresh(self) -> "Forecast":
        """The same question with other lots, to try programs on rivals that they were not chosen for."""
        other = copy(self)
        other._mixes = {}
        return other

    def guesses(self, seat: int, levels: Sequence[float] = LEVELS, count: int | None = None) -> list[Guess]:
        """What the seat's rivals might write, with each level as likely as `levels` says."""
        count = count or self._effort.guesses
        columns: list[Sequence[Program]] = []
        for player in self._positions.start.state.players:
            if player.seat == seat or player.seat not in self._tasks:
                columns.append([()] * count)
                continue
            mix = [
                (program, share * odds)
                for level, share in enumerate(levels)
                if share
                for program, odds in self._mix(player.seat, level)
            ]
            columns.append(self._sample(mix, count))
        drawn = list(zip(*columns, strict=True))
        return [Guess(programs, drawn.count(programs) / count) for programs in dict.fromkeys(drawn)]

    def answers(self, seat: int, guesses: Sequence[Guess]) -> list[tuple[Program, float]]:
        """The seat's good programs with their worths against the guesses, the best first."""
        search, effort = self.searches[seat], self._effort
        drafts = search.drafts(self.guesses(seat, count=effort.guesses_in_a_draft), effort.width)
        plans = [program for level in (1, 2) for program, _ in self._mixes.get((seat, level), ())]
        return search.ranked([*drafts, *plans], guesses)

    def _mix(self, seat: int, level: int) -> Mix:
        if (seat, level) not in self._mixes:
            self._mixes[seat, level] = self._thought_out(seat, level) if level else self._simple(seat)
        return self._mixes[seat, level]

    def _simple(self, seat: int) -> Mix:
        state, length = self._positions.start.state, self._tasks[seat].length
        me, count = state.player(seat), self._effort.simple_programs
        targets = [rival.stance[0] for rival in state.standing() if rival is not me]
        mix: Mix = []
        for number in range(count):
            cards = shuffled_hand(self._random)
            if number % 2:
                target = self._random.choice(targets)
                cards = charge(self._positions.routes, me.stance, [target], state.golem_type(me).reach, cards)
            mix.append((tuple((card,) for card in cards[:length]), 1 / count))
        return mix

    def _thought_out(self, seat: int, level: int) -> Mix:
        search, effort = self.searches[seat], self._effort
        if level == 1:
            guesses = self.guesses(seat, (1,), effort.simple_programs)
            still = Guess(((),) * len(guesses[0].programs), 1.0)
            drafts = search.drafts([still], effort.plans)
        else:
            guesses = self.guesses(seat, (0, 1), max(2, effort.guesses_in_a_draft // 2))
            drafts = search.drafts(guesses, max(2, effort.width - 1))
        return by_worth(search.ranked(drafts, guesses), RIVALS_SLACK)

    def _sample(self, mix: Mix, count: int) -> list[Program]:
        """At even steps through the odds, which strays less from them than separate draws would."""
        step = fsum(odds for _, odds in mix) / count
        offset, reached = self._random.random(), 0.0
        drawn: list[Program] = []
        for program, odds in mix:
            reached += odds
            while len(drawn) < count and (len(drawn) + offset) * step < reached:
                drawn.append(program)
        drawn += [mix[-1][0]] * (count - len(drawn))
        self._random.shuffle(drawn)
        return drawn


def forecast_of(view: View, effort: Effort, random: Random) -> Forecast:
    """For the lines that are still to run. The shape of a laid program shows whether a Bonus is to come."""
    tasks = {}
    for player in view.players:
        if player.out:
            continue
        if view.waiting and view.waiting[0].ask == "program":
            tasks[player.seat] = Task(player.lines[-1], view.bonus)
        elif to_run := (player.program or ())[view.line :]:
            tasks[player.seat] = Task(len(to_run), view.bonus if max(map(len, to_run)) > 1 else None)
    return Forecast(Positions(seen_world(view), Routes(view)), tasks, effort, random)


def by_worth(ranked: Sequence[tuple[Program, float]], slack: float) -> Mix:
    """The better a program, the likelier."""
    shares = softmax({index: worth / slack for index, (_, worth) in enumerate(ranked)})
    return [(program, shares[index]) for index, (program, _) in enumerate(ranked)]
