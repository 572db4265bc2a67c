"""Games played on cardboard: the scoresheet page, and the page that settles one disputed line."""

from aiohttp import web

from domain.limits import SHEET_CHECKS_PER_ADDRESS
from server.disputes.cardboard import line, sheets
from server.runtime.context import RUNTIME


def install(app: web.Application) -> None:
    app[sheets.READING_RATE] = app[RUNTIME].throttle(SHEET_CHECKS_PER_ADDRESS, "scoresheets")
    sheets.routes.install(app)
    sheets.pages.install(app)
    line.pages.install(app)
