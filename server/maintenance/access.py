"""Keeps the organiser's token from showing secrets by way of backups, which hold running games' seeds."""

from contextlib import closing
from pathlib import Path

import msgspec
from aiohttp import web

from domain.refusal import Refusal
from server.http.addresses import is_local
from server.http.jobs import in_thread
from server.runtime.context import RUNTIME
from server.store.base import GAME_STREAMS
from server.store.keys import STORE
from server.store.sqlite_files import connect

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via")


def is_at_the_server(request: web.Request) -> bool:
    """Whether the caller sits at the computer where the database's files lie anyway."""
    if request.app[RUNTIME].config.behind_proxy or any(name in request.headers for name in PROXY_HEADERS):
        return False
    own, *_ = request.get_extra_info("sockname") or [None]
    return request.remote is not None and (request.remote == own or is_local(request.remote))


def require_at_the_server(request: web.Request, what: str) -> None:
    if not is_at_the_server(request):
        raise Refusal("not_at_the_server", f"{what} only at the server's own computer")


async def require_may_download(request: web.Request, file: Path) -> None:
    running = await request.app[STORE].query("SELECT id FROM games WHERE status = 'playing'")
    sealed = await in_thread(request, _are_sealed, file, [GAME_STREAMS + id for (id,) in running])
    if any(sealed):
        raise Refusal("sealed", "this backup holds the secrets of a prize game that is still running", "H1")
    if sealed:
        require_at_the_server(request, "a backup that holds a running game is given")


def _are_sealed(file: Path, streams: list[str]) -> list[bool]:
    """An answer for each of the games that the file holds."""
    with closing(connect(file, "ro")) as db:
        rows = db.execute(
            "SELECT json_extract(data, '$.tournament.sealed') FROM records "
            "WHERE seq = 1 AND stream IN (SELECT value FROM json_each(?))",
            [msgspec.json.encode(streams).decode()],
        )
        return [bool(sealed) for (sealed,) in rows]
