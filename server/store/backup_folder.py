"""The dated backups that are kept beside a SQLite database."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from time import monotonic, sleep
from typing import Literal, cast, get_args

from domain.limits import BACKUPS_KEPT, LOCKED_SECONDS
from domain.refusal import Refusal
from domain.value import Value

Reason = Literal["manual", "daily", "event-closed", "before-upgrade", "before-restore"]

OWNER_ONLY_FOLDER = 0o700
RETRY_SECONDS = 0.05
_PARTIAL = ".partial"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\dT\d{{6}}\.\d{{3}}Z)-({'|'.join(get_args(Reason))})\.db")


class Backup(Value, frozen=True):
    """`time` is in Unix milliseconds."""

    name: str
    time: int
    reason: Reason
    bytes: int


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Gives a file to write. It becomes `target` only once all of it is on disk."""
    partial = target.with_name(f".parobots-{secrets.token_hex(4)}{_PARTIAL}")
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        _rename(partial, target)
        _sync_folder(target.parent)
    finally:
        _delete_unless_locked(partial)


def _rename(file: Path, target: Path) -> None:
    """On Windows, an antivirus holds a new file for a moment."""
    deadline = monotonic() + LOCKED_SECONDS
    while monotonic() < deadline:
        with suppress(PermissionError):
            file.replace(target)
            return
        sleep(RETRY_SECONDS)
    file.replace(target)


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some file systems have no such call."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _delete_unless_locked(file: Path) -> None:
    """Windows keeps a file that is being scanned or downloaded. The next backup tries again."""
    with suppress(OSError):
        file.unlink()


class BackupFolder:
    """Only the holder of the database's lock adds to it, one backup at a time."""

    def __init__(self, database: Path) -> None:
        self.path = database.parent / "backups" / database.name

    def kept(self) -> list[Backup]:
        """The newest first. A file under any other name is someone else's, and is left alone."""
        found = []
        for file in self.path.glob("*.db"):
            if named := _NAME.fullmatch(file.name):
                with suppress(ValueError, FileNotFoundError):
                    time = round(datetime.strptime(named[1], "%Y-%m-%dT%H%M%S.%f%z").timestamp() * 1000)
                    found.append(Backup(file.name, time, cast(Reason, named[2]), file.stat().st_size))
        return sorted(found, key=lambda backup: backup.time, reverse=True)

    def find(self, name: str) -> Backup:
        for backup in self.kept():
            if backup.name == name:
                return backup
        raise Refusal("not_found", "there is no such backup")

    def new_file(self, reason: Reason) -> Path:
        time = datetime.now(UTC)
        while (
            file := self.path / f"{time:%Y-%m-%dT%H%M%S}.{time.microsecond // 1000:03}Z-{reason}.db"
        ).exists():
            time += timedelta(milliseconds=1)
        return file

    def make(self) -> None:
        self.path.parent.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)
        self.path.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)

    @contextmanager
    def adding(self, file: Path) -> Iterator[Path]:
        """Gives a file to write. Once it is kept, the oldest of its reason go. A day keeps one daily."""
        self.make()
        for left_by_a_kill in self.path.glob(f".*{_PARTIAL}*"):
            _delete_unless_locked(left_by_a_kill)
        with written_whole(file) as partial:
            yield partial
        # Under a clock that was set back, the new one need not be the newest.
        new = self.find(file.name)
        others = [each for each in self.kept() if each.reason == new.reason and each != new]
        replaced = [each for each in others if new.reason == "daily" and _day(each) == _day(new)]
        earlier = [each for each in others if each not in replaced]
        for old in replaced + earlier[BACKUPS_KEPT - 1 :]:
            _delete_unless_locked(self.path / old.name)


def _day(backup: Backup) -> date:
    return date.fromtimestamp(backup.time / 1000)
