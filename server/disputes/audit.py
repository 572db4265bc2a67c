"""The audit page, for a game of this server or for a file."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from aiohttp import web
from markupsafe import Markup
from msgspec import Meta

from domain.events import GameCreated
from domain.limits import MAX_RECEIPT_BYTES, MAX_TYPED_KEY_LENGTH, WAITING_AUDITS
from domain.refusal import Refusal
from domain.value import Value
from replays.game_records import event_of
from replays.record import Record
from server.disputes import receipts_panel
from server.disputes.audited_game import AuditedGame, audited_file, audited_game
from server.disputes.page_basics import admit, game_context, page
from server.disputes.report import desk
from server.disputes.timeline import TIMELINES
from server.disputes.views import flags_and_rulings_of
from server.disputes.whatif_panel import whatif_panel
from server.disputes.why_panel import why_panel
from server.games.callers import game_of
from server.games.keys import GAMES
from server.games.rule_sets import offer
from server.http.jobs import in_process
from server.http.roles import ANYONE, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import render
from server.identity.keys import SIGNER
from server.identity.people import Person, is_official
from server.store.base import Damaged
from server.store.keys import STORE
from server.viewer.upload import Door

_DOOR = Door("/audit", "disputes/choose.html")

pages = Routes()


class Receipts(Value, frozen=True):
    receipts: str
    key: Annotated[str, Meta(max_length=MAX_TYPED_KEY_LENGTH)] = ""


@pages("GET", "/audit", PUBLIC)
async def _choose_file(request: web.Request) -> web.Response:
    return await _DOOR.get(request)


@pages("POST", "/audit", PUBLIC)
async def _take_file(request: web.Request) -> web.Response:
    return await _DOOR.post(request)


@pages("GET", "/audit/file/{file}", ANYONE)
@page
async def _audit_file(request: web.Request) -> web.Response:
    return await _audit_page(request, await audited_file(request), {"game": None, "official": False})


@pages("GET", "/audit/{id}", ANYONE)
@page
async def _audit_game(request: web.Request, who: Person | None) -> web.Response:
    game = await game_of(request)
    records = await request.app[GAMES].records(game)
    audited = audited_game(request, game, records, who)
    context = await game_context(request.app, game, who, audited.language)
    context["notes"] = await flags_and_rulings_of(request.app[STORE], game, records, who)
    if request.query.get("tab") == "disputes" and is_official(who, game.event):
        entries = await request.app[TIMELINES].read(game.id)
        context |= await in_process(request, WAITING_AUDITS, desk, audited, entries)
    return await _audit_page(request, audited, context)


async def _audit_page(request: web.Request, audited: AuditedGame, context: dict[str, Any]) -> web.Response:
    tabs = ["why"] if audited.imagined else ["why", "whatif", "receipts"]
    if context["game"]:
        tabs.append("disputes")
    tab = request.query["tab"] if request.query.get("tab") in tabs else "why"
    query = dict(request.query)
    if tab == "why":
        context["panel"] = Markup(await in_process(request, WAITING_AUDITS, why_panel, audited, query))
    elif tab == "whatif":
        sets = (await offer(request.app[STORE], audited.language)).sets
        context["panel"] = Markup(
            await in_process(request, WAITING_AUDITS, whatif_panel, audited, query, sets)
        )
    key = str(request.app[SIGNER].verifier)
    return render(request, "disputes/audit.html", audited=audited, tabs=tabs, tab=tab, key=key, **context)


@pages("POST", "/audit/file/{file}/receipts", ANYONE, body_bytes=MAX_RECEIPT_BYTES)
async def _check_files_receipts(request: web.Request, body: Receipts) -> web.Response:
    await admit(request)
    audited = await audited_file(request)
    return await _finding(request, audited, body.key, body.receipts, await _finished_log(request, audited))


async def _finished_log(request: web.Request, file: AuditedGame) -> Sequence[Record] | None:
    """This server's log of the file's game. Comparing a running game's would let a file test guesses."""
    created = event_of(file.records[0])
    if isinstance(created, GameCreated) and created.game:
        with suppress(Refusal, Damaged):
            game = await request.app[GAMES].get(created.game)
            return await request.app[GAMES].records(game) if game.state.over else None
    return None


@pages("POST", "/audit/{id}/receipts", ANYONE, body_bytes=MAX_RECEIPT_BYTES)
async def _check_games_receipts(request: web.Request, body: Receipts) -> web.Response:
    await admit(request)
    game = await game_of(request)
    audited = audited_game(request, game, await request.app[GAMES].records(game), None)
    # Never the caller's key: with receipts of their own making, they could test guesses at a hidden program.
    return await _finding(request, audited, str(request.app[SIGNER].verifier), body.receipts, audited.records)


async def _finding(
    request: web.Request, audited: AuditedGame, key: str, receipts: str, log: Sequence[Record] | None
) -> web.Response:
    server = receipts_panel.ServersCopy(log, str(request.app[SIGNER].verifier))
    finding = await in_process(request, WAITING_AUDITS, receipts_panel.check, audited, key, receipts, server)
    return web.Response(body=msgspec.json.encode(finding), content_type="application/json")
