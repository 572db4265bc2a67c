"""Brings the index up to the log before it is read."""

import asyncio

from aiohttp import web

from domain.limits import MAX_SECONDS_FOR_THE_INDEX
from projections.read_models.library import MODEL
from server.http.callers import address_of
from server.runtime.pacing import out_of_line
from server.store.base import Unavailable
from server.store.keys import FOLLOWERS
from server.viewer.library.keys import SEARCH_RATE


async def index_is_whole(request: web.Request) -> bool:
    """Whether it has every command that was acknowledged before.

    It may not have: after an upgrade, beside a large round, or while the disk is full.
    """
    request.app[SEARCH_RATE].spend(address_of(request))
    async with out_of_line():
        try:
            async with asyncio.timeout(MAX_SECONDS_FOR_THE_INDEX):
                await request.app[FOLLOWERS].catch_up(MODEL)
        except (TimeoutError, Unavailable):
            return False
    return True
