"""Puts the sets of rules, their form and the impact page into an app."""

from aiohttp import web

from server.our_rules import api, form, impact


def install(app: web.Application) -> None:
    api.routes.install(app)
    form.pages.install(app)
    impact.pages.install(app)
