"""The rules page: how to play, then every rule with its source and its pictures."""

from typing import Any

from aiohttp import web

from domain.cards import ACTION_CARDS
from domain.rulesets import current_ruleset, ruleset_named
from projections.rulebook import chapters
from server.games.pages.rules.examples import examples
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render_once

pages = Routes()


@pages("GET", "/rules", PUBLIC)
async def _get_rules(request: web.Request) -> web.Response:
    asked = request.query.get("ruleset")
    ruleset = ruleset_named(asked) if asked else current_ruleset()
    house_only = request.query.get("source") == "house"

    def context() -> dict[str, Any]:
        return {
            "chapters": chapters(language_of(request), ruleset.name),
            "house_only": house_only,
            "examples": examples(ruleset.name),
            "ruleset": ruleset,
            "asked_ruleset": asked,
            "action_cards": ACTION_CARDS,
        }

    return render_once(request, "rules/rules.html", context, ruleset.name, bool(asked), house_only)
