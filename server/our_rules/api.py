"""The sets of rules that the server offers. Anyone may read them, and the organiser changes them."""

from aiohttp import web

from domain.club_rules import ClubRules
from domain.limits import MAX_RULES_BYTES, WAITING_AUDITS
from domain.scenario import Name
from domain.value import Value
from replays.rules_file import playable, write_rules
from server.games import rule_sets
from server.games.rule_sets import NamedRules, OfferedRules, RulesOffer
from server.http.downloads import attachment
from server.http.jobs import in_process
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.store.keys import STORE
from server.tournaments.enrolment import visible

SETS = "/api/rule-sets"

routes = Routes("Sets of rules")


class DefaultSet(Value, frozen=True):
    id: Name


@routes("GET", SETS, PUBLIC)
async def list_rule_sets(request: web.Request) -> RulesOffer:
    """The sets of rules that ship and those that the organiser saved, and which of them is the default."""
    return await rule_sets.offer(request.app[STORE], language_of(request))


@routes("POST", SETS, ORGANISER, status=201, body_bytes=MAX_RULES_BYTES)
async def save_rule_set(request: web.Request, body: NamedRules) -> OfferedRules:
    """Save a set of rules under a new name. An impossible set is refused."""
    return await _save(request, body, None)


@routes("PUT", SETS + "/{set}", ORGANISER, body_bytes=MAX_RULES_BYTES)
async def replace_rule_set(request: web.Request, body: NamedRules) -> OfferedRules:
    """Change a saved set. The games and events that chose it keep the copy that they took."""
    return await _save(request, body, request.match_info["set"])


@routes("DELETE", SETS + "/{set}", ORGANISER, status=204)
async def delete_rule_set(request: web.Request) -> None:
    """Delete a saved set. If it was the default, the standard set takes its place."""
    await rule_sets.delete_set(request.app[STORE], request.match_info["set"])


@routes("GET", SETS + "/{set}/file", PUBLIC)
async def rule_set_file(request: web.Request) -> web.Response:
    """A set as a file, for another club or for `--rules`."""
    known = await rule_sets.known_set(request.app[STORE], request.match_info["set"], language_of(request))
    return attachment(write_rules(known.rules), "application/json", "rules.json", known.name)


@routes("PUT", "/api/default-rule-set", ORGANISER, status=204)
async def set_default_rule_set(request: web.Request, body: DefaultSet) -> None:
    """Choose the set that the pages start from. An API call that names no set still gets the standard."""
    await rule_sets.make_default(request.app[STORE], body.id)


async def checked(request: web.Request, rules: ClubRules) -> ClubRules:
    """In a worker, since trying to lay the terrain can take a while."""
    return await in_process(request, WAITING_AUDITS, playable, rules)


async def _save(request: web.Request, wanted: NamedRules, id: str | None) -> OfferedRules:
    named = NamedRules(visible(wanted.name), await checked(request, wanted.rules))
    saved_as = await rule_sets.save_set(request.app[STORE], named, id)
    return rule_sets.offered(saved_as, named, language_of(request))
