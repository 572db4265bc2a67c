"""Looks for a child in a kept backup, and replaces it with a copy that lacks them."""

import shutil
import sqlite3
from collections.abc import Collection, Sequence
from contextlib import closing
from pathlib import Path

from server.erasing.search import KINDS, Key, Search, Vault
from server.identity.members import MEMBERS, Member
from server.identity.people import TOKENS
from server.store.backup_folder import written_whole
from server.store.sqlite_files import OWNER_ONLY, connect, rewrite_vault
from server.tournaments.cards import CARDS


def held_in(file: Path, search: Search, member: str | None, keep: Collection[str]) -> list[Key] | None:
    """None if the file is too damaged to tell."""
    try:
        vault = _vault_of(file)
        keys = search.to_erase(vault, keep)
        stored = MEMBERS.decoded(vault[MEMBERS.kind]).get(member or "")
    except (sqlite3.Error, ValueError):
        return None
    return [*keys, (MEMBERS.kind, stored.id)] if stored and not stored.erased else keys


def _vault_of(file: Path) -> Vault:
    with closing(connect(file, "ro")) as db:
        return {
            kind: dict(db.execute("SELECT key, value FROM vault WHERE kind = ?", [kind])) for kind in KINDS
        }


def replace_without(file: Path, keys: Sequence[Key], erased: Member | None) -> None:
    """The copy keeps the backup's name, its schema and its log. Raises OSError or sqlite3.Error."""
    with written_whole(file) as copy:
        copy.touch(OWNER_ONLY)
        shutil.copyfile(file, copy)
        with closing(connect(copy, "rw")) as db:
            # A journal would be one more file with the name in it, and a failed copy is thrown away.
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN")
            db.conn.executemany("DELETE FROM vault WHERE kind = ? AND key = ?", keys)
            if erased and (MEMBERS.kind, erased.id) in keys:
                db.execute("INSERT INTO vault VALUES (?, ?, ?)", MEMBERS.entry(erased.id, erased))
                db.execute("DELETE FROM vault WHERE kind = ? AND key = ?", [CARDS.kind, erased.id])
                db.execute("DELETE FROM vault WHERE kind = ? AND key LIKE ?", [TOKENS.kind, f"{erased.id}/%"])
            rewrite_vault(db)
            db.execute("COMMIT")
