from aiohttp import web
from cachetools import LRUCache

from projections.statistics import Statistics
from server.runtime.limits import Throttle

SEARCH_RATE = web.AppKey("search_rate", Throttle)
SUMS = web.AppKey("sums", LRUCache[object, Statistics])
