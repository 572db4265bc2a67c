"""ZIP files put together from members that are compressed already, which `zipfile` alone cannot do."""

import io
import zlib
from collections.abc import Iterable
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


class Member(NamedTuple):
    name: str
    size: int
    crc: int
    deflated: bytes


class Growing:
    """A member that is compressed a piece at a time. Adding a piece gives a new one, and keeps the old."""

    def __init__(self, name: str) -> None:
        self._so_far = Member(name, 0, 0, b"")
        self._compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)

    def plus(self, content: bytes) -> "Growing":
        name, size, crc, deflated = self._so_far
        grown = Growing(name)
        grown._compressor = self._compressor.copy()
        deflated += grown._compressor.compress(content)
        grown._so_far = Member(name, size + len(content), zlib.crc32(content, crc), deflated)
        return grown

    def member(self) -> Member:
        return self._so_far._replace(deflated=self._so_far.deflated + self._compressor.copy().flush())


def packed(name: str, content: bytes) -> Member:
    return Member(name, len(content), zlib.crc32(content), zlib.compress(content, wbits=-zlib.MAX_WBITS))


def zipped(members: Iterable[Member]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as file:
        for member in members:
            # With no date of its own, the same members always give the same bytes.
            entry = ZipInfo(member.name)
            entry.external_attr, entry.compress_type = 0o644 << 16, ZIP_DEFLATED
            entry.file_size, entry.CRC, entry.compress_size = member.size, member.crc, len(member.deflated)
            entry.header_offset = buffer.tell()
            buffer.write(entry.FileHeader() + member.deflated)
            file.filelist.append(entry)
        file.start_dir = buffer.tell()
    return buffer.getvalue()
