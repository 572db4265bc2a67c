"""How much room a workbook's sheets would take, found without loading them.

calamine lays a sheet out densely from A1 to its last filled cell, so one cell in a far corner asks for
gigabytes. The size that a file declares for a sheet is often wrong, so the cells themselves are looked at.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator

import olefile

# A filled cell's row and column, from 1.
Place = tuple[int, int]

# calamine reads markup that an XML parser refuses. Nothing here can backtrack.
TAG = re.compile(rb"""<(/?)(?:[\w.-]++:)?+([\w.-]++)((?:"[^"]*+"?|'[^']*+'?|[^'">]++)*+)""")
ATTRIBUTE = re.compile(rb"""([\w:.-]++)\s*+(?:=\s*+(?:"([^"]*+)"|'([^']*+)'))?""")
REFERENCE = re.compile(rb"([A-Za-z]{0,9})(\d{1,18})")

XLSB_ROW, XLSB_CELLS = 0, range(2, 12)
XLSB_SHEET = b"\x81\x01\x00"
XLS_END, XLS_PASSWORD, XLS_SHEET, XLS_NUMBERS_IN_A_ROW = 0x0A, 0x2F, 0x85, 0xBD
XLS_CELLS = (0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E)


def zipped_areas(archive: zipfile.ZipFile) -> Iterator[int]:
    """Of each sheet of an XLSX, XLSB or ODS file. A sheet may lie under any name."""
    for member in archive.infolist():
        content = archive.read(member)
        if content.startswith(XLSB_SHEET):
            yield _area(_xlsb_places(content))
        elif member.filename.lower() == "content.xml":
            yield from _ods_areas(content)
        elif b"sheetData" in content:
            yield _area(_xlsx_places(content))


def xls_areas(content: bytes) -> Iterator[int]:
    with olefile.OleFileIO(io.BytesIO(content)) as file:
        stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    starts = []
    for kind, data in _xls_records(stream):
        if kind == XLS_PASSWORD:
            raise ValueError("the cells are encrypted")
        if kind == XLS_SHEET:
            starts.append(int.from_bytes(data[:4], "little"))
    # Each ends where the next begins, so that no byte is read twice.
    starts.sort()
    for start, end in zip(starts, [*starts[1:], len(stream)], strict=False):
        yield _area(_xls_places(stream[start:end]))


def _area(places: Iterable[Place]) -> int:
    rows = columns = 0
    for row, column in places:
        rows, columns = max(rows, row), max(columns, column)
    return rows * columns


def _attributes(text: bytes) -> dict[bytes, bytes]:
    return {name: double or single for name, double, single in ATTRIBUTE.findall(text)}


def _xlsx_places(content: bytes) -> Iterator[Place]:
    """A row or a cell with no reference follows the one before it."""
    row = cell_row = column = 0
    for tag in TAG.finditer(content):
        closes, name, attributes = tag.groups()
        if closes:
            continue
        if name in (b"v", b"is"):
            yield cell_row, column
        elif name in (b"row", b"c"):
            reference = REFERENCE.match(_attributes(attributes).get(b"r", b""))
            if name == b"row":
                row, column = int(reference[2]) if reference else row + 1, 0
            elif reference:
                cell_row, column = int(reference[2]), _column_number(reference[1])
            else:
                cell_row, column = row, column + 1


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[::-1]))


def _ods_areas(content: bytes) -> Iterator[int]:
    """One element may stand for a million equal rows or cells."""
    row = column = rows = columns = 0
    for tag in TAG.finditer(content):
        closes, name, text = tag.groups()
        if name == b"table":
            yield rows * columns
            row = rows = columns = 0
        elif name == b"table-row" and not closes:
            row, column = row + abs(int(_attributes(text).get(b"table:number-rows-repeated", 1))), 0
        elif name in (b"table-cell", b"covered-table-cell") and not closes:
            attributes = _attributes(text)
            column += abs(int(attributes.get(b"table:number-columns-repeated", 1)))
            if any(key.startswith(b"office:") or key == b"table:formula" for key in attributes):
                rows, columns = row, max(columns, column)
    yield rows * columns


def _xlsb_places(content: bytes) -> Iterator[Place]:
    stream, row = io.BytesIO(content), 0
    while stream.tell() < len(content):
        kind = _xlsb_number(stream)
        first = int.from_bytes(stream.read(_xlsb_number(stream))[:4], "little")
        if kind == XLSB_ROW:
            row = first
        elif kind in XLSB_CELLS:
            yield row + 1, first + 1


def _xlsb_number(stream: io.BytesIO) -> int:
    """Seven bits to a byte, the lowest first. The eighth says that more follow."""
    number = 0
    for shift in range(0, 28, 7):
        byte = int.from_bytes(stream.read(1))
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _xls_places(sheet: bytes) -> Iterator[Place]:
    for kind, data in _xls_records(sheet):
        if kind in XLS_CELLS or kind == XLS_NUMBERS_IN_A_ROW:
            row, column = struct.unpack("<HH", data[:4] if kind in XLS_CELLS else data[:2] + data[-2:])
            yield row + 1, column + 1


def _xls_records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == XLS_END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size
