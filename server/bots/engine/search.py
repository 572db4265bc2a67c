"""One seat's best programs against guesses at the others': a beam search, a line at a time."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum
from random import Random
from typing import NamedTuple

from domain.cards import Action, Bonus, Line, Program
from server.bots.engine.positions import Position, Positions, Spread
from server.bots.planning import AFTER_BONUS, next_lines

# In a draft, only the likeliest things that the cards may do are played on.
OUTCOMES_IN_A_DRAFT = 2


class Leaning(NamedTuple):
    """What is added to a chance, to tell apart positions that it rates alike."""

    damage: float
    card_from_a_rival: float
    card_from_a_knight: float
    knight_beaten: float
    token: float
    # For a win, and against a fall: it outweighs the rest, so that a game is never dragged out or thrown.
    finish: float


# A draft must be drawn towards a strike that is still lines away. A whole program only must not dawdle.
IN_A_DRAFT = Leaning(0.04, 0.02, 0.004, 0.02, 0.004, 0.2)
AT_THE_END = Leaning(0.005, 0.003, 0.001, 0.008, 0.003, 0.06)
# Rivals who stand still are no threat, so only the way to them and the hits count.
AGAINST_THE_IDLE = Leaning(0.2, 0.06, 0.0, 0.02, 0.02, 1.0)
UNSPENT_BONUS = 0.03
UNSPENT_ATTACK = 0.01

_AFTER_BONUS: dict[Bonus, list[tuple[Action, ...]]] = {
    **AFTER_BONUS,
    "loop2": [*AFTER_BONUS["loop2"], ("defend",)],
    "loop3": [*AFTER_BONUS["loop3"], ("defend",)],
    "condition": [*AFTER_BONUS["condition"], ("attack", "left"), ("attack", "right")],
}


class Task(NamedTuple):
    """What a seat has to write."""

    length: int
    bonus: Bonus | None


class Guess(NamedTuple):
    """A program for each seat, of which the guesser's own is empty. All guesses' odds sum to 1."""

    programs: tuple[Program, ...]
    odds: float

    def completed(self, seat: int, program: Program) -> tuple[Program, ...]:
        return (*self.programs[: seat - 1], program, *self.programs[seat:])


class _Draft(NamedTuple):
    score: float
    program: Program
    # One for each guess.
    spreads: tuple[Spread, ...]


class Search:
    def __init__(self, positions: Positions, seat: int, task: Task, random: Random) -> None:
        self._positions, self._seat, self._task, self._random = positions, seat, task, random
        self._start: Spread = ((positions.start, 1.0),)

    def drafts(self, guesses: Sequence[Guess], width: int) -> list[Program]:
        """At most `width` programs, the most promising first, of which no two fare the same."""
        beam = [_Draft(0.0, (), (self._start,) * len(guesses))]
        for index in range(self._task.length):
            others = [[p[index] if index < len(p) else None for p in guess.programs] for guess in guesses]
            lines = [(tuple(each[: self._seat - 1]), tuple(each[self._seat :])) for each in others]
            longer = [
                self._extended(draft, line, guesses, lines)
                for draft in beam
                for line in _next_lines(draft.program, self._task)
            ]
            beam = self._most_promising(longer)[:width]
        return [draft.program for draft in beam]

    def worth(self, program: Program, guesses: Sequence[Guess]) -> float:
        return fsum(
            guess.odds * odds * self._worth(position, False)
            for guess in guesses
            for position, odds in self.outcomes(program, guess)
        )

    def headway(self, program: Program) -> float:
        """What the program gains if no rival ever moves, on the scale of a chance."""
        still = Guess(((),) * len(self._positions.start.state.players), 1.0)
        return fsum(
            odds * self._leaning(end, AGAINST_THE_IDLE) for end, odds in self.outcomes(program, still)
        )

    def ranked(self, programs: Iterable[Program], guesses: Sequence[Guess]) -> list[tuple[Program, float]]:
        """With their worths, the best first."""
        worths = [(program, self.worth(program, guesses)) for program in dict.fromkeys(programs)]
        return sorted(worths, key=lambda each: -each[1])

    def outcomes(self, program: Program, guess: Guess) -> Spread:
        return self._positions.play(self._start, guess.completed(self._seat, program))

    def _extended(
        self,
        draft: _Draft,
        line: Line,
        guesses: Sequence[Guess],
        others: Sequence[tuple[tuple[Line | None, ...], tuple[Line | None, ...]]],
    ) -> _Draft:
        program = (*draft.program, line)
        unfinished = len(program) < self._task.length
        score, spreads = _in_reserve(program, self._task) if unfinished else 0.0, []
        for spread, guess, (before, after) in zip(draft.spreads, guesses, others, strict=True):
            spread = self._positions.advance(spread, (*before, line, *after), OUTCOMES_IN_A_DRAFT)
            spreads.append(spread)
            for position, odds in spread:
                score += guess.odds * odds * self._worth(position, unfinished)
        # A little for what came before, so that sooner is better.
        return _Draft(score + draft.score / 32, program, tuple(spreads))

    def _most_promising(self, drafts: list[_Draft]) -> list[_Draft]:
        """One draft for each outcome, so that the beam stays varied. Lots decide between equals."""
        best: dict[object, _Draft] = {}
        for draft in sorted(drafts, key=lambda draft: -draft.score):
            best.setdefault(draft.spreads, draft)
        return sorted(best.values(), key=lambda draft: self._random.random() / 1000 - draft.score)

    def _worth(self, position: Position, unfinished: bool) -> float:
        worth = position.worths.get((self._seat, unfinished))
        if worth is None:
            leaning = self._leaning(position, IN_A_DRAFT if unfinished else AT_THE_END)
            worth = position.chances[self._seat - 1] + leaning
            position.worths[self._seat, unfinished] = worth
        return worth

    def _leaning(self, position: Position, leaning: Leaning) -> float:
        state, routes = position.state, self._positions.routes
        me = state.player(self._seat)
        if me.out or position.over:
            return leaning.finish * (2 * position.chances[self._seat - 1] - 1)
        rivals = [player for player in state.players if player.at and player is not me]
        stance, reach = me.stance, state.golem_type(me).reach
        to_rival = min([routes.distance(stance, rival.stance[0], reach) for rival in rivals])
        to_knight = min([routes.distance(stance, knight, reach) for knight in state.knights], default=0)
        lead = sum([rival.damage for rival in rivals]) / len(rivals) - me.damage
        beaten = me.knights_beaten - self._positions.start.state.player(me.seat).knights_beaten
        return (
            leaning.damage * max(-4, min(lead, 4))
            - leaning.card_from_a_rival * min(to_rival, 12)
            - leaning.card_from_a_knight * min(to_knight, 4)
            + leaning.knight_beaten * beaten
            - leaning.token * len(state.tokens)
        )


@lru_cache(maxsize=2**13)
def _next_lines(program: Program, task: Task) -> list[Line]:
    """Of lines that fare the same the first is kept, so a defence comes before a step into a wall."""
    lines = next_lines(program, task.length, task.bonus, _AFTER_BONUS)
    return sorted(lines, key=lambda line: (line != ("defend",), line != ("wait",)))


@lru_cache(maxsize=2**15)
def _in_reserve(program: Program, task: Task) -> float:
    cards = [card for line in program for card in line]
    return -UNSPENT_BONUS * (task.bonus in cards) - UNSPENT_ATTACK * cards.count("attack")
