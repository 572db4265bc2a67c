import asyncio
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from replays.record import EMPTY_CHAIN, Record, head_of
from replays.streams import Stretch
from server.store.base import Store

CreatedT = TypeVar("CreatedT")
StateT = TypeVar("StateT")


class LiveStream(Generic[CreatedT, StateT]):
    """What is known of a stream as of its last committed record. Only its `StreamCache` changes it."""

    def __init__(self, id: str, stream: str, first: Stretch) -> None:
        self.id = id
        self.stream = stream
        self.created: CreatedT = first.events[0]
        self.created_at = self.changed_at = first.records[0].time
        self.state: StateT = first.state
        self.head = EMPTY_CHAIN
        # Idempotency keys, each with its record's `seq`.
        self.keys: dict[str, int] = {}
        # Its rows in the read models that are written in commits, by the model's name.
        self.rows: dict[str, Sequence[Any]] = {}
        # The last commit made here, which is all that most readers lack.
        self.latest: Sequence[Record] = ()
        self.lock = asyncio.Lock()
        # The store may hold records, or entries of the vault, that this copy has not seen.
        self.behind = False
        self.vault_behind = False
        self.doubts = 0

    def advance(self, stretch: Stretch) -> None:
        """The first stretch comes this way too."""
        last = stretch.records[-1]
        self.state, self.head, self.changed_at = stretch.state, head_of(last), last.time

    async def read_vault(self, store: Store) -> bool:
        """Reads what it keeps from the vault, and says whether that has changed."""
        return False
