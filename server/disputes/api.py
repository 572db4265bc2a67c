"""Flags, rulings, timelines and the opening of secrets, over HTTP."""

from aiohttp import web
from msgspec import Struct

from domain.refusal import Refusal
from projections.view import View
from replays.game_records import seen_records
from replays.history import state_after
from replays.record import Record
from server.api.callers import arbiter, caller, game_of, organiser, seat_in, signed_in
from server.api.routing import Routes
from server.disputes import docket
from server.disputes.casebook import Casebook, FlagView, RulingView, casebook_of
from server.disputes.clerk import CLERK
from server.disputes.docket import NewFlag, NewRuling
from server.disputes.queue import DISPUTES, Dispute, waiting
from server.disputes.timeline import TIMELINES, Entry
from server.disputes.typed_texts import Texts
from server.people import is_official
from server.services import services

routes = Routes("Disputes")

MAX_DISPUTES_LISTED = 1000

_KEY = {"Idempotency-Key": "1 to 64 ASCII characters. A repeat gets the first answer, and changes nothing."}


class Noted(Struct):
    """The `seq` of the new annotation."""

    seq: int


class Flags(Struct):
    flags: list[FlagView]


class Rulings(Struct):
    rulings: list[RulingView]


class Queue(Struct):
    disputes: list[Dispute]


class Secrets(Struct):
    """The cards on the table, up to the annotation that records this look. The seed stays secret."""

    view: View
    records: list[Record]


class Timeline(Struct):
    entries: list[Entry]


@routes("POST", "/api/games/{id}/flags", status=201, token="required", headers=_KEY)
async def raise_flag(request: web.Request, body: NewFlag) -> Noted:
    """Dispute a moment, as a seat, or as an arbiter for a seat."""
    server, person, game = services(request), signed_in(await caller(request)), await game_of(request)
    if is_official(person):
        seat, by = body.seat, person.official
    else:
        seat, by = seat_in(game, person), None
    if seat is None or not 1 <= seat <= len(game.state.players):
        raise Refusal("malformed", f"`seat` must be 1 to {len(game.state.players)}")
    if body.seat not in (None, seat):
        raise Refusal("forbidden", "a player raises a flag only for their own seat")
    server.command_rate.spend(person.id)
    key = request.headers.get("Idempotency-Key")
    return Noted(await docket.raise_flag(server.games, game, seat, body, by, key))


@routes("GET", "/api/games/{id}/flags", token="optional")
async def list_flags(request: web.Request) -> Flags:
    """A game's flags, each with the ruling that answers it."""
    return Flags((await _casebook(request)).flags)


@routes("POST", "/api/games/{id}/rulings", status=201, token="required", headers=_KEY)
async def rule(request: web.Request, body: NewRuling) -> Noted:
    """Rule that the result stands, is changed, or that the game is void. The latest ruling holds."""
    person, game = await arbiter(request), await game_of(request)
    key = request.headers.get("Idempotency-Key")
    return Noted(await docket.rule(services(request).games, game, body, person.official, key))


@routes("GET", "/api/games/{id}/rulings", token="optional")
async def list_rulings(request: web.Request) -> Rulings:
    """A game's rulings, with their reasons."""
    return Rulings((await _casebook(request)).rulings)


@routes("DELETE", "/api/games/{id}/notes", token="required")
async def erase_notes(request: web.Request) -> None:
    """Erase all that was typed into a game's flags and rulings. The records stay."""
    await organiser(request)
    store, game = services(request).store, await game_of(request)
    await (await Texts.of(store, game.id)).erase(store)


@routes("POST", "/api/games/{id}/secrets", token="required")
async def open_secrets(request: web.Request) -> Secrets:
    """Look at a running game's secrets. Each look is written into the game's record."""
    games, person, game = services(request).games, await arbiter(request), await game_of(request)
    seq = await docket.open_secrets(games, game, person.official)
    records = (await games.records(game))[:seq]
    return Secrets(game.view("arbiter", past=state_after(records)), seen_records(records, "arbiter"))


@routes("GET", "/api/games/{id}/timeline", token="required")
async def get_timeline(request: web.Request) -> Timeline:
    """What the log does not show of each seat. A player gets their own seat's."""
    person, game = signed_in(await caller(request)), await game_of(request)
    seat = None if is_official(person) else seat_in(game, person)
    return Timeline(await request.app[TIMELINES].read(game.id, seat))


@routes("GET", "/api/disputes", token="required")
async def list_open_disputes(request: web.Request) -> Queue:
    """The flags that no ruling answers yet, in the order of the queue."""
    await arbiter(request)
    disputes = (await DISPUTES.list(services(request).store)).values()
    return Queue(waiting(disputes)[:MAX_DISPUTES_LISTED])


async def _casebook(request: web.Request) -> Casebook:
    await request.app[CLERK].admit(request)
    server, person, game = services(request), await caller(request), await game_of(request)
    return await casebook_of(server.store, game, await server.games.records(game), person)
