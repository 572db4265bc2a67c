"""Tournaments' appeals, as the arbiters' queue shows them."""

from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from domain.refusal import Refusal
from projections.read_models.appeals import APPEALS, WaitingAppeal
from server.games.keys import GAMES
from server.games.real_names import names_for_staff
from server.identity.people import Person, is_official
from server.store.base import Store
from server.store.keys import STORE
from server.store.sealed_texts import TOURNAMENT_TEXTS, reference_of


class AppealCard(NamedTuple):
    appeal: WaitingAppeal
    name: str
    text: str | None


async def waiting_appeals(store: Store, reader: Person) -> list[WaitingAppeal]:
    appeals = await store.select(APPEALS, "WHERE answerable ORDER BY time, tournament, number")
    return [each for each in appeals if is_official(reader, each.tournament)]


async def appeal_card(app: web.Application, appeal: WaitingAppeal, reader: Person) -> AppealCard:
    """The player is named as their game names them."""
    name, reference = appeal.nickname, reference_of(appeal.tournament, appeal.note)
    # The tournament asks for a game a moment before it exists.
    with suppress(Refusal):
        if appeal.game and appeal.seat and (game := await app[GAMES].if_sound(appeal.game)):
            name = (await names_for_staff(app[STORE], game, reader))[appeal.seat - 1]
    return AppealCard(appeal, name, (await TOURNAMENT_TEXTS.some(app[STORE], [reference])).read(reference))
