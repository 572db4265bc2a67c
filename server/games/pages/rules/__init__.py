"""The rules page: how to play, then every rule with its source and its pictures."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import msgspec
from aiohttp import web

from domain.cards import ACTION_CARDS
from domain.rulesets import current_ruleset, ruleset_named
from projections.rulebook import chapters
from projections.rulebook.differences import FullRules, differences, marked
from server.games.callers import game_of
from server.games.pages.rules.examples import examples_under
from server.games.rule_sets import OfferedRules, known_set
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render_once
from server.store.keys import STORE

pages = Routes()


@pages("GET", "/rules", PUBLIC)
async def _get_rules(request: web.Request) -> web.Response:
    asked = {name: value for name in ("ruleset", "set") if (value := request.query.get(name))}
    ruleset = ruleset_named(asked["ruleset"]) if "ruleset" in asked else current_ruleset()
    chosen = await known_set(request.app[STORE], asked.get("set"), language_of(request))
    return await rules_page(request, FullRules.of_set(chosen.rules, ruleset.name), chosen, asked)


@pages("GET", "/rules/{id}", PUBLIC)
async def _get_games_rules(request: web.Request) -> web.Response:
    return await rules_page(request, FullRules.of_state((await game_of(request)).state))


async def rules_page(
    request: web.Request,
    game: FullRules,
    chosen: OfferedRules | None = None,
    asked: dict[str, str] | None = None,
) -> web.Response:
    """For a `chosen` set, which `asked` names in the address, or else for this game or event."""
    language, house_only = language_of(request), request.query.get("source") == "house"
    # Relative, so that all games under the same rules share one page.
    address = f"/rules?{urlencode(asked or {})}".rstrip("?") if chosen else "?"

    def context() -> dict[str, Any]:
        found = differences(game, language, with_options=True)
        return {
            "chapters": [
                replace(chapter, rules=tuple(marked(rule, found) for rule in chapter.rules))
                for chapter in chapters(language, game.ruleset)
            ],
            "house_only": house_only,
            "examples": examples_under(game),
            "ruleset": ruleset_named(game.ruleset),
            "box": game.box,
            "chosen": chosen,
            "differences": [each.text for each in found],
            "address": address,
            "house_address": f"{address.partition('?')[0]}?{urlencode({'source': 'house', **(asked or {})})}",
            "action_cards": ACTION_CARDS,
        }

    return await render_once(
        request, "rules/rules.html", context, msgspec.json.encode((game, chosen)), address, house_only
    )
