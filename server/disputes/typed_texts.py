"""What people type into a flag or a ruling. It lies in the vault, and the log holds its salted digest."""

import secrets
from collections.abc import Sequence

from domain.annotations import Flagged, Ruled, VaultRef
from domain.chance import digest
from domain.value import Value
from replays.record import Record
from server.disputes.queue import notes_in
from server.identity.people import new_id
from server.store.base import Store, VaultEntry
from server.store.vault import VaultKind


class Typed(Value, frozen=True):
    salt: str
    text: str

    @property
    def digest(self) -> str:
        return digest(f"{self.salt}/{self.text}")


_TEXTS = VaultKind("dispute_text", Typed)


def seal_text(game_id: str, text: str) -> tuple[VaultRef, VaultEntry]:
    typed, key = Typed(secrets.token_hex(16), text), f"{game_id}/{new_id()}"
    return VaultRef(key, typed.digest), _TEXTS.entry(key, typed)


def typed_into(records: Sequence[Record]) -> dict[int, VaultRef]:
    """Each flag's note and each ruling's reason, by `seq`."""
    typed = {}
    for seq, _time, note in notes_in(records):
        if isinstance(note, Ruled):
            typed[seq] = note.reason
        elif isinstance(note, Flagged) and note.note:
            typed[seq] = note.note
    return typed


class Texts:
    """One game's typed texts."""

    def __init__(self, stored: dict[str, Typed]) -> None:
        self._stored = stored

    @classmethod
    async def of(cls, store: Store, game_id: str) -> "Texts":
        return cls(await _TEXTS.list(store, f"{game_id}/"))

    def read(self, reference: VaultRef | None) -> str | None:
        """None if it was erased, or is no longer what the log vouches for."""
        typed = self._stored.get(reference.id) if reference else None
        return typed.text if typed and reference and typed.digest == reference.digest else None

    def was_changed(self, reference: VaultRef | None) -> bool:
        return reference is not None and reference.id in self._stored and self.read(reference) is None

    def may_be(self, reference: VaultRef | None, text: str) -> bool:
        """An erased text may have been any."""
        return self.read(reference) in (None, text) if reference else not text

    async def erase(self, store: Store) -> None:
        await _TEXTS.erase(store, *self._stored)
