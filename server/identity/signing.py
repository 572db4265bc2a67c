import secrets
from contextlib import suppress

from replays.notes import Signer
from server.store.base import Conflict, Store
from server.store.vault import VaultKind

KEY_NAME = "parobots"

_KEYS = VaultKind("signing_key", bytes)


async def load_signer(store: Store) -> Signer:
    """The key is made at the first start, and is the same for every process on the database."""
    while (secret := await _KEYS.get(store, KEY_NAME)) is None:
        with suppress(Conflict):
            await _KEYS.claim(store, KEY_NAME, secrets.token_bytes(32))
    return Signer(KEY_NAME, secret)
