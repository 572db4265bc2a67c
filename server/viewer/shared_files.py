"""Opened files for every process of a cluster. A lone process keeps them in its memory alone."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from aiohttp import web

from domain.limits import MAX_OPENED_FILES_BYTES, OPENED_FILES_KEPT_MS, WAITING_UPLOADS
from replays.archive.files import ArchiveReader
from replays.archive.games import games_in
from replays.files import read_records, write_records
from replays.record import Record
from server.http.jobs import in_thread
from server.runtime.background import now_ms
from server.store.base import Store, Write
from server.store.keys import STORE
from server.store.vault import VaultKind
from server.viewer.uploaded_files import UPLOADED_FILES, UploadedArchive


class _Kept(NamedTuple):
    since: int
    size: int


# Both by "replay/{id}" or "archive/{id}". The second can be listed without reading any file.
_CONTENTS = VaultKind("opened_file", bytes)
_KEPT = VaultKind("opened_file_kept", _Kept)


async def keep_file(request: web.Request, records: Sequence[Record], known_id: str | None = None) -> str:
    file_id = request.app[UPLOADED_FILES].put(records, known_id)
    if request.app[STORE].shared:
        await _share(
            request.app[STORE], f"replay/{file_id}", await in_thread(request, write_records, records)
        )
    return file_id


async def keep_archive(request: web.Request, archive: UploadedArchive) -> str:
    archive_id = request.app[UPLOADED_FILES].put_archive(archive)
    if request.app[STORE].shared:
        await _share(request.app[STORE], f"archive/{archive_id}", archive.content)
    return archive_id


async def opened_file(request: web.Request, file_id: str) -> Sequence[Record] | None:
    files = request.app[UPLOADED_FILES]
    if files.get(file_id) is None and (content := await _shared(request, f"replay/{file_id}")):
        files.put(await in_thread(request, read_records, content, backlog=WAITING_UPLOADS), file_id)
    return files.get(file_id)


async def opened_archive(request: web.Request, archive_id: str) -> UploadedArchive | None:
    files = request.app[UPLOADED_FILES]
    if files.get_archive(archive_id) is None and (content := await _shared(request, f"archive/{archive_id}")):
        games = await in_thread(request, lambda: games_in(ArchiveReader(content)), backlog=WAITING_UPLOADS)
        files.put_archive(UploadedArchive(content, games))
    return files.get_archive(archive_id)


async def _shared(request: web.Request, key: str) -> bytes | None:
    return await _CONTENTS.get(request.app[STORE], key) if request.app[STORE].shared else None


async def _share(store: Store, key: str, content: bytes) -> None:
    """The files that are too old, or that no longer fit, are erased in the same commit."""
    new, others = _Kept(now_ms(), len(content)), await _KEPT.list(store)
    others.pop(key, None)
    newest_first = sorted(others, key=others.__getitem__, reverse=True)
    totals = accumulate(others[each].size for each in newest_first)
    gone = [
        each
        for each, total in zip(newest_first, totals, strict=True)
        if new.size + total > MAX_OPENED_FILES_BYTES or others[each].since < new.since - OPENED_FILES_KEPT_MS
    ]
    erasures = [(kind, each) for kind in (_CONTENTS.kind, _KEPT.kind) for each in gone]
    await store.write(
        Write(entries=[_CONTENTS.entry(key, content), _KEPT.entry(key, new)], erasures=erasures)
    )
