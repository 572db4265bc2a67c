"""What anyone may read. The organiser, and the event's own arbiters, also get real names and typed texts."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.limits import WAITING_PAGES
from domain.tournament.settings import PRESETS
from domain.value import Value
from projections.tournament.standings import without_sums
from server.http.callers import address_of
from server.http.downloads import attachment
from server.http.jobs import in_thread, ticket_of
from server.http.roles import ANYONE, BY_FIELD, ORGANISER, PUBLIC
from server.http.routing import Routes
from server.runtime.fair_queue import Priority
from server.runtime.pacing import out_of_line
from server.store.keys import STORE
from server.tournaments import schemas
from server.tournaments.api.requests import TOURNAMENT, Seq, Waiting, tournament_id, tournaments
from server.tournaments.api.roles import STAFF, STAFF_ARBITER
from server.tournaments.formats import offered_formats
from server.tournaments.listing import Wanted, listed_events
from server.tournaments.screen.schemas import Screen, Showing

routes = Routes("Tournaments")


class Among(Value, frozen=True):
    group: str | None = None
    club: str | None = None
    player: Annotated[int, Meta(description="Only this player's row.")] | None = None
    sums: Annotated[bool, Meta(description="Whether each tie-break lists its terms.")] = True


class Following(Value, frozen=True):
    after: Seq = 0


@routes("GET", "/api/tournaments", BY_FIELD)
async def list_tournaments(request: web.Request, query: Wanted) -> schemas.Summaries:
    """The tournaments that are not hidden, the newest first."""
    if query.hidden:
        await ORGANISER.admit(request)
    events = await listed_events(request.app[STORE], query)
    return schemas.Summaries([each for event in events for each in event.tournaments])


@routes("GET", "/api/tournament-presets", PUBLIC)
async def presets(request: web.Request) -> schemas.Presets:
    """The presets' settings, and each format's tie-breaks."""
    formats = offered_formats()
    return schemas.Presets(PRESETS, {name: each.tie_breaks for name, each in formats.items()}, formats)


@routes("GET", TOURNAMENT, ANYONE)
async def view(request: web.Request, query: Waiting) -> schemas.TournamentView:
    """The regulations, the players, and every round's tables and results."""
    if query.after is not None:
        async with out_of_line():
            await tournaments(request).read.wait_for_news(tournament_id(request), query.after)
        await ANYONE.admit_again(request)
    return await tournaments(request).read.view(tournament_id(request), await STAFF_ARBITER.allows(request))


@routes("GET", TOURNAMENT + "/screen", ANYONE)
async def screen(request: web.Request, query: Showing) -> Screen:
    """A summary, and one page of each list that is named. Its size does not grow with the field."""
    if query.after is not None:
        async with out_of_line():
            await tournaments(request).read.wait_for_news(tournament_id(request), query.after)
        await ANYONE.admit_again(request)
    staff = await STAFF.admit(request) if query.desk else None
    return await tournaments(request).screens.of(
        tournament_id(request), query, await STAFF_ARBITER.allows(request), staff
    )


@routes("GET", TOURNAMENT + "/standings", ANYONE)
async def standings(request: web.Request, query: Among) -> schemas.StandingsView:
    """The standings and the crosstable, with the sum behind each tie-break."""
    organiser = await STAFF_ARBITER.allows(request)
    view = await tournaments(request).read.standings(
        tournament_id(request), organiser, query.group, query.club
    )
    if query.player is not None:
        view.rows = [row for row in view.rows if row.player == query.player]
    if not query.sums:
        view.rows = await in_thread(request, list, map(without_sums, view.rows))
    return view


@routes("GET", TOURNAMENT + "/events", ANYONE)
async def events(request: web.Request, query: Following) -> schemas.History:
    """The tournament's records. They hold no secret and no real name."""
    service = tournaments(request)
    live = await service.cache.get(tournament_id(request))
    notes = await service.personal_data.texts(live.id) if await STAFF_ARBITER.allows(request) else {}
    return schemas.History(await service.cache.records(live, query.after), notes)


@routes("GET", TOURNAMENT + "/archive", BY_FIELD, media_type="application/zip")
async def archive(request: web.Request) -> web.Response:
    """The stream, every finished game's replay and the standings, for `parobots verify`.

    A closed event's has the server's signature. With an official's token, it is made before the public's.
    """
    priority = (await ticket_of(request, WAITING_PAGES)).priority
    if priority == Priority.PUBLIC:
        tournaments(request).archive_rate.spend(address_of(request))
    made = await tournaments(request).read.archive(tournament_id(request), priority)
    return attachment(made.content, "application/zip", f"tournament-{tournament_id(request)}.zip")
