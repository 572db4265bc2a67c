"""A game's review, as data. It holds no words, so one review serves every language."""

from typing import Literal

from domain.cards import Program
from domain.events import EndReason
from domain.value import Value

MomentKind = Literal["mistake", "lucky", "idle"]
Reason = Literal["hits", "ambush", "timing", "harder", "safer", "knights", "position"]
SlipKind = Literal["wall", "empty_strike", "unused_bonus", "idle"]

CLEAR_LEAD = 0.1


class Point(Value, frozen=True):
    """Each seat's expected score after record `seq`. Those who share first place share the point."""

    seq: int
    chances: tuple[float, ...]


class Gain(Value, frozen=True):
    """What the better program would surely have changed in the real round. The figures are lives."""

    wins: bool = False
    dealt: int = 0
    spared: int = 0


class KeyMoment(Value, frozen=True):
    """`seq` is the seat's command, and `start` its round's first record.

    `chance` is the seat's after the `played` program, against what the rivals might have written, and `best`
    after the `better` one, which is better for that `reason`. `loss` is the difference. `outcome` and
    `better_outcome` are the same two against what the rivals really wrote.
    """

    seq: int
    round: int
    seat: int
    loss: float
    better: Program | None
    played: Program
    start: int
    kind: MomentKind
    reason: Reason | None
    chance: float
    best: float
    outcome: float
    better_outcome: float
    gain: Gain


class Slip(Value, frozen=True):
    """`line` is 0 for an idle program. For an unused Bonus, `better` is the program that would have won."""

    seq: int
    round: int
    line: int
    seat: int
    kind: SlipKind
    better: Program | None = None


class Resignation(Value, frozen=True):
    """`chance` is the one that the seat gave up, with its command at `seq`."""

    seq: int
    round: int
    seat: int
    chance: float


class Swing(Value, frozen=True):
    """The round that did most for the seat that came out ahead, from its first record at `seq`."""

    seq: int
    round: int
    seat: int
    before: float
    after: float


class Review(Value, frozen=True):
    """A seat's chance at the `start`, its `luck` with the cards and its `choices` sum to its last point.

    `ending` is null for a game that was not played to an end.
    """

    chances: list[Point]
    moments: list[KeyMoment]
    luck: tuple[float, ...]
    choices: tuple[float, ...]
    start: tuple[float, ...]
    slips: list[Slip]
    resignations: list[Resignation]
    ending: EndReason | None
    swing: Swing | None


def leader_of(chances: tuple[float, ...]) -> int | None:
    """The seat that is clearly ahead of every other."""
    second, first = sorted(chances)[-2:]
    return chances.index(first) + 1 if first - second >= CLEAR_LEAD else None


def rounded(chance: float) -> float:
    """Adding zero turns -0.0 into 0.0."""
    return round(chance, 4) + 0.0


def all_rounded(chances: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(map(rounded, chances))
