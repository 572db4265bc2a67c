"""Carries erasures over a restore, so that a child who was erased stays erased."""

import sqlite3
from pathlib import Path

import structlog

from domain.refusal import Refusal
from server.erasing.erasure import STORED_ERASURES, Erasure
from server.erasing.in_backups import replace_without, vault_of
from server.erasing.search import Key, Names, Search, Vault
from server.identity.members import MEMBERS
from server.store import open_store
from server.store.base import Corrupt, Store, Write

log = structlog.get_logger()


async def carry_erasures_over(present: Store, file: Path) -> None:
    """Those that the file does not know of are made in it. Nothing is served meanwhile."""
    try:
        erasures = await STORED_ERASURES.list(present)
    except (Corrupt, ValueError):
        log.warning("the present erasures cannot be read, so the restore may bring erased names back")
        return
    async with open_store(str(file), "write") as restored:
        later = erasures.keys() - (await STORED_ERASURES.list(restored)).keys()
        await restored.write(Write(entries=[STORED_ERASURES.entry(*each) for each in erasures.items()]))
    if later:
        try:
            vault = vault_of(file)
            replace_without(file, {key for id in later for key in _keys_in(vault, erasures[id])})
        except (sqlite3.Error, ValueError) as error:
            raise Refusal("backup_failed", f"an erasure could not be made in the backup: {error}") from None


def _keys_in(vault: Vault, erasure: Erasure) -> list[Key]:
    """A file from a memory stick was never searched. It has the name, so it is searched now."""
    known = Names(vault)
    member = erasure.member if erasure.member in known.members else None
    search = Search(vault, known, member, erasure.persons, known.of(member, erasure.persons))
    own = [(MEMBERS.kind, member)] if member else []
    return [*erasure.keys, *own, *search.to_erase(vault, erasure.keep)]
