"""Keeps the organiser's token from showing secrets by way of backups, which hold running games' seeds."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web

from domain.refusal import Refusal
from server.http.addresses import is_at_the_server
from server.http.jobs import in_thread
from server.store.base import GAME_STREAMS
from server.store.keys import STORE
from server.store.sqlite_files import connect

RUNNING = "SELECT id FROM games WHERE status = 'playing'"
FINISHED_AMONG = "SELECT id FROM games WHERE status != 'playing' AND id IN (SELECT value FROM json_each(?))"
SEALED_AMONG = (
    "SELECT json_extract(data, '$.tournament.sealed') FROM records "
    "WHERE seq = 1 AND stream IN (SELECT value FROM json_each(?))"
)


def require_at_the_server(request: web.Request, what: str) -> None:
    if not is_at_the_server(request):
        raise Refusal("not_at_the_server", f"{what} only at the server's own computer")


async def require_may_download(request: web.Request, file: Path) -> None:
    store = request.app[STORE]
    try:
        running = {id for (id,) in await in_thread(request, _query, file, RUNNING)}
        # After a restore, the live store may lack a game of the file's, or be playing one that ended there.
        finished = await store.query(FINISHED_AMONG, _json(running))
        running -= {id for (id,) in finished}
        running |= {id for (id,) in await store.query(RUNNING)}
        streams = _json(GAME_STREAMS + id for id in running)
        sealed = [flag for (flag,) in await in_thread(request, _query, file, SEALED_AMONG, streams)]
    except sqlite3.Error:
        raise Refusal("damaged_file", f"{file.name} is too damaged to tell what secrets it holds") from None
    if any(sealed):
        raise Refusal("sealed", "this backup holds the secrets of a prize game that is still running", "H1")
    if sealed:
        require_at_the_server(request, "a backup that holds a running game is given")


def _query(file: Path, sql: str, *parameters: str) -> list[Any]:
    with closing(connect(file, "ro")) as db:
        return db.execute(sql, parameters).fetchall()


def _json(texts: Iterable[str]) -> str:
    return msgspec.json.encode(list(texts)).decode()
