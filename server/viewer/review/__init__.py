"""Why a game was won: chances, key moments, luck and slips. docs/review.md gives the method."""

from collections.abc import Iterator, Sequence

from domain import events as e
from domain.evolve import fold
from projections.view import view_of
from replays.game_records import event_of
from replays.record import Record
from server.bots.engine.chances import Chances, final_scores, odds_of
from server.bots.routes import Routes
from server.viewer.review.luck import before_the_bonus, luck_of, with_the_bonus
from server.viewer.review.model import Point, Review, rounded
from server.viewer.review.moments import key_moments
from server.viewer.review.rounds import Round, rounds_of, steps_of
from server.viewer.review.slips import slips_in

__all__ = ["VERSION", "Review", "review_of"]

# Raised whenever the same game would get another review.
VERSION = 1


def review_of(records: Sequence[Record]) -> Review:
    """`records` must be sound. An unfinished game is reviewed as far as it goes."""
    events = [event_of(record) for record in records]
    rounds = rounds_of(events)
    if not rounds:
        seats = len(fold(events[:1]).players)
        start, luck = (1 / seats,) * seats, (0.0,) * seats
        points = [
            _ending(step.event, step.after.seq)
            for step in steps_of(events)
            if isinstance(step.event, e.GameEnded)
        ]
    else:
        routes = Routes(view_of(rounds[0].start))
        start, luck = before_the_bonus(rounds[0], routes), luck_of(rounds, routes)
        points = [point for round_ in rounds for point in _points(round_, routes)]
    last = points[-1].chances if points else start
    choices = tuple(end - first - cards for end, first, cards in zip(last, start, luck, strict=True))
    moments = key_moments(rounds) if rounds else []
    return Review(points, moments, _rounded(luck), _rounded(choices), _rounded(start), slips_in(rounds))


def _points(round_: Round, routes: Routes) -> Iterator[Point]:
    """A round's last line is followed at once by the next round's point, or by the end."""
    for before, event, after in round_.steps:
        if isinstance(event, e.RoundStarted):
            yield Point(after.seq, _rounded(with_the_bonus(after, routes)))
        elif isinstance(event, e.LineStarted) and event.line > 1:
            # Only the programs, which are still hidden, say whether a Bonus is to come.
            any_bonus = odds_of(before.box.cards("luck"))
            yield Point(before.seq, _rounded(with_the_bonus(before, routes, any_bonus)))
        elif isinstance(event, e.GameEnded):
            yield _ending(event, after.seq)


def _ending(event: e.GameEnded, seq: int) -> Point:
    return Point(seq, _rounded(final_scores(event.places)))


def _rounded(chances: Chances) -> Chances:
    return tuple(map(rounded, chances))
