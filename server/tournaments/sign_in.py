"""Trades a card's code for a token: the card's own, or on another's phone one for a single game."""

from functools import partial

from domain.limits import CODES_OUTLIVE_THE_CLOSE_MS
from domain.refusal import Refusal
from domain.tournament.commands import ShareDevice
from server.identity.members import entries_of, known_member
from server.identity.people import Person
from server.identity.players import Holder
from server.runtime.background import now_ms
from server.tournaments.bodies import SignIn
from server.tournaments.cards import id_of
from server.tournaments.schemas import SignedIn
from server.tournaments.service import Tournaments
from server.tournaments.views import seat_of


async def sign_in_by_code(
    service: Tournaments, wanted: SignIn, address: str, host: Holder | None
) -> SignedIn:
    """`host` is the player on whose phone this one signs in."""
    store = service.cache.store
    owner, card = await service.cards.look_up(wanted.code, address, partial(takes_codes, service))
    if isinstance(owner, str) and not wanted.shared and not await entries_of(store, owner):
        return SignedIn(card.token, None, None, (await known_member(store, owner)).nickname, round=None)
    holder = await service.following.current(Person(id_of(owner)))
    live = await service.cache.get(holder.tournament)
    nickname = live.state.player(holder.player).nickname
    if not wanted.shared:
        return SignedIn(card.token, *holder, nickname, round=None)
    if host and host.tournament != holder.tournament:
        raise Refusal("not_your_opponent", "That card is of another tournament.")
    if host:
        await service.give(live.id, ShareDevice(holder.player, host.player), "player")
    seat = seat_of(live.state, holder.player)
    if seat is None or seat.game is None:
        raise Refusal("no_game_now", "This player has no game now. Sign in once the round has started.")
    token = await service.cards.token_for_one_game(owner, card, nickname, seat.game)
    return SignedIn(token, *holder, nickname, seat.round)


async def takes_codes(service: Tournaments, id: str) -> bool:
    """Old events' codes would only give a guess more to hit."""
    live = await service.cache.get(id)
    return live.state.phase != "closed" or now_ms() < live.changed_at + CODES_OUTLIVE_THE_CLOSE_MS
