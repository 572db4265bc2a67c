"""Typed access to the vault, which holds all that must stay out of the log and can be erased."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

import msgspec

from server.store.base import Store, VaultEntry, Write

T = TypeVar("T")


class VaultKind(Generic[T]):
    """The vault's entries of one kind."""

    def __init__(self, kind: str, value_type: type[T]) -> None:
        self.kind = kind
        self._decode = msgspec.json.Decoder(value_type).decode

    def entry(self, key: str, value: T) -> VaultEntry:
        """For a Write that also does something else."""
        return VaultEntry(self.kind, key, msgspec.json.encode(value).decode())

    def overwriting(self, key: str, value: T | None) -> Write:
        """For a name. The old value counts as erased, so SQLite's write-ahead log is emptied of it."""
        return Write(erasures=[(self.kind, key)], entries=[] if value is None else [self.entry(key, value)])

    def key_in(self, changed: str, only_erased: bool = False) -> str | None:
        """The key, if what a store's watcher was told of is of this kind."""
        prefix = f"{'erased' if only_erased else 'vault'}/{self.kind}/"
        return changed.removeprefix(prefix) if changed.startswith(prefix) else None

    def decoded(self, stored: Mapping[str, str]) -> dict[str, T]:
        return {key: self._decode(value) for key, value in stored.items()}

    async def get(self, store: Store, key: str) -> T | None:
        return (await self.get_many(store, [key])).get(key)

    async def get_many(self, store: Store, keys: Sequence[str]) -> dict[str, T]:
        return self.decoded(await store.vault_reads.get(self.kind, keys))

    async def list(self, store: Store, prefix: str = "") -> dict[str, T]:
        return self.decoded(await store.vault_list(self.kind, prefix))

    async def put(self, store: Store, key: str, value: T) -> None:
        await store.write(Write(entries=[self.entry(key, value)]))

    async def claim(self, store: Store, key: str, value: T) -> None:
        """Raises Conflict if the key is taken."""
        await store.write(Write(claims=[self.entry(key, value)]))

    async def erase(self, store: Store, *keys: str) -> None:
        await store.write(Write(erasures=[(self.kind, key) for key in keys]))
