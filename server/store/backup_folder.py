"""The dated backups that are kept beside a SQLite database."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, cast, get_args

from domain.limits import BACKUPS_KEPT
from domain.refusal import Refusal
from domain.value import Value

Reason = Literal["manual", "daily", "event-closed", "before-upgrade", "before-restore"]

OWNER_ONLY_FOLDER = 0o700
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
    partial = target.with_name(f".parobots-{os.getpid()}{_PARTIAL}")
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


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
        """Gives a file to write. Once it is kept, the oldest ones that were made for its reason go."""
        self.make()
        for left_by_a_kill in self.path.glob(f".*{_PARTIAL}*"):
            left_by_a_kill.unlink()
        with written_whole(file) as partial:
            yield partial
        # Under a clock that was set back, the new one need not be the newest.
        new = self.find(file.name)
        others = [each for each in self.kept() if each.reason == new.reason and each != new]
        for old in others[BACKUPS_KEPT - 1 :]:
            # Windows keeps a file that is being downloaded.
            with suppress(OSError):
                (self.path / old.name).unlink()
