"""The impact page. Its script lists games, has a few at a time played again, and then asks for standings.

So the server holds nothing between two requests, and closing the page ends the work.
"""

from collections.abc import Sequence
from typing import Annotated

from aiohttp import web
from msgspec import Meta

from domain.club_rules import ClubRules
from domain.limits import (
    IMPACTS_AT_ONCE,
    MAX_ORGANISER_BODY_BYTES,
    MAX_UPLOAD_BYTES,
    MOST_IMPACTS_SHOWN,
    WAITING_AUDITS,
)
from domain.refusal import KnownError, Refusal
from domain.scenario import Name
from domain.value import Value
from projections.language import Language
from projections.phrases import Phrases
from replays.archive.files import ArchiveReader, game_path
from replays.archive.stream import check_stream
from replays.files import read_records
from replays.impact import Impact, Move, Places, impact_on, moves_in
from replays.record import Record
from replays.verify import verify
from server.games.game_list import ended_games
from server.http.jobs import in_process, in_thread
from server.http.roles import ORGANISER, PUBLIC
from server.http.routing import Routes
from server.http.web.pages import language_of
from server.our_rules.api import checked
from server.store.base import GAME_STREAMS, Damaged, Store
from server.store.damage import sound_records
from server.store.keys import STORE
from server.tournaments.service import TOURNAMENTS
from server.viewer.shared_files import opened_archive, opened_file
from server.viewer.upload import FORGOTTEN, Door
from server.viewer.uploaded_files import UploadedArchive

_ = Phrases(__name__)

_DOOR = Door("/impact", "our_rules/impact.html")
_UNSOUND = _("Its record is damaged, or fails the check.")

pages = Routes()


class Among(Value, frozen=True):
    """An opened archive or file, or one event. With none of them, all the server's finished games."""

    archive: Name | None = None
    file: Name | None = None
    tournament: Name | None = None


class Listed(Value, frozen=True):
    games: list[str]
    at_once: int
    most_shown: int


class Batch(Value, frozen=True):
    rules: ClubRules
    games: Annotated[list[Name], Meta(max_length=IMPACTS_AT_ONCE)]
    among: Among = Among()


class Weighed(Value, frozen=True):
    """`table` is an event's id, a round and a table. A game has an `impact`, or else a `fault`."""

    game: str
    impact: Impact | None = None
    differs: bool = False
    table: tuple[str, int, int] | None = None
    fault: str | None = None


class WeighedGames(Value, frozen=True):
    games: list[Weighed]


class Changed(Value, frozen=True):
    """`places` are those that would change, by game."""

    among: Among
    places: dict[Name, Annotated[Places, Meta(min_length=2, max_length=4)]]


class Standings(Value, frozen=True):
    """`names` are by player, where the organiser has typed one."""

    title: str
    moves: list[Move]
    names: dict[int, str]


@pages("GET", "/impact", PUBLIC)
@pages("GET", "/impact/file/{file}", PUBLIC)
async def _get_page(request: web.Request) -> web.Response:
    return await _DOOR.get(request)


@pages("POST", "/impact", PUBLIC)
async def _take_file(request: web.Request) -> web.Response:
    return await _DOOR.post(request)


@pages("POST", "/impact/games", ORGANISER)
async def _list_games(request: web.Request, body: Among) -> Listed:
    if body.archive:
        games = [game.id for game in (await _archive(request, body.archive)).games]
    elif body.file:
        games = [body.file]
    elif body.tournament:
        state = (await request.app[TOURNAMENTS].cache.get(body.tournament)).state
        games = [game.id for game in state.games.values() if game.report]
    else:
        games = await ended_games(request.app[STORE])
    return Listed(games, IMPACTS_AT_ONCE, MOST_IMPACTS_SHOWN)


@pages("POST", "/impact/play", ORGANISER)
async def _play_again(request: web.Request, body: Batch) -> WeighedGames:
    rules, among = await checked(request, body.rules), body.among
    logs: Sequence[Sequence[Record] | None]
    if among.archive:
        logs = await in_thread(request, _logs_in, await _archive(request, among.archive), body.games)
    elif among.file:
        logs = [await opened_file(request, game) for game in body.games]
        if None in logs:
            raise Refusal("not_found", FORGOTTEN)
    else:
        logs = [await _stored_log(request.app[STORE], game) for game in body.games]
    games = list(zip(body.games, logs, strict=True))
    return WeighedGames(
        await in_process(request, WAITING_AUDITS, _weigh_all, games, rules, language_of(request))
    )


@pages("POST", "/impact/standings", ORGANISER, body_bytes=MAX_ORGANISER_BODY_BYTES)
async def _standings(request: web.Request, body: Changed) -> Standings:
    if body.among.archive:
        archive = await _archive(request, body.among.archive)
        return await in_process(request, WAITING_AUDITS, _archived_standings, archive.content, body.places)
    tournaments = request.app[TOURNAMENTS]
    state = (await tournaments.cache.get(body.among.tournament or "")).state
    moves = await in_thread(request, moves_in, state, body.places)
    names = await tournaments.personal_data.real_names(state.id, [move.player for move in moves])
    return Standings(state.settings.title, moves, names)


async def _archive(request: web.Request, id: str) -> UploadedArchive:
    if archive := await opened_archive(request, id):
        return archive
    raise Refusal("not_found", FORGOTTEN)


async def _stored_log(store: Store, game: str) -> list[Record] | None:
    try:
        return await sound_records(store, GAME_STREAMS + game) if game.isprintable() else None
    except Damaged:
        return None


def _logs_in(archive: UploadedArchive, games: list[str]) -> list[list[Record] | None]:
    reader = ArchiveReader(archive.content)

    def log_of(game: str) -> list[Record] | None:
        try:
            return read_records(reader.read(game_path(game), MAX_UPLOAD_BYTES))
        except KnownError:
            return None

    return [log_of(game) for game in games]


def _weigh_all(
    games: list[tuple[str, Sequence[Record] | None]], rules: ClubRules, language: Language
) -> list[Weighed]:
    return [_weigh(game, records, rules, language) for game, records in games]


def _weigh(game: str, records: Sequence[Record] | None, rules: ClubRules, language: Language) -> Weighed:
    try:
        played = verify(records) if records else None
        if not (records and played):
            return Weighed(game, fault=_UNSOUND(language))
        # Playing on would tell of cards that are still hidden.
        if not played.state.over:
            return Weighed(game, fault=_("The game has not ended yet.")(language))
        if played.created.origin == "whatif":
            return Weighed(game, fault=_("It is a what-if already.")(language))
        impact = impact_on(game, records, played, {}, rules)
    except Refusal as refusal:
        words = _("It cannot be set up under these rules ({rule}).", rule=refusal.rule or refusal.code)
        return Weighed(game, fault=words(language))
    except KnownError:
        return Weighed(game, fault=_UNSOUND(language))
    link = played.created.tournament
    return Weighed(game, impact, impact.differs, (link.id, link.round, link.table) if link else None)


def _archived_standings(archive: bytes, places: dict[str, Places]) -> Standings:
    state = check_stream(ArchiveReader(archive).stream()).state
    return Standings(state.settings.title, moves_in(state, places), {})
