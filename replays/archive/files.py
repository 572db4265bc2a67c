"""The archive as a ZIP file."""

import io
import json
import lzma
import zlib
from collections.abc import Iterable, Sequence
from typing import Any
from zipfile import BadZipFile, ZipFile

from domain.limits import MAX_ARCHIVED_LOG_BYTES, MAX_FILE_BYTES
from domain.tournament.state import Tournament
from projections.tournament.standings import standings
from replays.archive.packing import Member, packed, zipped
from replays.archive.stream import state_after
from replays.errors import Unreadable
from replays.files import read_records, write_records
from replays.record import Record

STREAM = "tournament.jsonl"
STANDINGS = "standings.json"
GAMES = "games/"
CHAMPIONSHIP = "championship.json"
MAX_STREAM_BYTES = MAX_ARCHIVED_LOG_BYTES  # a public name
LINES_AT_ONCE = 5000
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)


def game_path(game: str) -> str:
    return f"{GAMES}{game}.jsonl"


def published_standings(state: Tournament) -> dict[str, Any]:
    rows = [
        {
            "place": row.place,
            "player": row.player,
            "nickname": row.nickname,
            "points": row.points,
            "tie_breaks": {figure.name: figure.value for figure in row.tie_breaks},
        }
        for row in standings(state)
    ]
    revision = {"revision": len(state.revisions)} if state.revisions else {}
    return {"title": state.settings.title, "final": state.phase == "closed", **revision, "standings": rows}


def packed_standings(state: Tournament) -> Member:
    return packed(STANDINGS, json.dumps(published_standings(state), ensure_ascii=False, indent=1).encode())


def packed_game(game: str, records: Iterable[Record]) -> Member:
    return packed(game_path(game), write_records(records))


class ArchiveWriter:
    """Takes one game at a time, so that a large event never holds all its records in memory."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.state = state_after(records)
        self._members = [packed(STREAM, write_records(records)), packed_standings(self.state)]

    def add_game(self, game: str, records: Iterable[Record]) -> None:
        self._members.append(packed_game(game, records))

    def finish(self) -> bytes:
        return zipped(self._members)


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class WholeChampionship(Unreadable):
    """The ZIP file holds its sections' archives, and no stream of its own."""


class ArchiveReader:
    """Also reads an archive that was unpacked and zipped again, with a folder around it."""

    main_file = STREAM

    def __init__(self, content: bytes) -> None:
        try:
            self._zip = ZipFile(io.BytesIO(content))
        except _DAMAGE as error:
            raise Unreadable(f"the ZIP file is damaged or cut short: {error}") from None
        entries = [(entry.filename.replace("\\", "/"), entry) for entry in self._zip.infolist()]
        streams = [name for name, _ in entries if name.rpartition("/")[2] == self.main_file]
        if not streams and any(name.rpartition("/")[2] == CHAMPIONSHIP for name, _ in entries):
            raise WholeChampionship(
                "this is a championship's archive: unpack it, and open one of its sections"
            )
        if len(streams) != 1:
            raise Unreadable(f"an archive holds one {self.main_file}, and this ZIP file holds {len(streams)}")
        if len(dict(entries)) < len(entries):
            raise Unreadable("the ZIP file holds two files of one name")
        folder = streams[0].removesuffix(self.main_file)
        self._entries = {
            name.removeprefix(folder): entry for name, entry in entries if name.startswith(folder)
        }

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def game_paths(self) -> set[str]:
        replays = (name for name in self._entries if name.startswith(GAMES) and name.endswith(".jsonl"))
        return {name for name in replays if "/._" not in name}

    def read(self, name: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if self._entries[name].file_size > limit:
            raise Unreadable(f"the file is larger than {limit // 2**20} MiB")
        return self.opening(name, limit)

    def opening(self, name: str, limit: int) -> bytes:
        try:
            with self._zip.open(self._entries[name]) as file:
                return file.read(limit)
        except _DAMAGE as error:
            raise Unreadable(f"the file cannot be unpacked: {error}") from None

    def stream(self) -> list[Record]:
        """A national event's stream is longer than any one replay may be, so it is read in parts."""
        content = self.read(STREAM, MAX_ARCHIVED_LOG_BYTES)
        if len(content) <= MAX_FILE_BYTES:
            return read_records(content)
        lines = content.strip().splitlines(keepends=True)
        parts = (
            b"".join(lines[start : start + LINES_AT_ONCE]) for start in range(0, len(lines), LINES_AT_ONCE)
        )
        return [record for part in parts for record in read_records(part)] or read_records(b"")
