"""Files that people have opened, kept in memory so that a reload, a link and a change of language work."""

from collections.abc import Sequence
from hashlib import sha256

from aiohttp import web
from cachetools import LRUCache

from domain.limits import MAX_OPENED_FILES_BYTES
from replays.files import write_records
from replays.record import Record

RECORD_OVERHEAD_BYTES = 400


def id_of(records: Sequence[Record]) -> str:
    """It follows from the content, so only someone who has the file can guess it."""
    return sha256(write_records(records)).hexdigest()[:24]


class UploadedFiles:
    """When it is full, the file that was looked at longest ago is forgotten."""

    def __init__(self, room: int = MAX_OPENED_FILES_BYTES) -> None:
        # A file larger than the whole room is kept alone.
        self._files: LRUCache[str, Sequence[Record]] = LRUCache(room, lambda file: min(room, _size_of(file)))

    def put(self, records: Sequence[Record], known_id: str | None = None) -> str:
        file_id = known_id or id_of(records)
        self._files.setdefault(file_id, records)
        return file_id

    def get(self, file_id: str) -> Sequence[Record] | None:
        return self._files.get(file_id)


def _size_of(records: Sequence[Record]) -> int:
    return sum(len(record.data) + RECORD_OVERHEAD_BYTES for record in records)


UPLOADED_FILES = web.AppKey("uploaded_files", UploadedFiles)
