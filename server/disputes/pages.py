"""The arbiter's queue, the report of one dispute, and the organiser's list of arbiters."""

from functools import partial
from typing import Annotated, Any

from aiohttp import web
from msgspec import UNSET, Meta

from domain.events import TournamentTable
from domain.limits import MAX_TOKEN_LENGTH, WAITING_AUDITS
from domain.refusal import Refusal
from projections.listing import Listing
from projections.read_models.disputes import Dispute
from projections.read_models.tournaments import TOURNAMENT_LIST
from projections.result_text import ResultText
from server.disputes.appeals import appeal_card, waiting_appeals
from server.disputes.audited_game import audited_game
from server.disputes.page_basics import game_context, page, wording
from server.disputes.queue import settled, waiting
from server.disputes.report import evidence
from server.disputes.timeline import TIMELINES
from server.disputes.views import flags_and_rulings_of
from server.disputes.why_panel import number_in
from server.games.callers import game_of
from server.games.game_list import newest_games, newest_games_of, with_typed_names
from server.games.keys import GAME_COMMANDS, GAMES
from server.games.real_names import names_for_staff
from server.games.results import result_of
from server.http.addresses import phone_addresses
from server.http.jobs import in_process
from server.http.roles import ANY_ARBITER, ANYONE, ORGANISER
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.identity.keys import SIGNER
from server.identity.people import TYPED_NAMES, Person, is_official
from server.identity.staff import staff_of
from server.runtime.background import now_ms
from server.store.keys import STORE
from server.store.sealed_texts import GAME_TEXTS

OPEN_SHOWN = 50
SETTLED_SHOWN = 10
GAMES_SHOWN = 60

Token = Annotated[str, Meta(max_length=MAX_TOKEN_LENGTH)]

pages = Routes()


@pages("GET", "/arbiter", ANYONE)
@page
async def _queue(request: web.Request, who: Person | None) -> web.Response:
    app = request.app
    if who is None or not await ANY_ARBITER.allows(request):
        return render(request, "disputes/queue.html", reader=None)
    unanswered = await waiting(app[STORE], who)
    appeals = await waiting_appeals(app[STORE], who)
    if who.scope:
        listings = await newest_games_of(app[STORE], who.events, GAMES_SHOWN)
    else:
        listings = await newest_games(app[STORE], GAMES_SHOWN, with_private=True)
    return render(
        request,
        "disputes/queue.html",
        reader=who,
        reader_name=await TYPED_NAMES.get(app[STORE], who.id),
        open_count=len(unanswered) + len(appeals),
        appeals=[await appeal_card(app, each, who) for each in appeals[:OPEN_SHOWN]],
        now=now_ms(),
        titles={each.id: each.title for each in await app[STORE].select(TOURNAMENT_LIST, "WHERE driven")},
        tables=await _tables_of(app, listings),
        waiting=await _cards(app, who, unanswered[:OPEN_SHOWN]),
        settled=await _cards(app, who, await settled(app[STORE], who, SETTLED_SHOWN)),
        games=await with_typed_names(app[STORE], listings, real_names=bool(who.scope)),
        result_text=partial(ResultText, language=language_of(request)),
        **wording(language_of(request)),
    )


async def _tables_of(app: web.Application, listings: list[Listing]) -> dict[str, TournamentTable]:
    games = [await app[GAMES].if_sound(each.id) for each in listings if each.tournament]
    return {game.id: game.created.tournament for game in games if game and game.created.tournament}


async def _cards(app: web.Application, reader: Person, disputes: list[Dispute]) -> list[dict[str, Any]]:
    return [await _card(app, reader, each) for each in disputes if await app[GAMES].if_sound(each.game)]


async def _card(app: web.Application, reader: Person, dispute: Dispute) -> dict[str, Any]:
    game = await app[GAMES].get(dispute.game)
    return {
        "dispute": dispute,
        "names": await names_for_staff(app[STORE], game, reader),
        "running": not game.state.over,
        "result": (await result_of(app, game, None)).words if dispute.verdict else {},
        "note": (await GAME_TEXTS.all_of(app[STORE], game.id)).read(dispute.flag.note),
        "minutes": max(now_ms() - dispute.time, 0) // 60_000,
    }


@pages("GET", "/disputes/{id}/{flag:[0-9]{1,9}}", ANYONE)
@page
async def _report(request: web.Request, who: Person | None) -> web.Response:
    app = request.app
    game = await game_of(request)
    records, seq = await app[GAMES].records(game), int(request.match_info["flag"])
    audited = audited_game(request, game, records, who, reaching=seq)
    receipt = app[GAME_COMMANDS].closing_receipt(game) if game.state.over else None
    notes = await flags_and_rulings_of(app[STORE], game, records, who)
    flag = next((flag for flag in notes.flags if flag.seq == seq), None)
    if flag is None:
        raise Refusal("not_found", "that record is not a flag")
    entitled = is_official(who, game.event) or (who and game.seat_of(who) == flag.seat)
    entries = await request.app[TIMELINES].read(game.id, flag.seat) if entitled else None
    picked = number_in(request.query, "cause") or 0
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
        **await in_process(request, WAITING_AUDITS, evidence, audited, flag, entries, picked),
        **await game_context(app, game, who, audited.language),
    )


@pages("GET", "/arbiters", ANYONE)
@page
async def _arbiters(request: web.Request) -> web.Response:
    arbiters = await staff_of(request.app[STORE], [UNSET]) if await ORGANISER.allows(request) else None
    return render(request, "disputes/arbiters.html", arbiters=arbiters)


@pages("POST", "/arbiters/link", ORGANISER)
async def _link(request: web.Request, body: Token) -> web.Response:
    """A new arbiter's link and its QR code. The token comes in the body, to stay out of every log."""
    link = f"{phone_addresses(request)[0]}/arbiter#token={body}"
    return render(request, "disputes/link.html", link=link)
