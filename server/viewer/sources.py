"""The two things that an address can show: a game of this server, and a file that someone opened."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from aiohttp import web

from domain.events import TournamentTable
from domain.refusal import Refusal
from replays.record import Record
from server.games.keys import GAMES
from server.games.live_game import LiveGame
from server.games.real_names import real_names
from server.games.service import Games
from server.viewer.prepared_replay import ReplayInput
from server.viewer.shared_files import opened_file


class Source(NamedTuple):
    """`path` follows /watch/ and /audit/. `length` and `names` tell whether to `load` it again.

    Only a game of this server has a `table`, since a file may claim any.
    """

    path: str
    length: int
    names: tuple[str, ...]
    load: Callable[[], Awaitable[ReplayInput]]
    table: TournamentTable | None = None


async def source_of(request: web.Request, with_real_names: bool = False) -> Source:
    if "file" not in request.match_info:
        games = request.app[GAMES]
        game = await games.get(request.match_info["id"])
        return game_source(games, game, await real_names(games.store, game) if with_real_names else ())
    file_id = request.match_info["file"]
    records = await opened_file(request, file_id)
    if records is None:
        raise Refusal("not_found", "the server no longer remembers this file; open it again")
    return file_source(file_id, records)


def game_source(games: Games, game: LiveGame, own_names: Sequence[str] = ()) -> Source:
    names = tuple(own_names or (game.shown_names() if game.typed_names else ()))

    async def load() -> ReplayInput:
        records = await games.records(game)
        return ReplayInput(records, not game.state.over, names)

    return Source(game.id, game.head.seq, names, load, game.created.tournament or None)


def file_source(file_id: str, records: Sequence[Record]) -> Source:
    async def load() -> ReplayInput:
        return ReplayInput(records)

    return Source(f"file/{file_id}", len(records), (), load)


async def replay_after_the_end(source: Source) -> ReplayInput:
    replay = await source.load()
    if replay.running:
        raise Refusal("not_ended", "the game has not ended, so its secrets are still closed", "H1")
    return replay
