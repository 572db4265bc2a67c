"""Reads the sheets of an XLSX, XLS or ODS file."""

import io
import re
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from time import monotonic

import msgspec
import psutil

from domain.limits import (
    MAX_ROSTER_UNPACKED_BYTES,
    MAX_WORKBOOK_AREA,
    MAX_WORKBOOK_MEMORY_BYTES,
    MAX_WORKBOOK_SECONDS,
)
from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster.cells import Row, tidy_rows, too_big
from server.tournaments.roster.extent import xls_areas, zipped_areas

_ = Phrases(__name__)

ZIP_MARK = b"PK\x03\x04"
XLS_MARK = b"\xd0\xcf\x11\xe0"
READER = Path(__file__).with_name("workbook_process.py")
OUT_OF_ROOM = re.compile(rb"memory|cell limit", re.IGNORECASE)
WATCH_SECONDS = 0.02
FAR_CELL = _(
    "The table is too big: a sheet has a filled cell very far from A1. Copy the names alone into a new file."
)
DAMAGED = _(
    "This file cannot be opened as a spreadsheet: it is damaged, has a password, or is another kind of "
    "document. Save the list as XLSX or CSV, or paste the names."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_MARK, XLS_MARK))


def sheets_of(content: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    if _area_of(content) > MAX_WORKBOOK_AREA:
        raise Unreadable(FAR_CELL)
    raw = msgspec.json.decode(_run_reader(content), type=dict[str, list[tuple[int, list[str]]]])
    return {name: rows for name, numbered in raw.items() if (rows := tidy_rows(numbered))}


def _area_of(content: bytes) -> int:
    try:
        if content.startswith(XLS_MARK):
            return sum(xls_areas(content))
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) <= MAX_ROSTER_UNPACKED_BYTES:
                return sum(zipped_areas(archive))
    except Exception:
        # Each way of packing has errors of its own, and olefile lets any kind through.
        raise Unreadable(DAMAGED) from None
    raise Unreadable(
        _(
            "The workbook unpacks to more than {size} MB. Copy the names alone into a new file.",
            size=MAX_ROSTER_UNPACKED_BYTES // 2**20,
        )
    )


def _run_reader(content: bytes) -> bytes:
    """Its memory is watched from here, since neither Windows nor macOS enforces a resource limit."""
    command = [sys.executable, "-P", str(READER)]
    with (
        Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as reader,
        ThreadPoolExecutor(1) as thread,
    ):
        reading, deadline = thread.submit(reader.communicate, content), monotonic() + MAX_WORKBOOK_SECONDS
        while wait([reading], WATCH_SECONDS).not_done:
            if monotonic() > deadline or _memory_of(reader.pid) > MAX_WORKBOOK_MEMORY_BYTES:
                with suppress(psutil.Error):
                    for child in _children(reader.pid):
                        child.kill()
                reader.kill()
                raise too_big()
        output, complaint = reading.result()
        if len(output) > MAX_ROSTER_UNPACKED_BYTES or OUT_OF_ROOM.search(complaint):
            raise too_big()
        if reader.wait():
            raise Unreadable(DAMAGED)
    return bytes(output)


def _children(pid: int) -> list[psutil.Process]:
    """On Windows, a virtual environment's python.exe only starts the real one."""
    return psutil.Process(pid).children() if sys.platform == "win32" else []


def _memory_of(pid: int) -> int:
    """0 where the system will not tell. The limits on time and on the sheets' area hold without it."""
    try:
        return sum(each.memory_info().rss for each in (psutil.Process(pid), *_children(pid)))
    except psutil.Error:
        return 0
