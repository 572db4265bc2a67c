"""A short cut for the search: which Golems run their line apart from everything else, and where they end.

Such a Golem is simply moved, and the rules run the line for the others. It holds for knights-1 alone.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from domain.cards import Action, Line
from domain.dungeon import through_passage, walk
from domain.geometry import Place
from domain.rules.line import actions_of
from domain.state import State
from server.bots.routes import Routes, Stance


class _Course(NamedTuple):
    """`end` is the Golem's if it meets nothing. The tiles allow for whatever it may meet."""

    end: Stance
    # The tiles that it may enter, strike or look at.
    touched: frozenset[Place]
    # Those, and the one that it starts from.
    held: frozenset[Place]
    # It only turns or stands, so nothing that the others do changes that.
    passive: bool


class Courses:
    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._known: dict[object, _Course] = {}

    def apart(self, state: State, lines: Sequence[Line | None]) -> list[tuple[int, Stance]]:
        """Of the Golems that have a line, each one's index and its stance afterwards."""
        courses = []
        for index, player in enumerate(state.players):
            if player.at:
                key = index, player.at, player.facing, lines[index]
                course = self._known.get(key)
                if course is None:
                    reach = state.golem_type(player).reach
                    course = self._known[key] = self._course(state, player.stance, reach, lines[index])
                # A Barrel may roll or blow up beyond the tiles that are touched.
                courses.append((index, course, not course.touched.isdisjoint(state.tokens)))
        found = []
        for index, course, at_a_token in courses:
            if not lines[index]:
                continue
            if not course.passive:
                if at_a_token or not course.touched.isdisjoint(state.knights):
                    continue
                if any(i != index and (t or not c.held.isdisjoint(course.held)) for i, c, t in courses):
                    continue
            found.append((index, course.end))
        return found

    def _course(self, state: State, start: Stance, reach: int, line: Line | None) -> _Course:
        ahead = through_passage(state.tiles, *start)
        cards = actions_of(line, obstacle=ahead is None) if line else []
        end, touched = self._run(state, start, reach, cards)
        if line and len(line) > 2:
            # A Condition may go the other way, and a Subroutine's first step may be blocked.
            for card in line[1:]:
                touched += self._run(state, start, reach, actions_of((card,), obstacle=False))[1]
            touched += [ahead] if ahead and line[0] == "condition" else []
        passive = not touched and "defend" not in cards
        return _Course(end, frozenset(touched), frozenset([start[0], *touched]), passive)

    def _run(
        self, state: State, stance: Stance, reach: int, cards: list[Action]
    ) -> tuple[Stance, list[Place]]:
        touched = []
        for card in cards:
            before, stance = stance, self._routes.steps[stance].get(card, stance)
            if stance[0] != before[0]:
                touched.append(stance[0])
        if "attack" in cards:
            touched += islice(walk(state.tiles, *stance), reach)
        return stance, touched
