"""The replay viewer: for running games, ended games and files, served or as one page."""

import asyncio

from aiohttp import web

from server.services import SERVICES
from server.viewer.routes import (
    EXPORT_QUEUE,
    EXPORT_RATE,
    EXPORTS_PER_ADDRESS,
    MAX_EXPORTS_WAITING,
    add_routes,
)
from server.viewer.shelf import SHELF, Shelf
from server.viewer.studio import STUDIO, Studio
from server.viewer.upload import (
    MAX_UPLOADS_WAITING,
    UPLOAD_QUEUE,
    UPLOAD_RATE,
    UPLOAD_TURN,
    UPLOADS_PER_ADDRESS,
)


def install(app: web.Application) -> None:
    app[SHELF] = Shelf()
    app[STUDIO] = Studio()
    app[UPLOAD_QUEUE] = asyncio.Semaphore(MAX_UPLOADS_WAITING)
    app[UPLOAD_TURN] = asyncio.Lock()
    app[EXPORT_QUEUE] = asyncio.Semaphore(MAX_EXPORTS_WAITING)
    app[UPLOAD_RATE] = app[SERVICES].throttle(UPLOADS_PER_ADDRESS, "files from this address")
    app[EXPORT_RATE] = app[SERVICES].throttle(EXPORTS_PER_ADDRESS, "downloads to this address")
    app.on_cleanup.append(_close_studio)
    add_routes(app)


async def _close_studio(app: web.Application) -> None:
    app[STUDIO].close()
