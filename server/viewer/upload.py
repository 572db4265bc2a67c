"""Takes a replay, a scoresheet or an archive from a form, and says what is wrong with it."""

import asyncio
from typing import NamedTuple

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from domain.limits import MAX_FORM_FIELDS, MAX_UPLOAD_BYTES, WAITING_UPLOADS
from domain.messages import Phrase
from domain.refusal import KnownError, Refusal
from projections.language import Language
from projections.phrases import Phrases
from replays.archive.files import ArchiveReader, WholeChampionship, game_path
from replays.archive.games import ArchivedGame, games_in, is_tournament_archive
from replays.encodings import ENCODINGS, Encoding
from replays.errors import Unreadable
from replays.game_file import read_game
from replays.record import Record
from replays.scoresheet import SheetError
from server.http.callers import address_of
from server.http.jobs import in_process, in_thread
from server.http.problems import CONFLICT, STATUS_OF_CODE
from server.http.web.pages import language_of, render
from server.runtime.context import RUNTIME
from server.runtime.limits import Throttle
from server.runtime.pacing import out_of_line
from server.viewer.prepared_replay import PreparedReplay, ReplayInput, TooLong, prepare
from server.viewer.replay_cache import REPLAY_CACHE
from server.viewer.shared_files import keep_archive, keep_file, opened_archive
from server.viewer.sources import file_source
from server.viewer.uploaded_files import UploadedArchive, id_of

_ = Phrases(__name__)

UPLOAD_RATE = web.AppKey("upload_rate", Throttle)

_REFUSALS = {
    "malformed": _("No file arrived. Choose one and try again."),
    "too_large": _(
        "The file is larger than {size} MB, and no game is that long. "
        "If it is an archive, unpack it and choose a game from the folder “games”.",
        size=MAX_UPLOAD_BYTES // 2**20,
    ),
    "too_slow": _("The file took too long to arrive. Try again."),
    "too_fast": _("Too many files at once. Wait a moment and try again."),
}


FORGOTTEN = _("The server no longer remembers that file. Open it again.")


class Door(NamedTuple):
    """A page that asks for a file. The game then opens under its `path`."""

    path: str
    template: str

    def page(self, request: web.Request, error: KnownError | None = None, **shown: object) -> web.Response:
        """Says why the last file cannot be shown."""
        language = language_of(request)
        words, detail = _words_for(error) if error else (None, None)
        return render(
            request,
            self.template,
            status=_status_of(error) if error else 200,
            door=self.path,
            problem=words and words(language),
            detail=detail,
            limit=MAX_UPLOAD_BYTES,
            too_large=_REFUSALS["too_large"](language),
            **{"archive": None, **shown},
        )

    async def get(self, request: web.Request) -> web.Response:
        """`archive` lists an opened archive's games, and `game` opens one of them."""
        archive_id, game = request.query.get("archive"), request.query.get("game")
        if archive_id is None:
            return self.page(request)
        archive = await opened_archive(request, archive_id)
        if archive is None:
            return self.page(request, Refusal("not_found", FORGOTTEN))
        if game not in {each.id for each in archive.games}:
            return self.page(request, archive=archive_id, games=archive.games)
        try:
            request.app[UPLOAD_RATE].spend(address_of(request))
            content = await in_thread(request, _replay_in, archive, str(game), backlog=WAITING_UPLOADS)
            file_id = await _keep_game(request, content, None)
        except KnownError as error:
            return self.page(request, error, archive=archive_id, games=archive.games)
        rest = request.rel_url.without_query_params("archive", "game").query
        raise web.HTTPSeeOther(request.rel_url.with_path(f"{self.path}/file/{file_id}").with_query(rest))

    async def post(self, request: web.Request) -> web.Response:
        try:
            request.app[UPLOAD_RATE].spend(address_of(request))
            content, encoding = await _form_in(request)
            if is_tournament_archive(content):
                archive = UploadedArchive(
                    content, await in_process(request, WAITING_UPLOADS, _games, content)
                )
                raise web.HTTPSeeOther(f"{self.path}?archive={await keep_archive(request, archive)}")
            file_id = await _keep_game(request, content, encoding)
        except KnownError as error:
            return self.page(request, error)
        raise web.HTTPSeeOther(f"{self.path}/file/{file_id}")


