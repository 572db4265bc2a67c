"""What every store offers: the append-only log, the vault beside it, and the read models' tables."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from domain.limits import MAX_INTEGER
from projections.read_models.model import ReadModel, Row, Table
from replays.record import Record
from server.store.vault_reads import VaultReads

GAME_STREAMS = "game/"
TOURNAMENT_STREAMS = "tournament/"
STREAMS_PER_PAGE = 500
# A process that has not checked in for this long is taken for dead.
LEASE_SECONDS = 3


class Conflict(Exception):
    """Someone else wrote that `seq`, or claimed that vault key, first. Nothing of the write was kept."""


class Unavailable(Exception):
    """The store cannot be used now. A write that ends so may or may not have been kept, but never in part."""


class Corrupt(Unavailable):
    """The database found that what it was asked to read is broken."""


class Damaged(Exception):
    """A stream no longer is what was written, and has been set aside."""

    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self.stream = stream


class CannotOpen(OSError):
    pass


class NewerDatabase(CannotOpen):
    pass


class InUse(CannotOpen):
    """Another process has the file open for writing."""


def in_use(location: str) -> CannotOpen:
    return CannotOpen(f"{location} is in use by a Parobots server; stop them all first")


class VaultEntry(NamedTuple):
    """`value` is JSON."""

    kind: str
    key: str
    value: str


class Rows(NamedTuple):
    """All that a table holds of the stream with this id."""

    table: Table[Any]
    id: str
    rows: Sequence[Struct]


class Progress(NamedTuple):
    """How far a read model has come.

    It has all that the log held before `position`. While it is being built, that is true only of the
    streams up to the one named in `building`. `step` counts its changes, which lets one writer in at a time.
    """

    name: str
    version: int
    step: int
    position: int
    building: str | None


# The first schema has no table of progress, and holds just this.
FIRST_PROGRESS = Progress("games", 1, 0, 0, None)


class Write(Struct, frozen=True):
    """Changes that are kept together or not at all.

    `key` is the idempotency key of the first record. `claims` conflict with an entry that exists;
    `entries` replace it. `erasures` are kinds and keys. Other processes' watchers are told the `notices`.
    """

    stream: str = ""
    records: Sequence[Record] = ()
    key: str | None = None
    rows: Sequence[Rows] = ()
    claims: Sequence[VaultEntry] = ()
    entries: Sequence[VaultEntry] = ()
    erasures: Sequence[tuple[str, str]] = ()
    notices: Sequence[str] = ()


class Store(ABC):
    # Whether other processes may write too. If so, what a process holds in memory can be behind.
    shared = False

    def __init__(self, location: str) -> None:
        self.location = location
        self.vault_reads = VaultReads(self.vault_get)
        # When a write to a stream last failed, in Unix milliseconds.
        self.last_outage = 0
        # The streams that this process has set aside, each with what is wrong with it.
        self.damaged: dict[str, str] = {}
        # Told of other processes' writes, by stream name or `vault/{kind}/{key}`; None is "anything".
        # Also of `erased/{kind}/{key}`, and of a write's own notices.
        self.watchers: list[Callable[[str | None], None]] = []

    @abstractmethod
    async def write(self, write: Write) -> None:
        """Returns once it is on disk. Raises Conflict or Unavailable."""

    @abstractmethod
    async def read(self, stream: str, after: int = 0) -> list[Record]: ...

    @abstractmethod
    async def keys(self, stream: str, after: int = 0) -> dict[str, int]:
        """The stream's idempotency keys, each with its record's `seq`."""

    @abstractmethod
    async def streams_page(self, prefix: str, after: str) -> list[str]:
        """Up to STREAMS_PER_PAGE names, in order."""

    @abstractmethod
    async def vault_get(self, kind: str, keys: Sequence[str]) -> dict[str, str]: ...

    @abstractmethod
    async def vault_list(self, kind: str, prefix: str = "") -> dict[str, str]: ...

    @abstractmethod
    async def vault_keys(self, kind: str, values: Sequence[str], item: int | None = None) -> list[str]:
        """Of the entries that hold one of the `values`; with `item`, in that place of a list of texts.

        The schema has indexes for names and seatings. `kind` is written into the SQL, or they go unused.
        """

    @abstractmethod
    async def query(self, sql: str, *parameters: object) -> list[Any]:
        """The rows of a SELECT that both stores read alike, with `?` for each parameter."""

    @abstractmethod
    async def log_end(self) -> int:
        """A position: all that lies before it can be read, and nothing will be added there."""

    @abstractmethod
    async def streams_written(self, start: int, end: int, types: Sequence[str]) -> list[str]:
        """Those with a record of one of these types, from the position `start` up to, but not at, `end`."""

    @abstractmethod
    async def was_written(self, start: int, end: int) -> bool:
        """Whether any record lies between those positions."""

    @abstractmethod
    async def progress(self) -> dict[str, Progress]:
        """Of each read model, by its name."""

    @abstractmethod
    async def save_progress(
        self, progress: Progress, rows: Sequence[Rows] = (), emptied: ReadModel[Any] | None = None
    ) -> None:
        """All or nothing. The tables of `emptied` are made anew first.

        Raises Conflict unless `progress` is one step beyond the stored one.
        """

    @abstractmethod
    async def forget_progress(self, name: str) -> None: ...

    @abstractmethod
    async def backup(self, path: Path) -> None:
        """Copies one consistent moment to a new SQLite file."""

    @abstractmethod
    async def close(self) -> None: ...

    async def scrub(self) -> bool:
        """Clears the database's files of all that was erased from the vault, and says whether it could."""
        return False

    async def select(self, table: Table[Row], clauses: str = "", *parameters: object) -> list[Row]:
        """`clauses` follow `FROM table`."""
        found = await self.query(
            f"SELECT {table.name}.{table.whole} FROM {table.name} {clauses}", *parameters
        )
        return _decoder(table)("\n".join(whole for (whole,) in found))

    async def read_events(self, stream: str, last: int = MAX_INTEGER) -> bytes:
        """A JSON line of `[type, data]` for each record up to `last`: all that folding needs."""
        records = await self.read(stream)
        return msgspec.json.Encoder().encode_lines([(record.type, record.data) for record in records[:last]])

    async def read_with_keys(self, stream: str, after: int = 0) -> tuple[list[Record], dict[str, int]]:
        """The records, and the idempotency keys of just those."""
        records = await self.read(stream, after)
        keys = await self.keys(stream, after) if records else {}
        return records, {key: seq for key, seq in keys.items() if seq <= records[-1].seq}

    async def streams(self, prefix: str = "") -> AsyncIterator[str]:
        after = ""
        while page := await self.streams_page(prefix, after):
            for stream in page:
                yield stream
            after = page[-1]


class Roll(NamedTuple):
    """The live processes, and since when, in Unix milliseconds, there has always been one."""

    processes: frozenset[str]
    serving_since: int


class SharedStore(Store):
    shared = True

    @abstractmethod
    async def refresh(self) -> None:
        """Returns once the watchers have been told of all that was committed before the call."""

    @abstractmethod
    async def check_in(self, process: str, now: int) -> Roll:
        """Says that the process is alive. If no other was, serving starts again at `now`."""

    @abstractmethod
    async def is_served(self) -> bool:
        """Whether any process is alive."""

    @abstractmethod
    async def restore(self, path: Path) -> dict[str, int]:
        """Fills an empty store from a SQLite file, and gives the number of rows in each table."""


@cache
def _decoder(table: Table[Row]) -> Callable[[str], list[Row]]:
    return msgspec.json.Decoder(table.row).decode_lines


def prefix_end(prefix: str) -> str:
    """Sorts after every name that starts with the prefix."""
    return prefix + "\U0010ffff"
