"""/library and /statistics. Their scripts ask the API, with the organiser's token if the device has it."""

from typing import Any, get_args

from aiohttp import web

from domain.cards import KNOWN_EVENT_CARDS, GolemKind
from domain.limits import MAX_SEARCH_LENGTH
from projections.language import Language, translator
from projections.rulebook import rules
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render_once
from server.viewer.library.wording import ENDINGS, RECORD_KINDS

pages = Routes()


@pages("GET", "/library", PUBLIC)
@pages("GET", "/statistics", PUBLIC)
async def _get_page(request: web.Request) -> web.Response:
    return await render_once(request, f"library{request.path}.html", lambda: _choices(language_of(request)))


def _choices(language: Language) -> dict[str, Any]:
    _ = translator(language, __name__)
    return {
        "longest_search": MAX_SEARCH_LENGTH,
        "cards": KNOWN_EVENT_CARDS,
        "golems": get_args(GolemKind),
        "rules": rules(language).values(),
        "endings": {name: _(text) for name, text in ENDINGS.items()},
        "record_kinds": {name: _(text) for name, text in RECORD_KINDS.items()},
    }
