"""The form that edits a set of rules, and what its script asks while the organiser works."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.cards import ACTION_CARD_COUNT
from domain.club_rules import CHOICES, STANDARD, ClubRules
from domain.limits import (
    MAX_BALANCE_GAMES_ON_A_PAGE,
    MAX_DECK_CARDS,
    MAX_GOLEM_FIGURE,
    MAX_ORGANISER_BODY_BYTES,
    MAX_RULES_BYTES,
    WAITING_AUDITS,
)
from domain.scenario import BotName
from domain.value import Value
from projections.rulebook.differences import FullRules, differences
from replays.rules_file import read_rules
from server.bots.balance import PAIRS, SEED, Balance, BotGame, balance_of, play_pairs
from server.disputes.option_names import named_options
from server.games.rule_sets import offer
from server.http.jobs import in_process
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes, read_body
from server.http.web.pages import language_of, render
from server.our_rules.api import checked
from server.store.keys import STORE

pages = Routes()


class CheckedRules(Value, frozen=True):
    rules: ClubRules
    differences: list[str]


class BalanceSoFar(Value, frozen=True):
    """The page keeps the games that were `played`, so it can stop at any time and leaves nothing running."""

    rules: ClubRules
    bot: BotName
    played: Annotated[list[BotGame], Meta(max_length=len(PAIRS) * (MAX_BALANCE_GAMES_ON_A_PAGE - 1))]


class Measured(Value, frozen=True):
    """`played` are the new games, and `balance` is of all."""

    played: list[BotGame]
    balance: Balance


@pages("GET", "/our-rules", PUBLIC)
async def _get_form(request: web.Request) -> web.Response:
    language = language_of(request)
    data = {
        "offer": await offer(request.app[STORE], language),
        "standard": STANDARD.full_box(),
        "options": [each._asdict() for each in named_options(language)],
        "readings": {name: choice._asdict() for name, choice in CHOICES.items()},
        "most": {
            "figure": MAX_GOLEM_FIGURE,
            "lines": ACTION_CARD_COUNT,
            "cards": MAX_DECK_CARDS,
            "games": MAX_BALANCE_GAMES_ON_A_PAGE,
        },
    }
    return render(request, "our_rules/form.html", data=data)


@pages("POST", "/our-rules/check", ORGANISER)
async def _check(request: web.Request) -> CheckedRules:
    """The body is a set's file, or the form's draft."""
    rules = await checked(request, read_rules(await read_body(request, MAX_RULES_BYTES)))
    found = differences(FullRules.of_set(rules), language_of(request), with_options=True)
    return CheckedRules(rules, [each.text for each in found])


@pages("POST", "/our-rules/balance", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def _play_on(request: web.Request, body: BalanceSoFar) -> Measured:
    """One more game for each pair of Golems. They are the games that `parobots balance` plays."""
    rules, done = await checked(request, body.rules), len(body.played) // len(PAIRS)
    played = await in_process(request, WAITING_AUDITS, play_pairs, rules, body.bot, SEED, done)
    return Measured(played, balance_of(body.played + played))
