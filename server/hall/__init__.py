"""The pages of a tournament: for its organiser, its players, the projector and the printer."""

from aiohttp import web

from server.hall import files_api, pages, sheets


def install(app: web.Application) -> None:
    app.add_routes(pages.routes)
    app.add_routes(sheets.routes)
    files_api.routes.install(app)
