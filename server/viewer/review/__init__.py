"""Why a game was won: chances, key moments, luck and slips. docs/review.md gives the method."""

from collections.abc import Sequence

from domain.events import GameEnded
from domain.evolve import fold
from projections.view import view_of
from replays.game_records import event_of
from replays.record import Record
from server.bots.routes import Routes
from server.viewer.review.graph import before_the_bonus, chances_at, chances_of, greatest_swing, resignations
from server.viewer.review.luck import luck_of
from server.viewer.review.model import Review, all_rounded
from server.viewer.review.moments import key_moments
from server.viewer.review.rounds import rounds_of
from server.viewer.review.slips import slips_in

__all__ = ["Review", "chances_at", "chances_of", "review_of"]


def review_of(records: Sequence[Record]) -> Review:
    """`records` must be sound. An unfinished game is reviewed as far as it goes."""
    events = [event_of(record) for record in records]
    rounds, points = rounds_of(events), chances_of(events)
    if rounds:
        routes = Routes(view_of(rounds[0].start))
        start, luck = before_the_bonus(rounds[0], routes), luck_of(rounds, routes)
        moments, resigned = key_moments(rounds), resignations(rounds, routes)
    else:
        seats = len(fold(events[:1]).players)
        start, luck, moments, resigned = (1 / seats,) * seats, (0.0,) * seats, [], []
    last = points[-1].chances if points else start
    choices = tuple(end - first - cards for end, first, cards in zip(last, start, luck, strict=True))
    return Review(
        chances=points,
        moments=moments,
        luck=all_rounded(luck),
        choices=all_rounded(choices),
        start=all_rounded(start),
        slips=slips_in(rounds),
        resignations=resigned,
        ending=next((event.reason for event in events if isinstance(event, GameEnded)), None),
        swing=greatest_swing(rounds, points),
    )
