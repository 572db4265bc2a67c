from aiohttp import web

from server.runtime.limits import Throttle

SEARCH_RATE = web.AppKey("search_rate", Throttle)
