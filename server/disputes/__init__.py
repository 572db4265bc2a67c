"""Disputes: flags, the arbiter's queue, timelines, rulings, the audit page and the report."""

from aiohttp import web

from server.disputes import api, arbiters, audit, pages, timeline
from server.disputes.clerk import CLERK, Clerk
from server.services import SERVICES


def install(app: web.Application) -> None:
    app[CLERK] = Clerk(app[SERVICES])
    api.routes.install(app)
    arbiters.routes.install(app)
    timeline.install(app)
    audit.install(app)
    pages.install(app)
