"""Takes a replay or a scoresheet from a form, and says in the reader's language what is wrong with it."""

import asyncio
import re

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from domain.refusal import Refusal
from projections.language import N_, Language, translator
from replays.errors import CheckFailed, Unreadable
from replays.game_file import read_game
from replays.record import Record
from replays.scoresheet import SheetError
from server.http.callers import address_of
from server.http.jobs import in_process
from server.http.problems import STATUS_OF_CODE
from server.http.web.pages import language_of, render
from server.runtime.context import RUNTIME
from server.runtime.limits import WAITING_UPLOADS, Rate, Throttle
from server.viewer.prepared_replay import MAX_RECORDS, PreparedReplay, ReplayInput, TooLong, prepare
from server.viewer.replay_cache import REPLAY_CACHE
from server.viewer.sources import file_source
from server.viewer.uploaded_files import UPLOADED_FILES, id_of

MAX_UPLOAD_BYTES = 4 * 2**20
MAX_FORM_FIELDS = 8
UPLOADS_PER_ADDRESS = Rate(60, 1)
UPLOAD_RATE = web.AppKey("upload_rate", Throttle)

_REFUSALS = {
    "malformed": N_("No file arrived. Choose one and try again."),
    "too_large": N_("The file is larger than {size} MB, and no game is that long."),
    "too_slow": N_("The file took too long to arrive. Try again."),
    "too_fast": N_("Too many files at once. Wait a moment and try again."),
}


class Trouble(Exception):
    """Why there is nothing to show. `detail` is the reader's or the checker's own English wording."""

    def __init__(self, status: int, text: str, detail: str | None = None) -> None:
        # All three, so that it can be pickled.
        super().__init__(status, text, detail)
        self.status = status
        self.text = text
        self.detail = detail


def open_page(request: web.Request, trouble: Trouble | None = None) -> web.Response:
    return render(
        request,
        "viewer/open.html",
        status=trouble.status if trouble else 200,
        trouble=trouble,
        limit=MAX_UPLOAD_BYTES,
        too_large=_refusal_text("too_large", language_of(request)),
    )


async def keep_upload(request: web.Request) -> str:
    """Keeps the form's `file`, and gives its id. Raises Trouble."""
    language = language_of(request)
    try:
        request.app[UPLOAD_RATE].spend(address_of(request))
        content = await _file_in(request)
        records, file_id, prepared = await in_process(request, WAITING_UPLOADS, _opened, content, language)
    except Refusal as error:
        raise trouble_of(error, language) from None
    request.app[REPLAY_CACHE].keep(file_source(file_id, records), language, prepared)
    return request.app[UPLOADED_FILES].put(records, file_id)


def _opened(content: bytes, language: Language) -> tuple[list[Record], str, PreparedReplay]:
    """Runs in a worker process."""
    try:
        records = read_game(content)
        return records, id_of(records), prepare(ReplayInput(records), language)
    except (Refusal, Unreadable, CheckFailed) as error:
        raise trouble_of(error, language) from None


async def _file_in(request: web.Request) -> bytes:
    if request.content_type != "multipart/form-data":
        raise Refusal("malformed", "send a multipart form")
    try:
        async with asyncio.timeout(request.app[RUNTIME].limits.body_seconds):
            fields = await request.multipart()
            for _ in range(MAX_FORM_FIELDS):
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


def _refusal_text(code: str, language: Language) -> str:
    return translator(language, __name__)(_REFUSALS[code], size=MAX_UPLOAD_BYTES // 2**20)


def trouble_of(error: Exception, language: Language) -> Trouble:
    _ = translator(language, __name__)
    match error:
        case SheetError():
            return Trouble(422, error.say(language))
        case Refusal() if error.code in _REFUSALS:
            return Trouble(STATUS_OF_CODE[error.code], _refusal_text(error.code, language))
        case TooLong():
            return Trouble(413, _("The file has too many records: the limit is {limit}.", limit=MAX_RECORDS))
        case CheckFailed() | Refusal():
            return Trouble(
                422, _("The very first record fails the check, so there is nothing to show."), str(error)
            )
    if line := re.match(r"line (\d+):", str(error)):
        return Trouble(
            400, _("Line {line} of the file is damaged, so it cannot be read.", line=line[1]), str(error)
        )
    return Trouble(400, _("This is not a replay that this Parobots can read."), str(error))
