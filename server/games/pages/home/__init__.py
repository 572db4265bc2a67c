"""The way in: the home page, a new table, this device's games, and the organiser's page."""

from aiohttp import web

from server.games.api.creating import get_settings
from server.games.pages.home import phone_check, room
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import render

PAGES = {"/": "home", "/new": "new-table", "/games": "my-games", "/organiser": "organiser"}

pages = Routes()


def install(app: web.Application) -> None:
    pages.install(app)
    room.install(app)
    phone_check.install(app)


@pages("GET", "/", PUBLIC)
@pages("GET", "/new", PUBLIC)
@pages("GET", "/games", PUBLIC)
@pages("GET", "/organiser", PUBLIC)
async def _get_page(request: web.Request) -> web.Response:
    template = f"home/{PAGES[request.path]}.html"
    return render(request, template, settings=await get_settings(request))
