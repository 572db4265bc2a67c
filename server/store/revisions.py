"""Changes of vault entries that depend on what was read, which two processes must not make at once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from server.store.appending import MAX_RACES_LOST
from server.store.base import Conflict, Store, Unavailable, Write
from server.store.vault import VaultKind

T = TypeVar("T")

# By subject.
_LATEST = VaultKind("revision", int)
# By "{subject}/{number}". Each is claimed once, as a stream's `seq` is.
_TAKEN = VaultKind("revision_taken", bool)


class Revision(NamedTuple):
    """The next change of a subject."""

    store: Store
    subject: str
    number: int

    def added_to(self, write: Write) -> Write:
        claims = [*write.claims, _TAKEN.entry(f"{self.subject}/{self.number}", True)]
        entries = [*write.entries, _LATEST.entry(self.subject, self.number)]
        return replace(write, claims=claims, entries=entries)

    async def commit(self, write: Write) -> None:
        await self.store.write(self.added_to(write))

    async def require_untaken(self) -> None:
        """For a commit to a stream, which would otherwise try again without reading the subject again."""
        if await latest_revision(self.store, self.subject) >= self.number:
            raise Conflict(self.subject)


async def latest_revision(store: Store, subject: str) -> int:
    return await _LATEST.get(store, subject) or 0


async def revise(store: Store, subject: str, change: Callable[[Revision], Awaitable[T]]) -> T:
    """`change` reads what it needs, and commits once. It is run again if another process got in first."""
    for _ in range(MAX_RACES_LOST):
        with suppress(Conflict):
            return await change(Revision(store, subject, await latest_revision(store, subject) + 1))
    raise Unavailable(f"the {subject} are changing too fast")
