"""Puts the viewer into an app."""

import asyncio

from aiohttp import web

from server.runtime.context import RUNTIME
from server.viewer.replay_cache import REPLAY_CACHE, ReplayCache
from server.viewer.routes import (
    EXPORT_QUEUE,
    EXPORT_RATE,
    EXPORTS_PER_ADDRESS,
    MAX_EXPORTS_WAITING,
    pages,
)
from server.viewer.upload import (
    MAX_UPLOADS_WAITING,
    UPLOAD_QUEUE,
    UPLOAD_RATE,
    UPLOAD_TURN,
    UPLOADS_PER_ADDRESS,
)
from server.viewer.uploaded_files import UPLOADED_FILES, UploadedFiles


def install(app: web.Application) -> None:
    app[UPLOADED_FILES] = UploadedFiles()
    app[REPLAY_CACHE] = ReplayCache()
    app[UPLOAD_QUEUE] = asyncio.Semaphore(MAX_UPLOADS_WAITING)
    app[UPLOAD_TURN] = asyncio.Lock()
    app[EXPORT_QUEUE] = asyncio.Semaphore(MAX_EXPORTS_WAITING)
    app[UPLOAD_RATE] = app[RUNTIME].throttle(UPLOADS_PER_ADDRESS, "files from this address")
    app[EXPORT_RATE] = app[RUNTIME].throttle(EXPORTS_PER_ADDRESS, "downloads to this address")
    app.on_cleanup.append(_close_cache)
    pages.install(app)


async def _close_cache(app: web.Application) -> None:
    app[REPLAY_CACHE].close()
