"""The arbiter's queue, the report of one dispute, and the organiser's list of arbiters."""

from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta

from domain.refusal import Refusal
from server.api.callers import caller, game_of, organiser
from server.api.games import with_typed_names
from server.api.routing import read_json
from server.background import now_ms
from server.disputes.arbiters import all_arbiters
from server.disputes.casebook import casebook_of
from server.disputes.clerk import CLERK
from server.disputes.page_basics import game_context, page, wording
from server.disputes.queue import DISPUTES, SETTLED_KEPT, Dispute, settled, waiting
from server.disputes.report import evidence
from server.disputes.subject import game_subject
from server.disputes.timeline import TIMELINES
from server.disputes.typed_texts import Texts
from server.people import MAX_TOKEN_LENGTH, TYPED_NAMES, is_official
from server.services import Services, services
from server.store.base import GameFilter
from server.web.addresses import phone_addresses
from server.web.pages import language_of, render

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
    server, reader = services(request), await caller(request)
    if reader is None or not is_official(reader):
        return render(request, "disputes/queue.html", reader=None)
    disputes = (await DISPUTES.list(server.store)).values()
    unanswered = waiting(disputes)
    listings = await server.store.games(GameFilter(with_private=True, limit=GAMES_SHOWN))
    return render(
        request,
        "disputes/queue.html",
        reader=reader,
        reader_name=await TYPED_NAMES.get(server.store, reader.id),
        open_count=len(unanswered),
        waiting=[await _card(server, each) for each in unanswered[:OPEN_SHOWN]],
        settled=[await _card(server, each) for each in settled(disputes)[:SETTLED_KEPT]],
        games=await with_typed_names(server.store, listings),
        **wording(language_of(request)),
    )


async def _card(server: Services, dispute: Dispute) -> dict[str, Any]:
    game = await server.games.get(dispute.game)
    return {
        "dispute": dispute,
        "names": game.shown_names(),
        "table": game.created.tournament or None,
        "running": not game.state.over,
        "note": (await Texts.of(server.store, game.id)).read(dispute.flag.note),
        "minutes": max(now_ms() - dispute.time, 0) // 60_000,
    }


@page
async def _report(request: web.Request) -> web.Response:
    server, reader, game = services(request), await caller(request), await game_of(request)
    records, seq = await server.games.records(game), int(request.match_info["flag"])
    subject = game_subject(request, game, records, reader, reaching=seq)
    receipt = server.referee.closing_receipt(game) if game.state.over else None
    casebook = await casebook_of(server.store, game, records, reader)
    flag = next((flag for flag in casebook.flags if flag.seq == seq), None)
    if flag is None:
        raise Refusal("not_found", "that record is not a flag")
    entitled = is_official(reader) or (reader and game.seat_of(reader) == flag.seat)
    entries = await request.app[TIMELINES].read(game.id, flag.seat) if entitled else None
    return render(
        request,
        "disputes/report.html",
        subject=subject,
        flag=flag,
        casebook=casebook,
        hashes={record.seq: record.hash for record in records},
        last=len(subject.records),
        seed_hash=game.created.seed_hash,
        key=str(server.signer.verifier),
        receipt=receipt,
        **await request.app[CLERK].run(request, evidence, subject, flag, entries),
        **game_context(game, reader, subject.language),
    )


@page
async def _arbiters(request: web.Request) -> web.Response:
    reader = await caller(request)
    allowed = reader is not None and reader.role == "organiser"
    arbiters = await all_arbiters(services(request).store) if allowed else None
    return render(request, "disputes/arbiters.html", arbiters=arbiters)


async def _link(request: web.Request) -> web.Response:
    """A new arbiter's link and its QR code. The token comes in the body, to stay out of every log."""
    await organiser(request)
    link = f"{phone_addresses(request)[0]}/arbiter#token={await read_json(request, Token)}"
    return render(request, "disputes/link.html", link=link)
