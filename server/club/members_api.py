"""Members, their progress, and their links to the players of events."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.limits import MAX_ORGANISER_BODY_BYTES
from domain.value import Value
from server.club import schemas
from server.club.service import CLUB
from server.club.views import set_settings
from server.http.callers import caller
from server.http.roles import ORGANISER, Role
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.members import Member, known_member, require_reader
from server.store.keys import STORE
from server.tournaments.api.requests import TOURNAMENT, tournament_id
from server.tournaments.bodies import Id

routes = Routes("Members")

MEMBER = "/api/members/{id}"


async def _reader(request: web.Request) -> Member:
    return await require_reader(request.app[STORE], await caller(request), request.match_info["id"])


READER = Role("that member's card, or the organiser", "required", _reader)


class OfSeason(Value, frozen=True):
    season: Annotated[Id, Meta(description="A season's id, or `none` for the events outside any.")] | None = (
        None
    )


@routes("POST", "/api/members", ORGANISER, status=201, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def take_list(request: web.Request, body: schemas.NewMembers) -> schemas.MemberCards:
    """Add a class list, or bring it up to date. The answer has one member for each line, in order.

    Whoever is known by that name keeps their id, nickname and card. Nobody is taken off the list.
    """
    members = request.app[CLUB].members
    return schemas.MemberCards(
        await members.cards(await members.take_list(body.members, language_of(request)))
    )


@routes("POST", "/api/members/matches", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def preview_list(request: web.Request, body: schemas.NewMembers) -> schemas.ListMatches:
    """Show whom each line of a class list would update, without changing anything."""
    return await request.app[CLUB].members.preview(body.members)


@routes("GET", "/api/members", ORGANISER)
async def list_members(request: web.Request) -> schemas.MemberRows:
    """All members with their ratings, by class and name."""
    return schemas.MemberRows(await request.app[CLUB].read.members())


@routes("GET", MEMBER, READER)
async def member(request: web.Request, who: Member) -> schemas.MemberView:
    """A member's rating, and their place and points in each closed event."""
    return await request.app[CLUB].read.member(who, await ORGANISER.allows(request))


@routes("GET", MEMBER + "/progress", READER)
async def progress(request: web.Request, who: Member, query: OfSeason) -> schemas.Progress:
    """A member's events and games in one season: by default, that of their last event."""
    return await request.app[CLUB].read.progress(who, await ORGANISER.allows(request), query.season)


@routes("PATCH", MEMBER, ORGANISER)
async def change_member(request: web.Request, body: schemas.MemberPatch) -> schemas.MemberCard:
    """Correct a member. A corrected name reaches their events too; a class or a club only later ones."""
    return await _card(request, await request.app[CLUB].members.change(request.match_info["id"], body))


@routes("POST", MEMBER + "/merge", ORGANISER)
async def merge(request: web.Request, body: schemas.Duplicate) -> None:
    """Give this member the events of a duplicate, whose name and card go."""
    await request.app[CLUB].merging.merge(request.match_info["id"], body.duplicate)


@routes("GET", MEMBER + "/card", ORGANISER)
async def card(request: web.Request) -> schemas.MemberCard:
    """A member's card, to show or to print again."""
    return await _card(request, await known_member(request.app[STORE], request.match_info["id"]))


@routes("POST", MEMBER + "/card", ORGANISER)
async def replace_card(request: web.Request) -> schemas.MemberCard:
    """Replace a member's lost card. The old link and code stop working, on open sockets too."""
    return await _card(request, await request.app[CLUB].members.replace_card(request.match_info["id"]))


@routes("GET", TOURNAMENT + "/members", ORGANISER)
async def links(request: web.Request) -> schemas.PlayerLinks:
    """Which member each player is, with suggestions by name for those who are none."""
    return await request.app[CLUB].links.of(tournament_id(request))


@routes("PATCH", TOURNAMENT + "/members", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def change_links(request: web.Request, body: schemas.NewLinks) -> None:
    """Link players to members, or end their links. No record changes, so a closed event can be linked."""
    await request.app[CLUB].links.change(tournament_id(request), body.links)


@routes("GET", "/api/club", ORGANISER)
async def club(request: web.Request) -> schemas.ClubView:
    """The members, the seasons, and every event with its season."""
    return await request.app[CLUB].read.club()


@routes("PUT", "/api/club/settings", ORGANISER)
async def change_settings(request: web.Request, body: schemas.ClubSettings) -> None:
    """Choose who sees ratings."""
    await set_settings(request.app[STORE], body)


async def _card(request: web.Request, member: Member) -> schemas.MemberCard:
    return (await request.app[CLUB].members.cards([member]))[0]
