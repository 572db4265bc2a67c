"""The events that the organiser has hidden, such as a trial. Lists, seasons and ratings leave them out."""

from collections.abc import Sequence

from server.store.base import Store, Write
from server.store.vault import VaultKind

# Hiding changes no result and must not change a signed hash, so it stays out of the log.
_HIDDEN = VaultKind("hidden_event", bool)


async def hidden_events(store: Store) -> set[str]:
    """The ids of their tournaments."""
    return set(await _HIDDEN.list(store))


async def hide(store: Store, ids: Sequence[str]) -> None:
    await store.write(Write(entries=[_HIDDEN.entry(id, True) for id in ids]))


async def put_back(store: Store, ids: Sequence[str]) -> None:
    await _HIDDEN.erase(store, *ids)
