"""A game's events, round by round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain import events as e
from domain.cards import Program
from domain.evolve import Event, evolve, fold
from domain.state import State


class Step(NamedTuple):
    before: State
    event: Event
    after: State


class Round(NamedTuple):
    """`steps` run from its `round_started` to the next one, or to the end of play."""

    steps: list[Step]

    @property
    def start(self) -> State:
        return self.steps[0].after

    def handed_in(self) -> dict[int, tuple[int, Program]]:
        """By seat, the `seq` of its command and its program."""
        return {
            event.seat: (before.seq, event.lines)
            for before, event, _ in self.steps
            if isinstance(event, e.ProgramHandedIn)
        }

    def played_out(self) -> State | None:
        """The table with the programs as they ran. None for a round that somebody left or stopped."""
        for before, event, _ in self.steps:
            if isinstance(event, e.PlayerResigned):
                break
            if isinstance(event, e.RoundEnded) or (isinstance(event, e.GameEnded) and event.rule == "G1"):
                return before
        return None

    def won_by(self, seat: int) -> bool:
        """Whether the game ended here, with the seat alone in first place."""
        places = self.steps[-1].after.places
        return places is not None and places[seat - 1] == 1 and places.count(1) == 1


def steps_of(events: Sequence[Event]) -> Iterator[Step]:
    """As far as the end of play: what officials note afterwards changes nothing on the board."""
    state = fold(events[:1])
    for event in events[1:]:
        before, state = state, evolve(state, event)
        yield Step(before, event, state)
        if isinstance(event, e.GameEnded):
            return


def rounds_of(events: Sequence[Event]) -> list[Round]:
    rounds: list[Round] = []
    for step in steps_of(events):
        if isinstance(step.event, e.RoundStarted):
            rounds.append(Round([]))
        if rounds:
            rounds[-1].steps.append(step)
    return rounds
