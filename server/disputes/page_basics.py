"""What the pages here share. Each loads as public; its script asks again with the reader's token."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from aiohttp import web

from domain.limits import WAITING_AUDITS
from domain.refusal import Refusal
from projections.explain.annotations import COMPLAINTS, VERDICTS
from projections.language import Language, translator
from projections.vocabulary import Words
from replays.errors import CheckFailed, Unreadable
from server.games.live_game import LiveGame
from server.games.real_names import names_for_staff
from server.games.results import result_of
from server.http.callers import address_of, caller
from server.http.jobs import require_room
from server.http.web.pages import render
from server.identity.people import Person, is_official, is_trusted
from server.runtime.limits import Throttle
from server.store.keys import STORE

Page = Callable[..., Awaitable[web.Response]]

AUDIT_RATE = web.AppKey("audit_rate", Throttle)


async def admit(request: web.Request) -> None:
    """Comes before a game's log is read."""
    if not is_trusted(await caller(request)):
        request.app[AUDIT_RATE].spend(address_of(request))
        await require_room(request, WAITING_AUDITS)


def page(handler: Page) -> Page:
    """Admits the reader, answers a wrong address with a page, and keeps the answer out of every cache."""

    @wraps(handler)
    async def handle(request: web.Request, **arguments: Any) -> web.Response:
        await admit(request)
        try:
            response = await handler(request, **arguments)
        except (Unreadable, CheckFailed):
            response = render(request, "disputes/missing.html", status=400)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            response = render(request, "disputes/missing.html", status=404)
        response.headers["Cache-Control"] = "no-store"
        return response

    return handle


def wording(language: Language) -> dict[str, Any]:
    _ = translator(language, "projections.explain")
    return {
        "complaints": {kind: _(text) for kind, text in COMPLAINTS.items()},
        "verdicts": {kind: _(text) for kind, text in VERDICTS.items()},
    }


async def game_context(
    app: web.Application, game: LiveGame, reader: Person | None, language: Language
) -> dict[str, Any]:
    """What anyone may know of the game, the reason for its result, and the names that this reader gets."""
    now = await result_of(app, game, reader)
    names, table = game.shown_names(), game.created.tournament or None
    return {
        "game": {
            "id": game.id,
            "view": game.view("spectator"),
            "result": now.result,
            "said": now.words.get(language),
            "reason": now.reason,
            "table": table,
            "sealed": bool(table and table.sealed),
        },
        "names": names,
        "names_for_staff": await names_for_staff(app[STORE], game, reader),
        "words": Words(names, language),
        "official": is_official(reader, game.event),
        "organiser": reader is not None and reader.role == "organiser",
        **wording(language),
    }
