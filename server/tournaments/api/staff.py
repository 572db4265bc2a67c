"""The organiser hands out links for one event, and reads what was done with them."""

from aiohttp import web
from msgspec import Struct

from domain.refusal import Refusal
from domain.scenario import Name
from domain.tournament.events import StaffRole
from domain.value import Value
from projections.read_models.officiating import OFFICIATING
from server.http.jobs import in_thread
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.people import TYPED_NAMES
from server.identity.staff import Appointed, Arbiter, give_link, staff_of
from server.store.keys import STORE
from server.tournaments.api.requests import TOURNAMENT, tournament_id, tournaments
from server.tournaments.enrolment import visible
from server.tournaments.screen.schemas import Page, Start
from server.tournaments.staff_actions import StaffAction, page_of_actions

routes = Routes("Staff")


class NewStaff(Value, frozen=True):
    name: Name
    role: StaffRole


class StaffList(Struct):
    staff: list[Arbiter]


class ActionsFrom(Value, frozen=True):
    start: Start = 0


class StaffActions(Struct):
    """The real names of the page's players, and of its staff by id, are from the vault."""

    actions: Page[StaffAction]
    names: dict[int, str]
    staff_names: dict[str, str]


@routes("GET", TOURNAMENT + "/staff", ORGANISER)
async def list_staff(request: web.Request) -> StaffList:
    """Everyone who has or had a link for this event."""
    state = (await tournaments(request).cache.get(tournament_id(request))).state
    return StaffList(await staff_of(request.app[STORE], [state.id]))


@routes("POST", TOURNAMENT + "/staff", ORGANISER, status=201)
async def appoint_staff(request: web.Request, body: NewStaff) -> Appointed:
    """Make a link for an assistant or an arbiter. Their page is `/tournaments/{id}/control#staff=…`.

    `DELETE /api/arbiters/{arbiter}` revokes it.
    """
    state = (await tournaments(request).cache.get(tournament_id(request))).state
    if body.role not in state.regulations.staff_commands:
        raise Refusal("not_in_regulations", "The regulations that this tournament began under have no staff.")
    return await give_link(request.app[STORE], visible(body.name), language_of(request), body.role, state.id)


@routes("GET", TOURNAMENT + "/staff/actions", ORGANISER)
async def list_actions(request: web.Request, query: ActionsFrom) -> StaffActions:
    """What assistants and arbiters did in this event and its games, the newest first."""
    service, store = tournaments(request), request.app[STORE]
    live = await service.cache.get(tournament_id(request))
    notes = await store.select(OFFICIATING, "WHERE tournament = ?", live.id)
    records = await service.cache.records(live, 0)
    page = await in_thread(request, page_of_actions, live.state, records, notes, query.start)
    players = {player for each in page.items for player in each.players}
    return StaffActions(
        page,
        await service.personal_data.shown_names(live.state, True, players),
        await TYPED_NAMES.get_many(store, [each.by.id for each in page.items]),
    )
