"""Running a tournament."""

from aiohttp import web
from msgspec.structs import replace

from domain.limits import MAX_ORGANISER_BODY_BYTES
from domain.refusal import Refusal
from domain.tournament.commands import AttachScoresheet, OrganiserCommand
from domain.tournament.guards import contested_table
from domain.tournament.pairing import Proposal
from domain.tournament.settings import Top
from domain.value import Value
from replays.scoresheet import SheetError, read_scoresheet
from server.http.jobs import in_thread
from server.http.roles import ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.people import Person
from server.tournaments import bodies, schemas
from server.tournaments.api.requests import (
    KEY_HEADER,
    TOURNAMENT,
    key_of,
    number_in,
    tournament_id,
    tournaments,
)
from server.tournaments.api.roles import EVENT_ARBITER, STAFF, STAFF_ARBITER
from server.tournaments.enrolment import visible
from server.tournaments.event_rules import with_its_rules

routes = Routes("Running a tournament")

PLAYER = TOURNAMENT + "/players/{player}"
SCORESHEET = TOURNAMENT + "/rounds/{round}/tables/{table}/scoresheet"


@routes("POST", "/api/tournaments", ORGANISER, status=201)
async def create(request: web.Request, body: bodies.NewTournament) -> schemas.TournamentView:
    """Create a tournament from a preset."""
    return await tournaments(request).read.view(await tournaments(request).create(body), organiser=True)


@routes("PATCH", TOURNAMENT + "/settings", ORGANISER)
async def change_settings(request: web.Request, body: bodies.SettingsPatch) -> schemas.TournamentView:
    """Change some of the settings."""
    await tournaments(request).change_settings(tournament_id(request), body)
    return await tournaments(request).read.view(tournament_id(request), organiser=True)


@routes("POST", TOURNAMENT + "/commands", STAFF, headers=KEY_HEADER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def give(request: web.Request, who: Person, body: OrganiserCommand) -> schemas.Done:
    """Start, stop or take back a round, enter a result, withdraw a player, and all the rest.

    A command that asks for what is already so changes nothing. A `note` stays out of the log.
    The staff may give only the commands that their screen lists.
    """
    return schemas.Done(
        await tournaments(request).give(tournament_id(request), body, who, key_of(request, "command"))
    )


@routes("GET", TOURNAMENT + "/pairing", ORGANISER)
async def preview(request: web.Request) -> Proposal:
    """The tables that the next round would start with, and their flaws."""
    live = await tournaments(request).cache.get(tournament_id(request))
    return await tournaments(request).commands.proposal(live)


class Cut(Value, frozen=True):
    top: Top = 8


@routes("GET", TOURNAMENT + "/play-off", ORGANISER)
async def qualifiers(request: web.Request, query: Cut) -> schemas.PlayOffPreview:
    """Who would go on to a play-off, by the standings as they are."""
    return await tournaments(request).read.qualifiers(tournament_id(request), query.top)


@routes("GET", TOURNAMENT + "/control", EVENT_ARBITER)
async def control(request: web.Request) -> schemas.Control:
    """Every unfinished table, and who is holding it up."""
    return await tournaments(request).read.control(tournament_id(request))


@routes(
    "POST",
    TOURNAMENT + "/players",
    STAFF,
    status=201,
    headers=KEY_HEADER,
    body_bytes=MAX_ORGANISER_BODY_BYTES,
)
async def enter(request: web.Request, who: Person, body: bodies.NewPlayers) -> schemas.PlayerCards:
    """Enter players. Nicknames are made up in the request's language."""
    key = key_of(request, "enter")
    return await tournaments(request).enter(
        tournament_id(request), body.players, language_of(request), who, key
    )


@routes("PUT", PLAYER + "/name", ORGANISER)
async def correct_name(request: web.Request, body: bodies.NewName) -> None:
    """Correct a real name. No record changes."""
    await tournaments(request).rename(
        tournament_id(request), number_in(request, "player"), visible(body.name)
    )


@routes("DELETE", PLAYER + "/name", ORGANISER)
async def erase_name(request: web.Request) -> None:
    """Erase a real name, so that the nickname shows."""
    await tournaments(request).rename(tournament_id(request), number_in(request, "player"), None)


@routes("DELETE", TOURNAMENT + "/names", ORGANISER)
async def erase_names(request: web.Request) -> None:
    """Erase every real name, and all that was typed into the tournament or its games, which may hold one."""
    await tournaments(request).erase_names(tournament_id(request))


@routes("GET", TOURNAMENT + "/cards", ORGANISER)
async def cards(request: web.Request) -> schemas.PlayerCards:
    """Every player's card, to print."""
    return await tournaments(request).read.cards(tournament_id(request))


@routes("POST", PLAYER + "/card", STAFF)
async def replace_card(request: web.Request, who: Person) -> schemas.PlayerCard:
    """Replace a lost card. The old link and code stop working, on open sockets too."""
    card = await tournaments(request).replace_card(tournament_id(request), number_in(request, "player"), who)
    return (
        card if who.sees_names or await STAFF_ARBITER.allows(request) else replace(card, name=card.nickname)
    )


@routes("PUT", SCORESHEET, STAFF_ARBITER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def attach_scoresheet(
    request: web.Request, who: Person, body: bodies.ScoresheetText
) -> schemas.ScoresheetCheck:
    """Attach a table's scoresheet. It is kept even if it is wrong, and the result is entered apart.

    In an event with its own box or readings, a sheet that names none gets them at its head.
    """
    state = (await tournaments(request).cache.get(tournament_id(request))).state
    sheet = await in_thread(request, with_its_rules, state, body.text)
    command = AttachScoresheet(number_in(request, "round"), number_in(request, "table"), sheet)
    seq = await tournaments(request).give(tournament_id(request), command, who)
    try:
        game = await in_thread(request, read_scoresheet, sheet, state.ruleset)
    except SheetError as error:
        return schemas.ScoresheetCheck(seq, None, error.say(language_of(request)))
    return schemas.ScoresheetCheck(seq, game.state.places, None)


@routes("GET", SCORESHEET, EVENT_ARBITER)
async def scoresheet(request: web.Request) -> bodies.ScoresheetText:
    """A table's scoresheet."""
    state = (await tournaments(request).cache.get(tournament_id(request))).state
    note = contested_table(state, number_in(request, "round"), number_in(request, "table")).scoresheet
    texts = await tournaments(request).personal_data.texts(state.id, [note])
    if note not in texts:
        raise Refusal("not_found", "This table has no scoresheet.")
    return bodies.ScoresheetText(texts[note])
