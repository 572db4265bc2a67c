"""Playing and reading one game."""

from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct, field

from domain.commands import Command
from domain.refusal import Refusal
from projections.secrets import Viewer
from projections.view import View
from replays.files import write_records
from replays.game_records import seen_records
from replays.record import Record
from server.games.callers import COMMANDER, VIEWER, Participant, Watcher, ended, game_of, give_as
from server.games.commands import Acknowledgement
from server.games.keys import GAME_COMMANDS, GAMES
from server.games.live_game import LiveGame
from server.http.downloads import attachment
from server.http.roles import PUBLIC
from server.http.routing import Routes

routes = Routes("Games")


class ViewQuery(Struct):
    at: Annotated[int, Meta(ge=1)] | None = None
    seat: Literal["1", "2", "3", "4", "all"] | None = field(default=None, name="as")


class RecordsQuery(Struct):
    after: Annotated[int, Meta(ge=0)] = 0


class Records(Struct):
    records: list[Record]


class ClosingReceipt(Struct):
    receipt: str


@routes("GET", "/api/games/{id}", VIEWER)
async def get_view(request: web.Request, who: Watcher, query: ViewQuery) -> View:
    """The view, now or `at` a seq.

    Once the game has ended, `as` gives what a seat knew then, or with `all` everything.
    """
    game, viewer = who
    if isinstance(viewer, int):
        await request.app[GAME_COMMANDS].arrive(game, viewer)
    if query.seat:
        viewer = _past_viewer(game, query.seat)
    if query.at is None:
        return game.view(viewer)
    if query.at > game.head.seq:
        raise Refusal("not_found", f"the last record is seq {game.head.seq}")
    return game.view(viewer, past=await request.app[GAMES].state_at(game, query.at))


@routes(
    "POST",
    "/api/games/{id}/commands",
    COMMANDER,
    headers={
        "Idempotency-Key": "1 to 64 ASCII characters. A repeat gets the first answer, and changes nothing."
    },
)
async def give_command(request: web.Request, who: Participant, body: Command) -> Acknowledgement:
    """Give a command. The answer comes once all of it is on disk."""
    key = request.headers.get("Idempotency-Key")
    return await give_as(request.app, who, body, key, by_page=False)


@routes("GET", "/api/games/{id}/events", VIEWER)
async def get_records(request: web.Request, who: Watcher, query: RecordsQuery) -> Records:
    """The records, as this viewer may see them."""
    game, viewer = who
    records = await request.app[GAMES].records(game, query.after)
    return Records(seen_records(records, game.record_viewer(viewer)))


@routes("GET", "/api/games/{id}/replay", PUBLIC, media_type="application/x-ndjson")
async def get_replay(request: web.Request) -> web.Response:
    """The replay file of a game that has ended."""
    game = ended(await game_of(request))
    content = write_records(await request.app[GAMES].records(game))
    return attachment(content, "application/x-ndjson", f"parobots-{game.id}.jsonl")


@routes("GET", "/api/games/{id}/receipt", PUBLIC)
async def get_closing_receipt(request: web.Request) -> ClosingReceipt:
    """The server's signed word for the whole of a game that has ended."""
    return ClosingReceipt(request.app[GAME_COMMANDS].closing_receipt(ended(await game_of(request))))


def _past_viewer(game: LiveGame, seat: str) -> Viewer:
    seats = len(ended(game).state.players)
    if seat == "all":
        return "all"
    if int(seat) > seats:
        raise Refusal("not_found", f"this game has {seats} seats")
    return int(seat)
