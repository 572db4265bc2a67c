"""Reviews games in a worker process, once for all who ask."""

from aiohttp import web

from domain.limits import WAITING_REVIEWS
from server.http.jobs import shared_ticket_of
from server.http.web.pages import language_of
from server.runtime.context import RUNTIME
from server.runtime.pacing import out_of_line
from server.runtime.shared_jobs import SharedResults
from server.viewer.prepared_replay import ReplayInput
from server.viewer.shown_review import DrawnReview, ShownReview, drawn_review, shown_review
from server.viewer.sources import Source

# By a source's path: play never changes once it has ended, and a ruling does not touch the review.
REVIEWS = web.AppKey("reviews", SharedResults[DrawnReview])


async def review_for(request: web.Request, source: Source, replay: ReplayInput) -> ShownReview:
    """In the reader's language, and with the replay's names. Its records must be sound."""
    workers, ticket = request.app[RUNTIME].workers, await shared_ticket_of(request, WAITING_REVIEWS)
    async with out_of_line():
        drawn = await request.app[REVIEWS].get(
            source.path, lambda: workers.in_slow_process(ticket, drawn_review, replay.records)
        )
    names = [player.name for player in next(replay.history(1)).state.players]
    return shown_review(drawn, names, language_of(request))
