"""A review as the viewer draws it: with its words, and with the path of each program."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from domain.cards import Program
from domain.state import State
from projections.language import Language
from projections.preview import Preview, preview
from replays.history import state_after
from replays.record import Record
from server.viewer.review import Review, review_of
from server.viewer.review.model import KeyMoment, MomentKind
from server.viewer.review.words import causes_of, short_of_sure, told


class Plan(Struct):
    lines: Program
    path: Preview
    chance: float


class DrawnReview(NamedTuple):
    """It holds no words or names, so one serves every reader. `plans` has each moment's played and better."""

    review: Review
    plans: list[tuple[Plan, Plan | None]]


class ShownMoment(Struct):
    start: int
    round: int
    seat: int
    kind: MomentKind
    title: str
    text: str
    played: Plan
    better: Plan | None


class Remark(Struct):
    """A sentence about a seat, which leads to a moment."""

    seq: int
    seat: int
    text: str


class Causes(Struct):
    """What moved a seat's chance from the start to the end, in points out of a hundred."""

    seat: int
    cards: int
    choices: int


class ShownReview(Struct):
    """`figures` has a sentence for each seat. `causes` are those of whoever came out ahead."""

    verdict: str
    figures: list[str]
    causes: Causes | None
    swing: Remark | None
    moments: list[ShownMoment]
    slips: list[Remark]


def drawn_review(records: Sequence[Record]) -> DrawnReview:
    """The long work. `records` must be sound."""
    review = review_of(records)
    return DrawnReview(review, [_plans(each, state_after(records[: each.start])) for each in review.moments])


def shown_review(drawn: DrawnReview, names: Sequence[str], language: Language) -> ShownReview:
    review, text = drawn.review, told(drawn.review, names, language)
    moments = [
        ShownMoment(moment.start, moment.round, moment.seat, moment.kind, said.title, said.text, *plans)
        for moment, said, plans in zip(review.moments, text.moments, drawn.plans, strict=True)
    ]
    slips = [Remark(slip.seq, slip.seat, said) for slip, said in zip(review.slips, text.slips, strict=True)]
    causes = _causes(review) if text.figures else None
    swing = Remark(review.swing.seq, review.swing.seat, text.swing) if review.swing and text.swing else None
    return ShownReview(" ".join(text.verdict), text.figures, causes, swing, moments, slips)


def _plans(moment: KeyMoment, start: State) -> tuple[Plan, Plan | None]:
    def plan(lines: Program, chance: float) -> Plan:
        return Plan(lines, preview(start, moment.seat, lines), short_of_sure(chance))

    return plan(moment.played, moment.chance), plan(moment.better, moment.best) if moment.better else None


def _causes(review: Review) -> Causes:
    last = review.chances[-1].chances
    seat = last.index(max(last)) + 1
    return Causes(seat, *causes_of(review, seat)[1:])
