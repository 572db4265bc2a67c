"""Looks for a child in a kept backup, and replaces it with a copy that lacks them."""

import shutil
import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from server.erasing.search import KINDS, Key, Search, Vault
from server.identity.members import MEMBERS
from server.identity.people import TOKENS
from server.store.backup_folder import written_whole
from server.store.sqlite_files import OWNER_ONLY, connect, rewrite_vault
from server.tournaments.cards import CARDS


def held_in(file: Path, search: Search, members: Collection[str], keep: Collection[str]) -> list[Key] | None:
    """None if the file is too damaged to tell."""
    try:
        vault = vault_of(file)
        keys = search.to_erase(vault, keep)
        stored = MEMBERS.decoded(vault[MEMBERS.kind])
    except (sqlite3.Error, ValueError):
        return None
    return keys + [(MEMBERS.kind, id) for id in members if id in stored and not stored[id].erased]


def vault_of(file: Path) -> Vault:
    with closing(connect(file, "ro")) as db:
        return {
            kind: dict(db.execute("SELECT key, value FROM vault WHERE kind = ?", [kind])) for kind in KINDS
        }


def replace_without(file: Path, keys: Collection[Key]) -> None:
    """The copy keeps the backup's name, schema and log. Raises OSError, ValueError or sqlite3.Error."""
    members = MEMBERS.decoded(vault_of(file)[MEMBERS.kind]).values()
    with written_whole(file) as copy:
        copy.touch(OWNER_ONLY)
        shutil.copyfile(file, copy)
        with closing(connect(copy, "rw")) as db:
            # A journal would be one more file with the name in it, and a failed copy is thrown away.
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN")
            db.conn.executemany("DELETE FROM vault WHERE kind = ? AND key = ?", keys)
            for member in (each for each in members if (MEMBERS.kind, each.id) in keys):
                erased = member if member.erased else member.as_erased()
                db.execute("INSERT INTO vault VALUES (?, ?, ?)", MEMBERS.entry(erased.id, erased))
                db.execute("DELETE FROM vault WHERE kind = ? AND key = ?", [CARDS.kind, erased.id])
                db.execute("DELETE FROM vault WHERE kind = ? AND key LIKE ?", [TOKENS.kind, f"{erased.id}/%"])
            rewrite_vault(db)
            db.execute("COMMIT")
