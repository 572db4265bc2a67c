"""Files that people have opened, kept in memory so that a reload, a link and a change of language work."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from aiohttp import web
from cachetools import LRUCache

from domain.limits import MAX_OPENED_FILES_BYTES
from replays.archive.games import ArchivedGame
from replays.files import write_records
from replays.record import Record

RECORD_OVERHEAD_BYTES = 400


def id_of(records: Sequence[Record]) -> str:
    return _id_of(write_records(records))


def _id_of(content: bytes) -> str:
    """It follows from the content, so only someone who has the file can guess it."""
    return sha256(content).hexdigest()[:24]


class UploadedArchive(NamedTuple):
    content: bytes
    games: list[ArchivedGame]


class UploadedFiles:
    """When it is full, the file that was looked at longest ago is forgotten."""

    def __init__(self, room: int = MAX_OPENED_FILES_BYTES) -> None:
        # A file larger than the whole room is kept alone.
        self._files: LRUCache[str, Sequence[Record]] = LRUCache(room, lambda file: min(room, _size_of(file)))
        self._archives: LRUCache[str, UploadedArchive] = LRUCache(
            room, lambda each: min(room, len(each.content) + RECORD_OVERHEAD_BYTES * len(each.games))
        )

    def put_archive(self, archive: UploadedArchive) -> str:
        archive_id = _id_of(archive.content)
        self._archives[archive_id] = archive
        return archive_id

    def get_archive(self, archive_id: str) -> UploadedArchive | None:
        return self._archives.get(archive_id)

    def put(self, records: Sequence[Record], known_id: str | None = None) -> str:
        file_id = known_id or id_of(records)
        self._files.setdefault(file_id, records)
        return file_id

    def get(self, file_id: str) -> Sequence[Record] | None:
        return self._files.get(file_id)


def _size_of(records: Sequence[Record]) -> int:
    return sum(len(record.data) + RECORD_OVERHEAD_BYTES for record in records)


UPLOADED_FILES = web.AppKey("uploaded_files", UploadedFiles)
