"""The way in: the home page, a new table, this device's games, and the organiser's page."""

from aiohttp import web

from server.games.api.creating import get_settings
from server.games.pages.home import phone_check, room
from server.games.rule_sets import known_set, offer
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.store.keys import STORE

PAGES = {"/games": "my-games", "/organiser": "organiser"}

pages = Routes()


def install(app: web.Application) -> None:
    pages.install(app)
    room.install(app)
    phone_check.install(app)


@pages("GET", "/", PUBLIC)
async def _get_home(request: web.Request) -> web.Response:
    default = await known_set(request.app[STORE], None, language_of(request))
    settings = await get_settings(request)
    return render(
        request, "home/home.html", settings=settings, rules=default.id, differences=default.differences
    )


@pages("GET", "/new", PUBLIC)
async def _get_new_table(request: web.Request) -> web.Response:
    return render(request, "home/new-table.html", offer=await offer(request.app[STORE], language_of(request)))


@pages("GET", "/games", PUBLIC)
@pages("GET", "/organiser", PUBLIC)
async def _get_page(request: web.Request) -> web.Response:
    template = f"home/{PAGES[request.path]}.html"
    return render(request, template, settings=await get_settings(request))
