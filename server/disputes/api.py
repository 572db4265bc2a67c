"""Flags, rulings, timelines and the opening of secrets, over HTTP."""

from aiohttp import web
from msgspec import UNSET, Struct, UnsetType

from domain.limits import MAX_DISPUTES_LISTED
from domain.refusal import Refusal
from projections.read_models.appeals import WaitingAppeal
from projections.read_models.disputes import Dispute
from projections.view import View
from replays.game_records import seen_records
from replays.history import state_after
from replays.record import Record
from server.disputes import commands
from server.disputes.appeals import waiting_appeals
from server.disputes.commands import NewFlag, NewRuling
from server.disputes.page_basics import admit
from server.disputes.queue import waiting
from server.disputes.timeline import TIMELINES, Entry
from server.disputes.views import FlagsAndRulings, FlagView, RulingView, flags_and_rulings_of
from server.games.callers import GAME_ARBITER, SEAT_OR_ARBITER, Participant, game_of
from server.games.keys import COMMAND_RATE, GAMES
from server.games.real_names import Naming, real_names, wants_real_names
from server.games.results import GameResult, result_of
from server.http.roles import ANY_ARBITER, ANYONE, ORGANISER
from server.http.routing import Routes
from server.identity.people import Person
from server.store.keys import STORE
from server.store.sealed_texts import GAME_TEXTS

routes = Routes("Disputes")


_KEY = {"Idempotency-Key": "1 to 64 ASCII characters. A repeat gets the first answer, and changes nothing."}


class Noted(Struct):
    """The `seq` of the new annotation.

    For a ruling, `applied` is false if the game's tournament does not count it, and `now.uncounted` says why.
    """

    seq: int
    applied: bool | UnsetType = UNSET
    now: GameResult | UnsetType = UNSET


class Flags(Struct):
    flags: list[FlagView]


class Rulings(Struct):
    rulings: list[RulingView]


class Queue(Struct):
    disputes: list[Dispute]
    appeals: list[WaitingAppeal]


class Secrets(Struct):
    """The cards on the table, up to the annotation that records this look. The seed stays secret."""

    view: View
    records: list[Record]


class Timeline(Struct):
    entries: list[Entry]


@routes("POST", "/api/games/{id}/flags", SEAT_OR_ARBITER, status=201, headers=_KEY)
async def raise_flag(request: web.Request, who: Participant, body: NewFlag) -> Noted:
    """Dispute a moment, as a seat, or as an arbiter for a seat."""
    game, person, seat = who
    seat, by = (body.seat, person.official) if seat is None else (seat, None)
    if seat is None or not 1 <= seat <= len(game.state.players):
        raise Refusal("malformed", f"`seat` must be 1 to {len(game.state.players)}")
    if body.seat not in (None, seat):
        raise Refusal("forbidden", "a player raises a flag only for their own seat")
    request.app[COMMAND_RATE].spend(person.id)
    key = request.headers.get("Idempotency-Key")
    return Noted(await commands.raise_flag(request.app[GAMES], game, seat, body, by, key))


@routes("GET", "/api/games/{id}/flags", ANYONE)
async def list_flags(request: web.Request, who: Person | None) -> Flags:
    """A game's flags, each with the ruling that answers it."""
    return Flags((await _flags_and_rulings(request, who)).flags)


@routes("POST", "/api/games/{id}/rulings", GAME_ARBITER, status=201, headers=_KEY)
async def rule(request: web.Request, who: Person, body: NewRuling) -> Noted:
    """Rule that the result stands as played, is changed, or that the game is void. The latest ruling holds.

    The verdict `dismissed` answers a flag and changes nothing.
    """
    game = await game_of(request)
    key = request.headers.get("Idempotency-Key")
    seq = await commands.rule(request.app[GAMES], game, body, who.official, key)
    now = await result_of(request.app, game, who)
    return Noted(seq, body.verdict == "dismissed" or now.uncounted is None, now)


@routes("GET", "/api/games/{id}/result", ANYONE)
async def get_result(request: web.Request, who: Person | None, query: Naming) -> GameResult:
    """The official result: what counts, who decided it, why, and what came before.

    With `real_names`, which only the organiser may ask for, its words use a tournament's real names.
    """
    game = await game_of(request)
    names = await real_names(request.app[STORE], game) if await wants_real_names(request) else ()
    return await result_of(request.app, game, who, names)


@routes("GET", "/api/games/{id}/rulings", ANYONE)
async def list_rulings(request: web.Request, who: Person | None) -> Rulings:
    """A game's rulings, with their reasons."""
    return Rulings((await _flags_and_rulings(request, who)).rulings)


@routes("DELETE", "/api/games/{id}/notes", ORGANISER)
async def erase_notes(request: web.Request) -> None:
    """Erase all that was typed into a game's flags, rulings and pinned notes. The records stay."""
    await GAME_TEXTS.erase(request.app[STORE], (await game_of(request)).id)


@routes("POST", "/api/games/{id}/secrets", GAME_ARBITER)
async def open_secrets(request: web.Request, who: Person) -> Secrets:
    """Look at a running game's secrets. Each look is written into the game's record."""
    games, game = request.app[GAMES], await game_of(request)
    seq = await commands.open_secrets(games, game, who.official)
    records = (await games.records(game))[:seq]
    return Secrets(game.view("arbiter", past=state_after(records)), seen_records(records, "arbiter"))


@routes("GET", "/api/games/{id}/timeline", SEAT_OR_ARBITER)
async def get_timeline(request: web.Request, who: Participant) -> Timeline:
    """What the log does not show of each seat. A player gets their own seat's."""
    return Timeline(await request.app[TIMELINES].read(who.game.id, who.seat))


@routes("GET", "/api/disputes", ANY_ARBITER)
async def list_open_disputes(request: web.Request, who: Person) -> Queue:
    """The flags that no ruling answers yet, in the order of the queue, and the appeals that wait."""
    flags, appeals = await waiting(request.app[STORE], who), await waiting_appeals(request.app[STORE], who)
    return Queue(flags[:MAX_DISPUTES_LISTED], appeals[:MAX_DISPUTES_LISTED])


async def _flags_and_rulings(request: web.Request, who: Person | None) -> FlagsAndRulings:
    await admit(request)
    game = await game_of(request)
    return await flags_and_rulings_of(request.app[STORE], game, await request.app[GAMES].records(game), who)
