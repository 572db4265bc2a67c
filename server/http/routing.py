"""Routes whose annotations both decode the request and describe it in the OpenAPI page.

Each route has a role, which admits the caller before the query or the body is read. A handler takes the
request, and may take `who` (whom the role admitted), `query` and `body`. It returns a struct to send as JSON,
None for 204, or a response of its own. Its docstring's first line is its summary.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from domain.refusal import Refusal
from replays import strict_json
from replays.errors import Unreadable
from server.http.roles import Role
from server.runtime.context import RUNTIME
from server.runtime.pacing import out_of_line

HandlerT = TypeVar("HandlerT", bound=Callable[..., Awaitable[Any]])

_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True, eq=False)
class Operation:
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    hints: dict[str, Any]
    tag: str | None
    status: int
    role: Role[object]
    media_type: str
    headers: dict[str, str]
    body_bytes: int | None
    takes_file: str | None

    async def handle(self, request: web.Request) -> web.StreamResponse:
        who = await self.role.admit(request)
        arguments = {}
        if "query" in self.hints:
            arguments["query"] = read_query(request, self.hints["query"])
        if "body" in self.hints:
            must_wait = not request.content.is_eof()
            arguments["body"] = await read_json(request, self.hints["body"], self.body_bytes)
            if must_wait:
                who = await self.role.admit_again(request)
        if "who" in self.hints:
            arguments["who"] = who
        reply = await self.handler(request, **arguments)
        if isinstance(reply, web.StreamResponse):
            return reply
        if reply is None:
            return web.Response(status=204)
        headers = {"Cache-Control": "no-store"}
        return web.Response(
            status=self.status, body=_encode(reply), content_type=self.media_type, headers=headers
        )


OPERATIONS = web.AppKey("operations", list[Operation])


class Routes:
    """`tag` is their heading in the API's description. Pages have none, and are left out of it."""

    def __init__(self, tag: str | None = None) -> None:
        self._tag = tag
        self._operations: list[Operation] = []

    def __call__(
        self,
        method: str,
        path: str,
        role: Role[object],
        *,
        status: int = 200,
        media_type: str = "application/json",
        headers: dict[str, str] | None = None,
        body_bytes: int | None = None,
        takes_file: str | None = None,
    ) -> Callable[[HandlerT], HandlerT]:
        """`headers` (names and meanings) and `takes_file` (a raw body's media type) only describe.

        The handler reads both.
        """

        def add(handler: HandlerT) -> HandlerT:
            hints = get_type_hints(handler, include_extras=True)
            if "who" in hints and hints["who"] != get_type_hints(role.admit)["return"]:
                raise TypeError(f"{method} {path}: `who` is not of the type that the role admits")
            self._operations.append(
                Operation(
                    method,
                    path,
                    handler,
                    hints,
                    self._tag,
                    status,
                    role,
                    media_type,
                    headers or {},
                    body_bytes,
                    takes_file,
                )
            )
            return handler

        return add

    def install(self, app: web.Application) -> None:
        for operation in self._operations:
            app.router.add_route(operation.method, operation.path, operation.handle)
            if operation.method == "GET":
                app.router.add_route("HEAD", operation.path, operation.handle)
        app[OPERATIONS].extend(operation for operation in self._operations if operation.tag)


async def read_body(request: web.Request, limit: int | None = None) -> bytes:
    body = bytearray()
    await pass_body(request, body.extend, limit)
    return bytes(body)


async def pass_body(request: web.Request, take: Callable[[bytes], object], limit: int | None = None) -> None:
    """Refuses a body over the limit without reading the rest of it."""
    limits = request.app[RUNTIME].limits
    limit = limit or limits.body_bytes
    too_large = Refusal("too_large", f"the body is larger than {limit // 1024} KiB")
    if (request.content_length or 0) > limit:
        raise too_large
    size = 0
    try:
        async with (
            nullcontext() if request.content.is_eof() else out_of_line(),
            asyncio.timeout(limits.body_seconds),
        ):
            async for chunk in request.content.iter_any():
                size += len(chunk)
                if size > limit:
                    raise too_large
                take(chunk)
    except TimeoutError:
        raise Refusal("too_slow", f"the body did not arrive in {limits.body_seconds:g} seconds") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise Unreadable("the body is cut short, or not encoded as its headers say") from None


async def read_json(request: web.Request, kind: Any, limit: int | None = None) -> Any:
    body = await read_body(request, limit)
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = ""
    if not text.strip() or "\0" in text:
        raise Unreadable("the body must be JSON, in UTF-8")
    return strict_json.convert(strict_json.parse(text), kind)


def read_query(request: web.Request, kind: Any) -> Any:
    try:
        return msgspec.convert(dict(request.query), kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(f"in the query: {str(error)[:200]}") from None
