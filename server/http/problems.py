"""Every error as an RFC 9457 problem with a stable code."""

from http import HTTPStatus

import msgspec
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from domain.messages import Language
from domain.refusal import Refusal
from domain.value import Value
from replays.errors import CheckFailed, Unreadable
from server.http.web.pages import language_of
from server.runtime import metrics
from server.store.base import Damaged, Unavailable

log = structlog.get_logger()

# Any other code means that the request does not fit the state of things.
CONFLICT = 409
STATUS_OF_CODE = {
    "malformed": 400,
    "no_token": 401,
    "bad_token": 401,
    "forbidden": 403,
    "not_found": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "too_large": 413,
    "illegal": 422,
    "too_fast": 429,
    "internal": 500,
    "unavailable": 503,
}
_CODE_OF_STATUS = {status: code for code, status in STATUS_OF_CODE.items()}


class Problem(Value, frozen=True, omit_defaults=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | None = None


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unreadable():
            return Refusal("malformed", error.phrase or str(error))
        case CheckFailed():
            return Refusal("illegal", str(error))
        case Damaged():
            return Refusal("damaged", f"the stored log of {error.stream} is damaged, so it was set aside")
        case Unavailable():
            metrics.UNAVAILABLE.inc()
            log.warning("the database is unavailable", cause=str(error))
            return Refusal(
                "unavailable", f"the database is unavailable ({error}); send it again with the same key"
            )
        case web.HTTPException():
            return Refusal(_CODE_OF_STATUS.get(error.status, "malformed"), error.reason)
    log.error("a request failed", exc_info=error)
    return Refusal("internal", "the server failed; its log says where")


def problem_response(refusal: Refusal, language: Language = "en") -> web.Response:
    status = STATUS_OF_CODE.get(refusal.code, CONFLICT)
    words = refusal.phrase(language) if refusal.phrase else refusal.message
    detail = words.encode(errors="replace").decode()
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, refusal.code, detail, refusal.rule)
    response = web.Response(
        status=status, body=msgspec.json.encode(problem), content_type="application/problem+json"
    )
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = "1"
    return response


@web.middleware
async def problems(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (web.HTTPRedirection, web.HTTPSuccessful, ConnectionError):
        raise
    except Exception as error:
        response = problem_response(as_refusal(error), language_of(request))
        if isinstance(error, web.HTTPMethodNotAllowed):
            response.headers["Allow"] = error.headers["Allow"]
        return response
