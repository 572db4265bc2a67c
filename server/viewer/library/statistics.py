"""The statistics of an event, a season or the whole server: as sums, and as a file."""

from aiohttp import web

from domain.limits import WAITING_EXPORTS
from domain.refusal import Refusal
from projections.read_models.library import MODEL
from projections.statistics import Statistics, Tally
from server.http.downloads import attachment
from server.http.jobs import in_process
from server.http.roles import BY_FIELD, ORGANISER
from server.http.routing import Routes
from server.store.keys import STORE
from server.viewer.library.catching_up import index_is_whole
from server.viewer.library.index import finished_games
from server.viewer.library.keys import SUMS
from server.viewer.library.scope import Events, Scope, events_in
from server.viewer.library.statistics_file import statistics_file

SQLITE = "application/vnd.sqlite3"

routes = Routes("Library")


class StatisticsQuery(Scope):
    private: bool = False


@routes("GET", "/api/statistics", BY_FIELD)
async def get_statistics(request: web.Request, query: StatisticsQuery) -> Statistics:
    """Sums of the finished games: of a tournament, of a season, or of all.

    With `private`, which only the organiser may ask for, private games count too.
    """
    if query.private:
        await ORGANISER.admit(request)
    store, kept, events = request.app[STORE], request.app[SUMS], await _events_in(request, query)
    key = events, query.private, (await store.progress())[MODEL.name].step
    # No shared job, whose time on the loop would be charged to no address.
    if (sums := kept.get(key)) is None:
        tally = Tally()
        async for games in finished_games(store, events):
            tally.add(game for game in games if query.private or not game.private)
        sums = kept[key] = tally.statistics()
    return sums


@routes("GET", "/api/statistics/file", ORGANISER, media_type=SQLITE)
async def get_statistics_file(request: web.Request, query: Scope) -> web.Response:
    """The finished games as a SQLite file, with no name, token or key in it."""
    batches = finished_games(request.app[STORE], await _events_in(request, query))
    games = [game async for batch in batches for game in batch]
    content = await in_process(request, WAITING_EXPORTS, statistics_file, games)
    return attachment(content, SQLITE, "parobots-statistics.db")


async def _events_in(request: web.Request, scope: Scope) -> Events:
    """Sums of a part of the index would mislead, so it must be whole."""
    if not await index_is_whole(request):
        raise Refusal("indexing", "the games are still being indexed; ask again in a moment")
    return await events_in(request.app[STORE], scope)
