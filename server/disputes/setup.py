"""Puts flags, rulings, audits and the cardboard tools into an app."""

from aiohttp import web

from server.disputes import api, arbiters, audit, cardboard, pages, timeline
from server.disputes.clerk import CLERK, Clerk


def install(app: web.Application) -> None:
    app[CLERK] = Clerk(app)
    api.routes.install(app)
    arbiters.routes.install(app)
    timeline.install(app)
    audit.pages.install(app)
    pages.pages.install(app)
    cardboard.install(app)
