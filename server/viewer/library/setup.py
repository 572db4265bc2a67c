"""Puts the library into an app."""

from aiohttp import web
from cachetools import LRUCache

from domain.limits import MOST_STATISTICS_KEPT, SEARCHES_PER_ADDRESS
from server.runtime.context import RUNTIME
from server.viewer.library import listing, marks, pages, statistics
from server.viewer.library.keys import SEARCH_RATE, SUMS


def install(app: web.Application) -> None:
    app[SEARCH_RATE] = app[RUNTIME].throttle(SEARCHES_PER_ADDRESS, "searches from this address")
    app[SUMS] = LRUCache(MOST_STATISTICS_KEPT)
    for module in (listing, marks, statistics):
        module.routes.install(app)
    pages.pages.install(app)
