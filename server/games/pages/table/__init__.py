"""The table: the page on which a game is played, and the routes that only it needs."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from domain.cards import ACTION_CARD_COUNT, ACTION_CARDS, ACTIONS_AFTER_BONUS, Card
from domain.limits import MOST_RECORDS_ANIMATED, SHOWS_PER_ADDRESS_AND_GAME
from domain.refusal import Refusal
from domain.value import Value
from projections.preview import LONGEST_LINE, Preview, preview
from projections.rulebook.differences import FullRules, differences
from server.games.api.seats import host_of
from server.games.callers import SEAT, VIEWER, Seated, Watcher, game_of
from server.games.keys import GAMES, PRESENCE
from server.games.pages.table.scenes import Scene, scenes
from server.http.addresses import phone_addresses
from server.http.callers import address_of
from server.http.roles import PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of, render
from server.http.web.program import program
from server.runtime.context import RUNTIME
from server.runtime.limits import Throttle
from server.store.keys import STORE

routes = Routes("The table page")
pages = Routes()

SHOW_RATE = web.AppKey("show_rate", Throttle)

DraftLine = Annotated[tuple[Card | None, ...], Meta(min_length=1, max_length=LONGEST_LINE)]


class Draft(Value, frozen=True):
    """A program in the making. Null is an empty place."""

    lines: Annotated[tuple[DraftLine, ...], Meta(max_length=ACTION_CARD_COUNT)]


class Span(Struct):
    after: Annotated[int, Meta(ge=0)]
    until: Annotated[int, Meta(ge=1)]


class Scenes(Struct):
    scenes: list[Scene]


class Presence(Struct):
    seats: list[int]


def install(app: web.Application) -> None:
    app[SHOW_RATE] = app[RUNTIME].throttle(SHOWS_PER_ADDRESS_AND_GAME, "requests for this game's scenes")
    pages.install(app)
    routes.install(app)


@pages("GET", "/play/{id}", PUBLIC)
async def _get_table(request: web.Request) -> web.Response:
    game = await game_of(request)
    data = {
        "game": game.id,
        "after": game.state.seq,
        "isCasual": not game.created.tournament,
        "isTimed": game.clock is not None,
        "isOver": game.state.over,
        "host": await host_of(request.app[STORE], game),
        "program": program(),
        "addressForPhones": phone_addresses(request)[0],
        "actionCards": ACTION_CARDS,
        "actionsAfterBonus": ACTIONS_AFTER_BONUS,
    }
    found = differences(FullRules.of_state(game.state), language_of(request))
    return render(request, "table/table.html", data=data, differences=[each.text for each in found])


@routes("POST", "/api/games/{id}/preview", SEAT)
async def preview_draft(request: web.Request, who: Seated, body: Draft) -> Preview:
    """Where a draft would take the seat's Golem if nobody else moved. It uses and changes no secret."""
    game, seat = who
    if game.state.over or game.state.player(seat).at is None:
        raise Refusal("not_asked", f"seat {seat} has no Golem in play")
    return preview(game.state, seat, body.lines)


@routes("GET", "/api/games/{id}/scenes", VIEWER)
async def get_scenes(request: web.Request, who: Watcher, query: Span) -> Scenes:
    """What to animate between two seqs, with each scene's view and caption. At most the last 500 records."""
    game, viewer = who
    request.app[SHOW_RATE].spend((address_of(request), game.id))
    records = (await request.app[GAMES].records(game))[: query.until]
    after = max(query.after, len(records) - MOST_RECORDS_ANIMATED)
    return Scenes(scenes(game, records, after, viewer, language_of(request)))


@routes("GET", "/api/games/{id}/presence", PUBLIC)
async def get_presence(request: web.Request) -> Presence:
    """The seats that have the game open."""
    return Presence(sorted(await request.app[PRESENCE].seats(await game_of(request))))
