"""What is kept of an erasure. It holds no name."""

from domain.value import Value
from server.erasing import schemas
from server.erasing.search import Key
from server.store.vault import VaultKind


class Erasure(Value, frozen=True):
    """`backups` has the vault's keys that each must lose, or None for one that was too damaged to read."""

    id: str
    time: int
    nickname: str
    member: str | None
    persons: list[str]
    texts: dict[schemas.Place, int]
    texts_kept: int
    public: list[schemas.Public]
    backups: dict[str, list[Key] | None]
    backups_replaced: int = 0
    scrubbed: bool = False
    # For a restore: all that held the name, here or in a backup, and the texts that are about someone else.
    keys: tuple[Key, ...] = ()
    keep: tuple[str, ...] = ()


STORED_ERASURES = VaultKind("erasure", Erasure)
