"""The pages' shared shell, and the pages for playing: home, the table, the rules, the organiser's."""

from aiohttp import web

from server.web import assets


def install(app: web.Application) -> None:
    assets.install(app)
