"""Takes a replay or a scoresheet from a form, and says in the reader's language what is wrong with it."""

import asyncio

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from domain.limits import MAX_FORM_FIELDS, MAX_UPLOAD_BYTES, WAITING_UPLOADS
from domain.messages import Phrase
from domain.refusal import KnownError, Refusal
from projections.language import Language
from projections.phrases import Phrases
from replays.errors import Unreadable
from replays.game_file import read_game
from replays.record import Record
from replays.scoresheet import SheetError
from server.http.callers import address_of
from server.http.jobs import in_process
from server.http.problems import STATUS_OF_CODE
from server.http.web.pages import language_of, render
from server.runtime.context import RUNTIME
from server.runtime.limits import Throttle
from server.runtime.pacing import out_of_line
from server.viewer.prepared_replay import PreparedReplay, ReplayInput, TooLong, prepare
from server.viewer.replay_cache import REPLAY_CACHE
from server.viewer.sources import file_source
from server.viewer.uploaded_files import UPLOADED_FILES, id_of

_ = Phrases(__name__)

UPLOAD_RATE = web.AppKey("upload_rate", Throttle)

_REFUSALS = {
    "malformed": _("No file arrived. Choose one and try again."),
    "too_large": _(
        "The file is larger than {size} MB, and no game is that long.", size=MAX_UPLOAD_BYTES // 2**20
    ),
    "too_slow": _("The file took too long to arrive. Try again."),
    "too_fast": _("Too many files at once. Wait a moment and try again."),
}


def upload_page(request: web.Request, template: str, error: KnownError | None = None) -> web.Response:
    """A page that asks for a file, and says why the last one cannot be shown."""
    language = language_of(request)
    words, detail = _words_for(error) if error else (None, None)
    return render(
        request,
        template,
        status=_status_of(error) if error else 200,
        problem=words and words(language),
        detail=detail,
        limit=MAX_UPLOAD_BYTES,
        too_large=_REFUSALS["too_large"](language),
    )


async def keep_upload(request: web.Request) -> str:
    """Keeps the form's `file`, and gives its id. Raises a KnownError."""
    language = language_of(request)
    request.app[UPLOAD_RATE].spend(address_of(request))
    content = await _file_in(request)
    records, file_id, prepared = await in_process(request, WAITING_UPLOADS, _opened, content, language)
    request.app[REPLAY_CACHE].keep(file_source(file_id, records), language, prepared)
    return request.app[UPLOADED_FILES].put(records, file_id)


def _opened(content: bytes, language: Language) -> tuple[list[Record], str, PreparedReplay]:
    """Runs in a worker process."""
    records = read_game(content)
    return records, id_of(records), prepare(ReplayInput(records), language)


async def _file_in(request: web.Request) -> bytes:
    if request.content_type != "multipart/form-data":
        raise Refusal("malformed", "send a multipart form")
    try:
        async with out_of_line(), asyncio.timeout(request.app[RUNTIME].limits.body_seconds):
            fields = await request.multipart()
            for _field in range(MAX_FORM_FIELDS):
                field = await fields.next()
                if not isinstance(field, BodyPartReader):
                    break
                content = await _content_of(field)
                if field.name == "file":
                    return content
    except TimeoutError:
        raise Refusal("too_slow", "the form came too slowly") from None
    except (ValueError, AssertionError, HttpProcessingError):
        raise Refusal("malformed", "the form is broken") from None
    raise Refusal("malformed", "the form has no file")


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
    return STATUS_OF_CODE[code]
