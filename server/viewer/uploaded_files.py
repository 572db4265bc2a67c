"""Files that people have opened, kept in memory so that a reload, a link and a change of language work."""

from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha256

from aiohttp import web

from replays.files import write_records
from replays.record import Record

MAX_UPLOADED_BYTES = 32 * 2**20
RECORD_OVERHEAD_BYTES = 400


def id_of(records: Sequence[Record]) -> str:
    """It follows from the content, so only someone who has the file can guess it."""
    return sha256(write_records(records)).hexdigest()[:24]


class UploadedFiles:
    """When it is full, the file that was looked at longest ago is forgotten."""

    def __init__(self, room: int = MAX_UPLOADED_BYTES) -> None:
        self._room = room
        self._files: OrderedDict[str, tuple[Sequence[Record], int]] = OrderedDict()

    def put(self, records: Sequence[Record], known_id: str | None = None) -> str:
        file_id = known_id or id_of(records)
        if self.get(file_id) is None:
            size = sum(len(record.data) + RECORD_OVERHEAD_BYTES for record in records)
            self._files[file_id] = (records, size)
            self._room -= size
        while self._room < 0 and len(self._files) > 1:
            _, (_, size) = self._files.popitem(last=False)
            self._room += size
        return file_id

    def get(self, file_id: str) -> Sequence[Record] | None:
        if file_id not in self._files:
            return None
        self._files.move_to_end(file_id)
        return self._files[file_id][0]


UPLOADED_FILES = web.AppKey("uploaded_files", UploadedFiles)
