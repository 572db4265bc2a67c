"""What a player's phone does. A card's token also plays its seat in each game."""

from aiohttp import web
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from server.http.callers import address_of
from server.http.roles import ANYONE, BY_FIELD, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.identity.members import is_member
from server.identity.people import Person
from server.identity.players import Holder
from server.runtime.pacing import out_of_line
from server.tournaments import bodies, schemas
from server.tournaments.api.requests import (
    KEY_HEADER,
    TOURNAMENT,
    CardWaiting,
    key_of,
    tournament_id,
    tournaments,
)
from server.tournaments.api.roles import CARD, OWN_CARD
from server.tournaments.sign_in import sign_in_by_code

routes = Routes("Playing in a tournament")


@routes("POST", TOURNAMENT + "/sign-up", PUBLIC, status=201, headers=KEY_HEADER)
async def sign_up(request: web.Request, body: bodies.SignUp) -> schemas.PlayerCard:
    """Enter yourself, where the organiser allows it. The club and the group are public for good."""
    service, player = tournaments(request), bodies.NewPlayer(body.name, club=body.club, group=body.group)
    service.sign_up_rate.spend(address_of(request))
    key = key_of(request, "sign-up")
    entered = await service.enter(tournament_id(request), [player], language_of(request), "player", key)
    return entered.cards[0]


@routes("POST", "/api/card/sign-in", BY_FIELD)
async def sign_in(request: web.Request, body: bodies.SignIn) -> schemas.SignedIn:
    """Trade a card's code for its token. Spaces and dashes do not matter.

    With `shared` and an opponent's token, the two play on one phone, each with a full clock.
    """
    person = await ANYONE.admit(request) if body.shared else None
    host = await tournaments(request).following.current(person) if person else None
    return await sign_in_by_code(tournaments(request), body, address_of(request), host)


@routes("GET", "/api/card", CARD)
async def card(request: web.Request, who: Person, query: CardWaiting) -> schemas.CardView:
    """Where to go now, the player's results, and the organiser's messages.

    A member's card shows their latest event, unless an earlier one is being played.
    """
    service = tournaments(request)
    holder = await service.following.current(who)
    if query.after is None or query.tournament not in (None, holder.tournament):
        view = await service.read.card_view(holder)
    else:
        # A phone that waited for its address's line during its turn would hold up every other phone.
        async with out_of_line():
            view = await service.read.next_card_view(holder, query.after)
        await CARD.admit_again(request)
        if (latest := await service.following.current(who)) != holder:
            view = await service.read.card_view(latest)
    service.cards.seen(who.id, address_of(request))
    if who.game is None:
        return replace(view, member=who.id) if is_member(who.id) else view
    if not any(who.game in score.games for score in view.standing.rounds[-1:]):
        raise Refusal("sign_in_expired", "A sign-in on a shared phone lasts for one round.")
    return view if view.seat and view.seat.game == who.game else replace(view, seat=None)


@routes("POST", "/api/card/check-in", OWN_CARD)
async def check_in(request: web.Request, who: Holder) -> schemas.Done:
    """Say that you are here."""
    return await _give(request, who, do.CheckIn((who.player,)))


@routes("POST", "/api/card/withdraw", OWN_CARD)
async def withdraw(request: web.Request, who: Holder) -> schemas.Done:
    """Leave the tournament after the game in progress. Only the organiser can bring you back."""
    return await _give(request, who, do.Withdraw(who.player, after_game=True))


@routes("POST", "/api/card/appeals", OWN_CARD)
async def appeal(request: web.Request, who: Holder, body: bodies.NewAppeal) -> schemas.Done:
    """Appeal against your result in a round."""
    return await _give(request, who, do.LodgeAppeal(who.player, body.round, body.note))


async def _give(request: web.Request, holder: Holder, command: do.AnyCommand) -> schemas.Done:
    tournaments(request).player_rate.spend(holder)
    return schemas.Done(await tournaments(request).give(holder.tournament, command, "player"))
