"""The hunter's look-ahead: draft programs against rivals who stand still, then try them on rivals who move.

Work is counted in lines run for one Golem, never in time, so a slow machine gets the same answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from domain.cards import ACTION_CARD_COUNT, ACTION_CARDS, Action, Bonus, Line, Program
from domain.rules.programs import hand
from domain.state import State
from projections.view import View
from server.bots.imagination import after_line, possible_worlds, still_world, with_program
from server.bots.judgement import worth
from server.bots.routes import Routes

DRAFTING_WORK = 700
TRIAL_WORK = 450
CARDS_TRIED_FOR_A_DRAFT = 16
MOST_WORLDS = 12
CHANGES_TRIED = 7

_STEPS: tuple[Action, ...] = ("forward", "back", "left", "right")
_LOOPED: list[tuple[Action, ...]] = [("attack",), ("forward",), ("back",), ("left",)]
# The cards worth putting after each Bonus.
AFTER_BONUS: dict[Bonus, list[tuple[Action, ...]]] = {
    "loop2": _LOOPED,
    "loop3": _LOOPED,
    "condition": [("attack", "forward"), ("attack", "defend"), ("left", "forward"), ("right", "forward")],
    "subroutine": [
        ("attack", "attack"),
        ("attack", "defend"),
        *[(step, "attack") for step in _STEPS],
        *[("forward", step) for step in ("forward", "left", "right")],
        *[(turn, "forward") for turn in ("left", "right")],
    ],
}


class Draft(NamedTuple):
    """`score` sums the worth after each line, so that sooner is better."""

    score: int
    program: Program
    world: State


class Planner:
    def __init__(self, view: View, seat: int, random: Random) -> None:
        self._view, self._seat, self._random = view, seat, random
        self._routes = Routes(view)
        self._golems = sum(not player.out for player in view.players)

    def write_program(self) -> Program:
        best = self.best_of(self._drafts())
        changed = list(self._with_one_card_changed(best))
        self._random.shuffle(changed)
        return self.best_of([best, *changed[:CHANGES_TRIED]])

    def best_of(self, programs: Sequence[Program]) -> Program:
        """The one that does best over the same guesses at the secrets. Of equals, the first."""
        lines_left = len(programs[0]) - self._view.line
        count = TRIAL_WORK // (len(programs) * lines_left * self._golems)
        worlds = possible_worlds(
            self._view, self._seat, self._routes, min(max(count, 2), MOST_WORLDS), self._random
        )
        return max(programs, key=lambda program: sum(self._outcome(world, program) for world in worlds))

    def _outcome(self, world: State, program: Program) -> int:
        world = with_program(world, self._seat, program)
        for _ in program[world.line :]:
            world = after_line(world)
        return worth(world, self._seat, self._routes)

    def _drafts(self) -> list[Program]:
        """A beam search, a line at a time."""
        length = self._view.players[self._seat - 1].lines[-1]
        width = max(2, DRAFTING_WORK // (length * CARDS_TRIED_FOR_A_DRAFT * 2))
        drafts = [Draft(0, (), still_world(self._view, self._seat))]
        for _ in range(length):
            longer = [
                self._extended(draft, line)
                for draft in drafts
                for line in next_lines(draft.program, length, self._view.bonus, AFTER_BONUS)
            ]
            self._random.shuffle(longer)
            drafts = self._most_promising(longer)[:width]
        return [draft.program for draft in drafts]

    def _extended(self, draft: Draft, line: Line) -> Draft:
        program = (*draft.program, line)
        world = after_line(with_program(draft.world, self._seat, program))
        return Draft(draft.score + worth(world, self._seat, self._routes), program, world)

    def _most_promising(self, drafts: list[Draft]) -> list[Draft]:
        """From the best down, but first one draft for each outcome, so that the beam stays varied."""
        seen = set()
        fresh: list[Draft] = []
        repeats: list[Draft] = []
        for draft in sorted(drafts, key=lambda draft: -draft.score):
            me = draft.world.player(self._seat)
            outcome = (me.at, me.facing, draft.score, _uses_bonus(draft.program))
            (repeats if outcome in seen else fresh).append(draft)
            seen.add(outcome)
        return fresh + repeats

    def _with_one_card_changed(self, program: Program) -> Iterator[Program]:
        """Against rivals who stand still, a strike at an empty tile and a defence look useless."""
        for card in hand(program):
            for index, line in enumerate(program):
                if card in ("attack", "defend") and line[-1] != card:
                    yield (*program[:index], (*line[:-1], card), *program[index + 1 :])


def next_lines(
    program: Program, length: int, bonus: Bonus | None, after_bonus: Mapping[Bonus, list[tuple[Action, ...]]]
) -> Iterator[Line]:
    """The lines that may come next in a program that will have `length` of them."""
    for card in hand(program):
        yield (card,)
    if bonus is None or _uses_bonus(program):
        return
    lying = [card for line in program for card in line]
    for cards in after_bonus[bonus]:
        in_hand = all(lying.count(card) + cards.count(card) <= ACTION_CARDS[card] for card in cards)
        if in_hand and length + len(cards) - 1 <= ACTION_CARD_COUNT:
            yield (bonus, *cards)


def _uses_bonus(program: Program) -> bool:
    return any(len(line) > 1 for line in program)
