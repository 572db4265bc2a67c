"""The organiser's routes for the server itself."""

import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from domain.limits import BACKUPS_KEPT, MAX_BACKUP_BYTES, MAX_BACKUP_NAME_LENGTH
from domain.refusal import Refusal
from server.http.addresses import is_at_the_server
from server.http.downloads import file_attachment
from server.http.jobs import in_thread
from server.http.roles import ORGANISER
from server.http.routing import Routes, pass_body
from server.maintenance.access import require_at_the_server, require_may_download
from server.maintenance.backups import Backups
from server.maintenance.restoring import Outcome, Restoring
from server.runtime.context import RUNTIME
from server.store.backup_folder import Backup
from server.store.keys import STORE

routes = Routes("Looking after the server")

SQLITE_FILE = "application/vnd.sqlite3"

# Neither is set on PostgreSQL.
BACKUPS = web.AppKey("backups", Backups)
RESTORING = web.AppKey("restoring", Restoring)


class BackupsState(Struct):
    """`kept` is the number of each reason. `failing` says that the last backup could not be written."""

    folder: str
    kept: int
    failing: bool
    last_restore: Outcome | None


class ServerState(Struct):
    """`started` changes with each restore. `backups` is null on PostgreSQL."""

    version: str
    database: str
    started: int
    at_the_server: bool
    backups: BackupsState | None


class BackupList(Struct):
    backups: list[Backup]


class RestoreBegun(Struct):
    """It is over when `GET /api/server` gives another `started`."""

    started: int


class UploadedBackup(Struct):
    name: Annotated[str, Meta(max_length=MAX_BACKUP_NAME_LENGTH)] = "the file"


@routes("GET", "/api/server", ORGANISER)
async def get_server(request: web.Request) -> ServerState:
    """The version, and where the data is."""
    app, state = request.app, None
    if backups := app.get(BACKUPS):
        state = BackupsState(
            str(backups.folder.path), BACKUPS_KEPT, backups.failing, app[RESTORING].last_outcome
        )
    return ServerState(
        version("parobots"), app[STORE].location, app[RUNTIME].started, is_at_the_server(request), state
    )


@routes("POST", "/api/server/stop", ORGANISER)
async def stop_server(request: web.Request) -> None:
    """Stop the server, as Ctrl-C does. On SQLite only."""
    _backups(request)
    request.app[RUNTIME].lifecycle.ask_to_stop()


@routes("GET", "/api/backups", ORGANISER)
async def list_backups(request: web.Request) -> BackupList:
    """The kept backups, the newest first. PostgreSQL has none."""
    backups = request.app.get(BACKUPS)
    return BackupList(await backups.kept() if backups else [])


@routes("POST", "/api/backups", ORGANISER, status=201)
async def back_up(request: web.Request) -> Backup:
    """Make a backup, and keep it."""
    return await _backups(request).make("manual")


@routes("GET", "/api/backups/{name}", ORGANISER, media_type=SQLITE_FILE)
async def download_backup(request: web.Request) -> web.FileResponse:
    """A backup, as a SQLite file.

    One that holds a game which is still running is given only at the server's own computer,
    and to nobody if that game is of a prize event.
    """
    file = _kept_file(request)
    await require_may_download(request, file)
    return file_attachment(file, SQLITE_FILE)


@routes("DELETE", "/api/backups/{name}", ORGANISER)
async def delete_backup(request: web.Request) -> None:
    """Delete a backup, and with it the names erased since. Only at the server's own computer."""
    file = _kept_file(request)
    require_at_the_server(request, "a backup is deleted")
    try:
        file.unlink()
    except OSError as error:
        raise Refusal("backup_failed", f"the backup could not be deleted: {error}") from None


@routes("POST", "/api/backups/{name}/restore", ORGANISER, status=202)
async def restore_kept(request: web.Request) -> RestoreBegun:
    """Check a kept backup, and start the server again on it. Only at the server's own computer."""
    restoring, kept = _restoring(request), _kept_file(request)
    await restoring.begin(kept.name, lambda file: in_thread(request, shutil.copyfile, kept, file))
    return RestoreBegun(request.app[RUNTIME].started)


@routes("POST", "/api/server/restore", ORGANISER, status=202)
async def restore_uploaded(request: web.Request, query: UploadedBackup) -> RestoreBegun:
    """The same for the SQLite file that is the body. A refusal calls it by `name`."""

    async def receive(file: Path) -> None:
        with file.open("wb") as written:
            await pass_body(request, written.write, MAX_BACKUP_BYTES)
        await ORGANISER.admit_again(request)

    await _restoring(request).begin(query.name, receive)
    return RestoreBegun(request.app[RUNTIME].started)


def _backups(request: web.Request) -> Backups:
    if BACKUPS not in request.app:
        raise Refusal("not_sqlite", "on PostgreSQL this is the operator's work: see docs/operations.md")
    return request.app[BACKUPS]


def _restoring(request: web.Request) -> Restoring:
    _backups(request)
    # A game's seed is public once it ends, so whoever can bring it back knows its secrets.
    require_at_the_server(request, "a backup is restored")
    return request.app[RESTORING]


def _kept_file(request: web.Request) -> Path:
    folder = _backups(request).folder
    return folder.path / folder.find(request.match_info["name"]).name
