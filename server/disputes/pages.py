"""The arbiter's queue, the report of one dispute, and the organiser's list of arbiters."""

from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta

from domain.refusal import Refusal
from server.disputes.arbiters import all_arbiters
from server.disputes.audited_game import audited_game
from server.disputes.clerk import CLERK
from server.disputes.page_basics import game_context, page, wording
from server.disputes.queue import DISPUTES, SETTLED_KEPT, Dispute, settled, waiting
from server.disputes.report import evidence
from server.disputes.timeline import TIMELINES
from server.disputes.typed_texts import Texts
from server.disputes.views import flags_and_rulings_of
from server.games.api.games import with_typed_names
from server.games.callers import game_of
from server.games.keys import GAME_COMMANDS, GAMES
from server.http.addresses import phone_addresses
from server.http.callers import caller, organiser
from server.http.routing import read_json
from server.http.web.pages import language_of, render
from server.identity.keys import SIGNER
from server.identity.people import MAX_TOKEN_LENGTH, TYPED_NAMES, is_official
from server.runtime.background import now_ms
from server.store.base import GameFilter
from server.store.keys import STORE

OPEN_SHOWN = 50
GAMES_SHOWN = 60

Token = Annotated[str, Meta(max_length=MAX_TOKEN_LENGTH)]


def install(app: web.Application) -> None:
    app.router.add_get("/arbiter", _queue)
    app.router.add_get("/arbiters", _arbiters)
    app.router.add_post("/arbiters/link", _link)
    app.router.add_get("/disputes/{id}/{flag:[0-9]{1,9}}", _report)


@page
async def _queue(request: web.Request) -> web.Response:
    app, reader = request.app, await caller(request)
    if reader is None or not is_official(reader):
        return render(request, "disputes/queue.html", reader=None)
    disputes = (await DISPUTES.list(app[STORE])).values()
    unanswered = waiting(disputes)
    listings = await app[STORE].games(GameFilter(with_private=True, limit=GAMES_SHOWN))
    return render(
        request,
        "disputes/queue.html",
        reader=reader,
        reader_name=await TYPED_NAMES.get(app[STORE], reader.id),
        open_count=len(unanswered),
        waiting=[await _card(app, each) for each in unanswered[:OPEN_SHOWN]],
        settled=[await _card(app, each) for each in settled(disputes)[:SETTLED_KEPT]],
        games=await with_typed_names(app[STORE], listings),
        **wording(language_of(request)),
    )


async def _card(app: web.Application, dispute: Dispute) -> dict[str, Any]:
    game = await app[GAMES].get(dispute.game)
    return {
        "dispute": dispute,
        "names": game.shown_names(),
        "table": game.created.tournament or None,
        "running": not game.state.over,
        "note": (await Texts.of(app[STORE], game.id)).read(dispute.flag.note),
        "minutes": max(now_ms() - dispute.time, 0) // 60_000,
    }


@page
async def _report(request: web.Request) -> web.Response:
    app, reader, game = request.app, await caller(request), await game_of(request)
    records, seq = await app[GAMES].records(game), int(request.match_info["flag"])
    audited = audited_game(request, game, records, reader, reaching=seq)
    receipt = app[GAME_COMMANDS].closing_receipt(game) if game.state.over else None
    notes = await flags_and_rulings_of(app[STORE], game, records, reader)
    flag = next((flag for flag in notes.flags if flag.seq == seq), None)
    if flag is None:
        raise Refusal("not_found", "that record is not a flag")
    entitled = is_official(reader) or (reader and game.seat_of(reader) == flag.seat)
    entries = await request.app[TIMELINES].read(game.id, flag.seat) if entitled else None
    return render(
        request,
        "disputes/report.html",
        audited=audited,
        flag=flag,
        notes=notes,
        hashes={record.seq: record.hash for record in records},
        last=len(audited.records),
        seed_hash=game.created.seed_hash,
        key=str(app[SIGNER].verifier),
        receipt=receipt,
        **await request.app[CLERK].run(request, evidence, audited, flag, entries),
        **game_context(game, reader, audited.language),
    )


@page
async def _arbiters(request: web.Request) -> web.Response:
    reader = await caller(request)
    allowed = reader is not None and reader.role == "organiser"
    arbiters = await all_arbiters(request.app[STORE]) if allowed else None
    return render(request, "disputes/arbiters.html", arbiters=arbiters)


async def _link(request: web.Request) -> web.Response:
    """A new arbiter's link and its QR code. The token comes in the body, to stay out of every log."""
    await organiser(request)
    link = f"{phone_addresses(request)[0]}/arbiter#token={await read_json(request, Token)}"
    return render(request, "disputes/link.html", link=link)
