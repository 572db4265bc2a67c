"""The organiser hands out links for one event or section, and reads what was done with them."""

from itertools import chain
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from domain.refusal import Refusal
from domain.scenario import Name
from domain.tournament.events import StaffRole
from domain.value import Value
from projections.read_models.officiating import OFFICIATING
from projections.tournament.championship import not_removed
from server.http.jobs import in_thread
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.people import TYPED_NAMES
from server.identity.staff import Appointed, Arbiter, give_link, staff_of
from server.store.keys import STORE
from server.tournaments.api.requests import CHAMPIONSHIP, TOURNAMENT, streams_of, tournament_id, tournaments
from server.tournaments.enrolment import visible
from server.tournaments.screen.schemas import Page, Start
from server.tournaments.staff_actions import StaffAction, actions_in, newest_first

routes = Routes("Staff")


class NewStaff(Value, frozen=True):
    name: Name
    role: StaffRole
    sees_names: Annotated[
        bool, Meta(description="Shows an assistant the real names, as an arbiter has them.")
    ] = False


class StaffList(Struct):
    """`sections` are names by id. A link whose `scope` is the `championship` is for all sections."""

    staff: list[Arbiter]
    championship: str | None
    sections: dict[str, str]


class ActionsFrom(Value, frozen=True):
    start: Start = 0


class StaffActions(Struct):
    """The real names of the page's players, by tournament and number, and of its staff, by id."""

    actions: Page[StaffAction]
    names: dict[str, dict[int, str]]
    staff_names: dict[str, str]


@routes("GET", CHAMPIONSHIP + "/staff", ORGANISER)
@routes("GET", TOURNAMENT + "/staff", ORGANISER)
async def list_staff(request: web.Request) -> StaffList:
    """Everyone who has or had a link that reaches this event."""
    states = [live.state for live in await streams_of(request)]
    return StaffList(
        await staff_of(request.app[STORE], {*chain.from_iterable(state.scopes for state in states)}),
        states[0].section.championship if states[0].section else None,
        {state.id: state.section.name for state in not_removed(states) if state.section},
    )


@routes("POST", CHAMPIONSHIP + "/staff", ORGANISER, status=201)
@routes("POST", TOURNAMENT + "/staff", ORGANISER, status=201)
async def appoint_staff(request: web.Request, body: NewStaff) -> Appointed:
    """Make a link for an assistant or an arbiter. It is the event's control page, with `#staff=TOKEN`.

    A championship's is for all its sections, later ones too. `DELETE /api/arbiters/{arbiter}` revokes it.
    """
    if body.role not in (await streams_of(request))[0].state.regulations.staff_commands:
        raise Refusal("not_in_regulations", "The regulations that this tournament began under have no staff.")
    name, scope = visible(body.name), tournament_id(request)
    return await give_link(request.app[STORE], name, language_of(request), body.role, scope, body.sees_names)


@routes("GET", CHAMPIONSHIP + "/staff/actions", ORGANISER)
@routes("GET", TOURNAMENT + "/staff/actions", ORGANISER)
async def list_actions(request: web.Request, query: ActionsFrom) -> StaffActions:
    """What assistants and arbiters did in this event and its games, the newest first."""
    service, store = tournaments(request), request.app[STORE]
    covered, actions = await streams_of(request), []
    for live in covered:
        notes = await store.select(OFFICIATING, "WHERE tournament = ?", live.id)
        records = await service.cache.records(live, 0)
        actions += await in_thread(request, actions_in, live.state, records, notes)
    page, names = newest_first(actions, query.start), {}
    for live in covered:
        players = {player for each in page.items if each.tournament == live.id for player in each.players}
        names[live.id] = await service.personal_data.shown_names(live.state, True, players)
    return StaffActions(page, names, await TYPED_NAMES.get_many(store, [each.by.id for each in page.items]))
