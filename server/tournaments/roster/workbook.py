"""Reads the sheets of an XLSX, XLS or ODS file."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec

from domain.limits import MAX_ROSTER_UNPACKED_BYTES, MAX_WORKBOOK_MEMORY_BYTES, MAX_WORKBOOK_SECONDS
from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster.cells import Row, tidy_rows, too_big

_ = Phrases(__name__)

ZIP_MARK = b"PK\x03\x04"
XLS_MARK = b"\xd0\xcf\x11\xe0"
READER = Path(__file__).with_name("workbook_process.py")
OUT_OF_ROOM = re.compile(rb"memory|cell limit", re.IGNORECASE)
DAMAGED = _(
    "This file cannot be opened as a spreadsheet: it is damaged, has a password, or is another kind of "
    "document. Save the list as XLSX or CSV, or paste the names."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_MARK, XLS_MARK))


def sheets_of(content: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    if content.startswith(ZIP_MARK):
        _refuse_bomb(content)
    raw = msgspec.json.decode(_run_reader(content), type=dict[str, list[tuple[int, list[str]]]])
    return {name: rows for name, numbered in raw.items() if (rows := tidy_rows(numbered))}


def _refuse_bomb(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Unreadable(DAMAGED) from None
    if unpacked > MAX_ROSTER_UNPACKED_BYTES:
        raise Unreadable(
            _(
                "The workbook unpacks to more than {size} MB. Copy the names alone into a new file.",
                size=MAX_ROSTER_UNPACKED_BYTES // 2**20,
            )
        )


def _run_reader(content: bytes) -> bytes:
    command = [sys.executable, "-P", str(READER), str(MAX_WORKBOOK_MEMORY_BYTES)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_big() from None
    if len(done.stdout) > MAX_ROSTER_UNPACKED_BYTES or OUT_OF_ROOM.search(done.stderr):
        raise too_big()
    if done.returncode:
        raise Unreadable(DAMAGED)
    return done.stdout
