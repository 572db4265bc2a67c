"""Puts flags, rulings, audits and the cardboard tools into an app."""

from aiohttp import web

from domain.limits import AUDITS_PER_ADDRESS
from server.disputes import api, arbiters, audit, cardboard, pages, timeline
from server.disputes.page_basics import AUDIT_RATE
from server.runtime.context import RUNTIME


def install(app: web.Application) -> None:
    app[AUDIT_RATE] = app[RUNTIME].throttle(AUDITS_PER_ADDRESS, "audits from this address")
    api.routes.install(app)
    arbiters.routes.install(app)
    timeline.install(app)
    audit.pages.install(app)
    pages.pages.install(app)
    cardboard.install(app)
