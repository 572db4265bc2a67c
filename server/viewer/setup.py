"""Puts the viewer into an app."""

from aiohttp import web

from domain.limits import EXPORTS_PER_ADDRESS, MOST_REVIEWS_KEPT, UPLOADS_PER_ADDRESS
from server.runtime.context import RUNTIME
from server.runtime.shared_jobs import SharedResults
from server.viewer.library import setup as library
from server.viewer.replay_cache import REPLAY_CACHE, ReplayCache
from server.viewer.review_cache import REVIEWS
from server.viewer.routes import EXPORT_RATE, pages
from server.viewer.trying import routes as trying
from server.viewer.upload import UPLOAD_RATE
from server.viewer.uploaded_files import UPLOADED_FILES, UploadedFiles


def install(app: web.Application) -> None:
    app[UPLOADED_FILES] = UploadedFiles()
    app[REPLAY_CACHE] = ReplayCache(app[RUNTIME].workers)
    app[REVIEWS] = SharedResults(MOST_REVIEWS_KEPT)
    app[UPLOAD_RATE] = app[RUNTIME].throttle(UPLOADS_PER_ADDRESS, "files from this address")
    app[EXPORT_RATE] = app[RUNTIME].throttle(EXPORTS_PER_ADDRESS, "downloads to this address")
    pages.install(app)
    library.install(app)
    trying.install(app)