def _games(content: bytes) -> list[ArchivedGame]:
    try:
        return games_in(ArchiveReader(content))
    except WholeChampionship:
        raise Unreadable(
            _("This is a championship's archive. Unpack it, and choose a file from its “sections” folder.")
        ) from None
    except Unreadable:
        raise Unreadable(_("This is a tournament's archive, but it is damaged. Download it again.")) from None


def _replay_in(archive: UploadedArchive, game: str) -> bytes:
    return ArchiveReader(archive.content).read(game_path(game), MAX_UPLOAD_BYTES)


async def _keep_game(request: web.Request, content: bytes, encoding: Encoding | None) -> str:
    language = language_of(request)
    records, file_id, prepared = await in_process(
        request, WAITING_UPLOADS, _opened, content, encoding, language
    )
    request.app[REPLAY_CACHE].keep(file_source(file_id, records), language, prepared)
    return await keep_file(request, records, file_id)


def _opened(
    content: bytes, encoding: Encoding | None, language: Language
) -> tuple[list[Record], str, PreparedReplay]:
    """Runs in a worker process."""
    records = read_game(content, encoding)
    return records, id_of(records), prepare(ReplayInput(records), language)


async def _form_in(request: web.Request) -> tuple[bytes, Encoding | None]:
    """The form's `file`, and the `encoding` that it may name for a scoresheet."""
    if request.content_type != "multipart/form-data":
        raise Refusal("malformed", "send a multipart form")
    given: dict[str, bytes] = {}
    try:
        async with out_of_line(), asyncio.timeout(request.app[RUNTIME].limits.body_seconds):
            fields = await request.multipart()
            for _field in range(MAX_FORM_FIELDS):
                field = await fields.next()
                if not isinstance(field, BodyPartReader):
                    break
                content = await _content_of(field)
                if field.name in ("file", "encoding"):
                    given.setdefault(field.name, content)
    except TimeoutError:
        raise Refusal("too_slow", "the form came too slowly") from None
    except (ValueError, AssertionError, HttpProcessingError):
        raise Refusal("malformed", "the form is broken") from None
    if "file" not in given:
        raise Refusal("malformed", "the form has no file")
    named = given.get("encoding")
    encoding = next((each for each in ENCODINGS if each.encode() == named), None)
    if named and not encoding:
        raise Refusal("malformed", _("That encoding is unknown. Choose one from the list."))
    return given["file"], encoding


async def _content_of(field: BodyPartReader) -> bytes:
    content = bytearray()
    while not field.at_eof():
        content += await field.read_chunk(2**16)
        if len(content) > MAX_UPLOAD_BYTES:
            raise Refusal("too_large", "the file is too large")
    return bytes(content)


def _words_for(error: KnownError) -> tuple[Phrase, str | None]:
    """An error that has English alone gets general words, with its own as a detail for a programmer."""
    match error:
        case KnownError() if error.phrase:
            return error.phrase, None
        case Refusal() if error.code in _REFUSALS:
            return _REFUSALS[error.code], None
        case Unreadable() if error.line:
            words = _("Line {line} of the file is damaged, so it cannot be read.", line=error.line)
        case Unreadable():
            words = _("This is not a replay that this Parobots can read.")
        case _:
            words = _("The very first record fails the check, so there is nothing to show.")
    return words, str(error)


def _status_of(error: KnownError) -> int:
    match error:
        case TooLong():
            code = "too_large"
        case Refusal() if error.phrase or error.code in _REFUSALS:
            code = error.code
        case Unreadable() if not isinstance(error, SheetError):
            code = "malformed"
        case _:
            code = "illegal"
    return STATUS_OF_CODE.get(code, CONFLICT)
