"""What people type, which may hold a name. It lies in the vault, and the log holds its salted digest."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from domain.annotations import VaultRef
from domain.chance import digest
from domain.value import Value
from server.store.base import Store, VaultEntry, Write

SALT_DIGITS = 32


class _Sealed(Value, frozen=True):
    salt: str
    text: str


def text_in(stored: str) -> str:
    """Whatever an entry holds, even if the log no longer vouches for it."""
    try:
        return msgspec.json.decode(stored, type=_Sealed).text
    except msgspec.DecodeError:
        return stored


class Texts:
    """Some entries of the vault, to be read only through what the log says of them."""

    def __init__(self, kind: "TextKind", stored: dict[str, str]) -> None:
        self._kind = kind
        self.stored = stored

    def read(self, reference: VaultRef | None) -> str | None:
        """None if it was erased, or is no longer what the log vouches for."""
        if reference is None or reference.id not in self.stored:
            return None
        try:
            sealed = msgspec.json.decode(self.stored[reference.id], type=_Sealed)
        except msgspec.DecodeError:
            return None
        # With a salt of another length, the start of the text could be moved into it unnoticed.
        sound = len(sealed.salt) == SALT_DIGITS and self._kind.digest(sealed) == reference.digest
        return sealed.text if sound else None

    def was_changed(self, reference: VaultRef | None) -> bool:
        return reference is not None and reference.id in self.stored and self.read(reference) is None

    def may_be(self, reference: VaultRef | None, text: str) -> bool:
        """An erased text may have been any."""
        return bool(text) and self.read(reference) in (None, text) if reference else not text


class TextKind(NamedTuple):
    """Keys begin with the id of the game or the tournament. The two kinds differ as they were released."""

    kind: str
    after_salt: str
    digest_in_key: bool

    def digest(self, sealed: _Sealed) -> str:
        return digest(sealed.salt + self.after_salt + sealed.text)

    def seal(self, owner: str, text: str, name: str | None = None) -> tuple[VaultRef, VaultEntry]:
        """A text with a `name` takes the place of the owner's earlier one of that name."""
        sealed = _Sealed(secrets.token_hex(SALT_DIGITS // 2), text)
        name = name or secrets.token_hex(6)
        key = f"{owner}/{name}" + (f":{self.digest(sealed)}" if self.digest_in_key else "")
        return VaultRef(key, self.digest(sealed)), VaultEntry(
            self.kind, key, msgspec.json.encode(sealed).decode()
        )

    async def all_of(self, store: Store, owner: str) -> Texts:
        return Texts(self, await store.vault_list(self.kind, f"{owner}/"))

    async def some(self, store: Store, references: Iterable[VaultRef]) -> Texts:
        return Texts(self, await store.vault_reads.get(self.kind, [reference.id for reference in references]))

    async def erase(self, store: Store, *owners: str) -> None:
        keys = [key for owner in owners for key in await store.vault_list(self.kind, f"{owner}/")]
        await store.write(Write(erasures=[(self.kind, key) for key in keys]))


GAME_TEXTS = TextKind("dispute_text", "/", digest_in_key=False)
TOURNAMENT_TEXTS = TextKind("tournament_note", "", digest_in_key=True)


def reference_of(tournament: str, note: str) -> VaultRef:
    """A tournament's log writes a reference as one text, `{id}:{digest}`."""
    return VaultRef(f"{tournament}/{note}", note.partition(":")[2])


def note_of(key: str) -> str:
    return key.partition("/")[2]
