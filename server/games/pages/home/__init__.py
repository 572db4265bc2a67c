"""The way in: the home page, a new table, this device's games, and the organiser's page."""

from functools import partial

from aiohttp import web

from server.games.api.creating import get_settings
from server.games.pages.home import room
from server.http.web.pages import render

PAGES = {"/": "home", "/new": "new-table", "/games": "my-games", "/organiser": "organiser"}


def install(app: web.Application) -> None:
    for path, name in PAGES.items():
        app.router.add_get(path, partial(_get_page, f"home/{name}.html"))
    room.install(app)


async def _get_page(template: str, request: web.Request) -> web.Response:
    return render(request, template, settings=await get_settings(request))
