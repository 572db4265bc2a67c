"""An event's official protocol, as markup for its print page."""

from functools import partial
from typing import NamedTuple

from aiohttp import web
from msgspec import UNSET

from server.games.keys import GAMES
from server.games.results import typed_reason
from server.http.jobs import in_thread
from server.http.web.pages import render_text
from server.identity.staff import Arbiter, staff_of
from server.store.keys import STORE
from server.tournaments import views
from server.tournaments.api.requests import tournaments
from server.tournaments.publishing.decisions import Decision, decisions_of
from server.tournaments.publishing.orders import Order, orders_in
from server.tournaments.publishing.publication import Part, Publication
from server.tournaments.schemas import AppealView


class Account(NamedTuple):
    """What people decided in one tournament. Each order has its reason beside it."""

    decisions: list[Decision]
    orders: list[tuple[Order, str | None]]
    appeals: list[AppealView]


async def protocol_of(request: web.Request, event: Publication, organiser: bool) -> str:
    """Without `organiser`, it names no staff, and has none of the texts that only the organiser reads."""
    scopes = {scope for part in event.parts for scope in part.state.scopes}
    linked = await staff_of(request.app[STORE], {UNSET, *scopes}) if organiser else []
    accounts = {
        part.state.id: await _account(request, event, part, linked, organiser) for part in event.parts
    }
    acted = {each.staff.id for part in event.parts for each in part.commands if each.staff}
    acted |= {each.by for account in accounts.values() for each in account.decisions if each.by}
    # A link that was revoked, or that reaches the whole server, is listed only if it was used here.
    staff = [each for each in linked if each.id in acted or (each.scope and not each.revoked)]
    context = event.context() | {"accounts": accounts, "staff": staff}
    return await in_thread(
        request, partial(render_text, "publishing/protocol.html", event.language, **context)
    )


async def _account(
    request: web.Request, event: Publication, part: Part, staff: list[Arbiter], organiser: bool
) -> Account:
    state, store = part.state, request.app[STORE]
    arbiters = {each.id: each.name for each in staff if each.name}
    texts = await tournaments(request).read.conversation(state, state.appeals) if organiser else {}
    return Account(
        await decisions_of(part, request.app[GAMES], event.language, organiser, arbiters),
        [
            (order, await typed_reason(store, state, order.note) if organiser else None)
            for order in orders_in(state, part.commands, part.standings.names, event.language)
        ],
        views.appeals(state.appeals, texts),
    )
