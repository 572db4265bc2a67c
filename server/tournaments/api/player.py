"""What a player's phone does. A card's token also plays its seat in each game."""

from aiohttp import web
from msgspec.structs import replace

from domain.refusal import Refusal
from domain.tournament import commands as do
from server.http.callers import address_of, caller, signed_in
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.tournaments import schemas
from server.tournaments.api.requests import (
    KEY_HEADER,
    TOURNAMENT,
    Waiting,
    key_of,
    tournament_id,
    tournaments,
)
from server.tournaments.cards import Holder, holder_of

routes = Routes("Playing in a tournament")


@routes("POST", TOURNAMENT + "/sign-up", status=201, headers=KEY_HEADER)
async def sign_up(request: web.Request, body: schemas.SignUp) -> schemas.PlayerCard:
    """Enter yourself, where the organiser allows it. The club and the group are public for good."""
    service, player = tournaments(request), schemas.NewPlayer(body.name, club=body.club, group=body.group)
    service.sign_up_rate.spend(address_of(request))
    key = key_of(request, "sign-up")
    entered = await service.enter(tournament_id(request), [player], language_of(request), "player", key)
    return entered.cards[0]


@routes("POST", "/api/card/sign-in", token="optional")
async def sign_in(request: web.Request, body: schemas.SignIn) -> schemas.SignedIn:
    """Trade a card's code for its token. Spaces and dashes do not matter.

    With `shared` and an opponent's token, the two play on one phone, each with a full clock.
    """
    person = await caller(request) if body.shared else None
    return await tournaments(request).sign_in(
        body, address_of(request), holder_of(person) if person else None
    )


@routes("GET", "/api/card", token="required")
async def card(request: web.Request, query: Waiting) -> schemas.CardView:
    """Where to go now, the player's results, and the organiser's messages."""
    service = tournaments(request)
    if query.after is not None:
        await service.read.wait_for_card_news(holder_of(signed_in(await caller(request))), query.after)
    # Asked after the wait, since the card may have been replaced meanwhile.
    person = signed_in(await caller(request))
    service.cards.seen(holder_of(person), address_of(request))
    view = await service.read.card_view(holder_of(person))
    if person.game is None:
        return view
    if not any(person.game in score.games for score in view.standing.rounds[-1:]):
        raise Refusal("sign_in_expired", "A sign-in on a shared phone lasts for one round.")
    return view if view.seat and view.seat.game == person.game else replace(view, seat=None)


@routes("POST", "/api/card/check-in", token="required")
async def check_in(request: web.Request) -> schemas.Done:
    """Say that you are here."""
    holder = await _own_card(request)
    return await _give(request, holder, do.CheckIn((holder.player,)))


@routes("POST", "/api/card/withdraw", token="required")
async def withdraw(request: web.Request) -> schemas.Done:
    """Leave the tournament after the game in progress. Only the organiser can bring you back."""
    holder = await _own_card(request)
    return await _give(request, holder, do.Withdraw(holder.player, after_game=True))


@routes("POST", "/api/card/appeals", token="required")
async def appeal(request: web.Request, body: schemas.NewAppeal) -> schemas.Done:
    """Appeal against your result in a round."""
    holder = await _own_card(request)
    return await _give(request, holder, do.LodgeAppeal(holder.player, body.round, body.note))


async def _own_card(request: web.Request) -> Holder:
    person = signed_in(await caller(request))
    if person.game:
        raise Refusal("forbidden", "A sign-in on a shared phone only plays its game.")
    return holder_of(person)


async def _give(request: web.Request, holder: Holder, command: do.AnyCommand) -> schemas.Done:
    tournaments(request).player_rate.spend(holder)
    return schemas.Done(await tournaments(request).give(holder.tournament, command, "player"))
