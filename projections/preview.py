"""Where a draft program would take a Golem if nobody else moved, worked out by the rules themselves."""

from typing import Literal

from msgspec.structs import replace

from domain import events as e
from domain.cards import ACTIONS_AFTER_BONUS, Program
from domain.chance import Written
from domain.evolve import Event
from domain.geometry import Direction, Place
from domain.rules.line import run_line
from domain.state import State, Token
from domain.table import Table
from domain.value import Value

LONGEST_LINE = 1 + max(ACTIONS_AFTER_BONUS.values())


class Mark(Value, frozen=True):
    """Something to draw: a move from `at` to `to`, a bump at `at` toward a side, or a strike on `at`."""

    line: int
    kind: Literal["move", "bump", "strike"]
    at: Place
    to: Place | None = None
    toward: Direction | None = None


class Preview(Value, frozen=True):
    marks: list[Mark]
    at: Place
    facing: Direction


def preview(state: State, seat: int, draft: Program) -> Preview:
    """`draft` may have gaps, which do nothing."""
    padded = tuple((*line, None, None)[:LONGEST_LINE] for line in draft)
    table = Table(_rehearsal(state, seat, padded), Written())
    marks = []
    for line in range(1, len(draft) + 1):
        table.events.clear()
        run_line(table)
        marks += [mark for event in table.events for mark in _marks(line, event)]
    return Preview(marks, *table.state.player(seat).stance)


def _rehearsal(state: State, seat: int, draft: Program) -> State:
    """The game without its secrets (H1): no other program, no event cards, and nothing in the Barrels."""
    return replace(
        state,
        line=0,
        players=tuple(replace(p, program=draft if p.seat == seat else None) for p in state.players),
        decks={"event": ()},
        discards=(),
        tokens={at: Token(token.kind, "splinters") for at, token in state.tokens.items()},
    )


def _marks(line: int, event: Event) -> list[Mark]:
    match event:
        case e.GolemMoved():
            return [Mark(line, "move", event.origin, to=event.to)]
        case e.GolemBlocked():
            return [Mark(line, "bump", event.at, toward=event.toward)]
        case e.GolemStruck(path=()):
            return [Mark(line, "bump", event.at, toward=event.facing)]
        case e.GolemStruck():
            return [Mark(line, "strike", place) for place in event.path]
    return []
