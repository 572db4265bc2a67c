"""What every store offers: the append-only log, the vault beside it, and the derived list of games."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from domain.limits import MAX_INTEGER
from projections.listing import Listing
from replays.record import Record

GAME_STREAMS = "game/"
DRIVEN_GAMES = "driven/"
STREAMS_PER_PAGE = 500
# A process that has not checked in for this long is taken for dead.
LEASE_SECONDS = 3


class Conflict(Exception):
    """Someone else wrote that `seq`, or claimed that vault key, first. Nothing of the write was kept."""


class Unavailable(Exception):
    """The store cannot be used now. A write that ends so may or may not have been kept, but never in part."""


class CannotOpen(OSError):
    pass


class VaultEntry(NamedTuple):
    """`value` is JSON."""

    kind: str
    key: str
    value: str


class Write(Struct, frozen=True):
    """Changes that are kept together or not at all.

    `key` is the idempotency key of the first record. `claims` conflict with an entry that exists;
    `entries` replace it. `erasures` are kinds and keys.
    """

    stream: str = ""
    records: Sequence[Record] = ()
    key: str | None = None
    listing: Listing | None = None
    claims: Sequence[VaultEntry] = ()
    entries: Sequence[VaultEntry] = ()
    erasures: Sequence[tuple[str, str]] = ()


class GameFilter(Struct, frozen=True):
    """`before` is the `created_at` and `id` of the last game on the page before."""

    status: str | None = None
    with_private: bool = False
    only_driven: bool = False
    before: tuple[int, str] | None = None
    limit: int = 50


class Store(ABC):
    # Whether other processes may write too. If so, what a process holds in memory can be behind.
    shared = False

    def __init__(self, location: str) -> None:
        self.location = location
        # When a write to a stream last failed, in Unix milliseconds.
        self.last_outage = 0
        # Told of other processes' writes, by stream name or `vault/{kind}/{key}`; None is "anything".
        # Also of `erased/{kind}/{key}`, and of `driven/{id}` for a listing with a clock or a bot.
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
    async def games(self, wanted: GameFilter) -> list[Listing]:
        """The newest first."""

    @abstractmethod
    async def count_open_games(self, updated_since: int) -> int: ...

    @abstractmethod
    async def replace_listings(self, listings: Sequence[Listing]) -> None:
        """Drops the derived tables and makes them again, in one transaction."""

    @abstractmethod
    async def backup(self, path: Path) -> None:
        """Copies one consistent moment to a new SQLite file."""

    @abstractmethod
    async def close(self) -> None: ...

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
    async def restore(self, path: Path) -> dict[str, int]:
        """Fills an empty store from a SQLite file, and gives the number of rows in each table."""


def prefix_end(prefix: str) -> str:
    """Sorts after every name that starts with the prefix."""
    return prefix + "\U0010ffff"
