"""The rules page: how to play, then every rule with its source and its pictures."""

from aiohttp import web

from domain.box import CURRENT_RULESET, RULESETS
from domain.cards import ACTION_CARDS
from projections.rulebook import chapters
from server.games.pages.rules.examples import examples
from server.http.web.pages import language_of, render


def install(app: web.Application) -> None:
    app.router.add_get("/rules", _get_rules)


async def _get_rules(request: web.Request) -> web.Response:
    return render(
        request,
        "rules/rules.html",
        chapters=chapters(language_of(request)),
        house_only=request.query.get("source") == "house",
        examples=examples(),
        box=RULESETS[CURRENT_RULESET],
        action_cards=ACTION_CARDS,
    )
