"""Sends every answer: compressed where that helps, and in pieces, so that no client can pile up memory."""

import asyncio
import re
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from cachetools import LRUCache

from domain.refusal import Refusal
from server.http.callers import known_caller
from server.http.connections import CONNECTIONS
from server.http.problems import problem_response
from server.identity.people import is_trusted
from server.runtime.pacing import charge, end_turn

PIECE_BYTES = 64 * 1024
# A smaller answer fits in one packet anyway.
LEAST_COMPRESSED_BYTES = 1024
COMPRESSION_LEVEL = 4
GZIP = 16 + zlib.MAX_WBITS
KEPT_COMPRESSED_BYTES = 8 * 2**20
# aiohttp accepts a connection and unpacks the start of its body before any request is timed.
RECONNECTING_SECONDS = 0.001

_TEXT = re.compile(r"text/|.*(json|xml|javascript)$")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
# By ETag, which is a hash of the content.
_compressed: LRUCache[str, bytes] = LRUCache(KEPT_COMPRESSED_BYTES, len)


async def deliver(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Returns once the client has taken all but the last piece, or has been dropped."""
    response, transport = await handler(request), request.transport
    if transport is None or response.prepared:
        return response
    # aiohttp sends a file from the disk itself, once every middleware has returned.
    if isinstance(response, web.FileResponse):
        return response
    connections, body = request.app[CONNECTIONS], _body_of(response)
    if not connections.make_room(body) and len(body) > PIECE_BYTES and _may_wait(request):
        response = problem_response(Refusal("too_fast", "too many large answers are on their way; try again"))
        body = _body_of(response)
    if isinstance(response, web.Response) and body:
        body = _encode(request, response, body)
    # Reading the rest of a refused body away would unpack all of it.
    if must_close := hdrs.CONTENT_ENCODING in request.headers and not request.content.is_eof():
        response.force_close()
        charge(RECONNECTING_SECONDS)
    end_turn()
    connections.sending(transport, body)
    with suppress(ConnectionError):
        await response.prepare(request)
        await response.write_eof()
    if must_close:
        transport.close()
    return response


def _body_of(response: web.StreamResponse) -> bytes:
    return response.body if isinstance(response, web.Response) and isinstance(response.body, bytes) else b""


def _may_wait(request: web.Request) -> bool:
    """Asking again does no harm, and it is no official who asks."""
    return request.method == hdrs.METH_GET and not is_trusted(known_caller(request))


def _encode(request: web.Request, response: web.Response, body: bytes) -> bytes:
    """Gives what the answer holds in memory until it is sent."""
    pieces: Iterable[bytes] | None = None
    if len(body) >= LEAST_COMPRESSED_BYTES and _TEXT.match(response.content_type):
        response.headers.add(hdrs.VARY, hdrs.ACCEPT_ENCODING)
        if _TAKES_GZIP.search(request.headers.get(hdrs.ACCEPT_ENCODING, "")):
            response.headers[hdrs.CONTENT_ENCODING] = "gzip"
            if response.etag or len(body) <= PIECE_BYTES:
                response.body = body = _whole(body, response.headers.get(hdrs.ETAG))
            else:
                pieces = _gzipped(_cut(body))
    if pieces is None and len(body) > PIECE_BYTES:
        response.headers[hdrs.CONTENT_LENGTH] = str(len(body))
        pieces = _cut(body)
    if pieces is not None:
        response.body = _one_by_one(request, pieces, body)
    return body


def _whole(body: bytes, tag: str | None) -> bytes:
    if tag and tag in _compressed:
        return _compressed[tag]
    packed = zlib.compress(body, COMPRESSION_LEVEL, GZIP)
    if tag:
        _compressed[tag] = packed
    return packed


def _cut(body: bytes) -> Iterator[bytes]:
    return (body[start : start + PIECE_BYTES] for start in range(0, len(body), PIECE_BYTES))


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(COMPRESSION_LEVEL, wbits=GZIP)
    yield from map(packer.compress, pieces)
    yield packer.flush()


async def _one_by_one(request: web.Request, pieces: Iterable[bytes], body: bytes) -> AsyncIterator[bytes]:
    """aiohttp asks for the next only when the client has room for it."""
    for piece in pieces:
        if request.transport is None or request.transport.is_closing():
            raise ConnectionResetError
        request.app[CONNECTIONS].sending(request.transport, body)
        if piece:
            yield piece
        await asyncio.sleep(0)
