"""Opens, copies and compares whole SQLite files."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from sqlite_utils import Database

from domain.limits import LOCKED_SECONDS

OWNER_ONLY = 0o600


def connect(path: Path, mode: str) -> Database:
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode={mode}", uri=True, timeout=LOCKED_SECONDS, check_same_thread=False
    )
    return Database(connection, execute_plugins=False)


def copy_into(db: Database, path: Path) -> None:
    """One consistent moment, with none of the free pages where erased text might lie."""
    path.touch(OWNER_ONLY)
    db.execute("VACUUM INTO ?", [str(path)])


def rewrite_vault(db: Database) -> None:
    """Within a transaction, and with `secure_delete`.

    That alone is not enough: a row that SQLite once moved to another page can leave a copy in the first.
    """
    db.execute("CREATE TEMP TABLE vault_copy AS SELECT * FROM vault")
    db.execute("DELETE FROM vault")
    db.execute("INSERT INTO vault SELECT * FROM vault_copy")
    db.execute("DROP TABLE vault_copy")


def contents_digest(path: Path) -> bytes:
    """Of the log's end and the vault, less what merely starting a server adds: its key and its tokens."""
    digest = sha256()
    with closing(connect(path, "ro")) as db:
        for query in (
            "SELECT position, hash FROM records ORDER BY position DESC LIMIT 1",
            "SELECT * FROM vault WHERE kind != 'signing_key' AND key NOT LIKE 'organiser/%' "
            "ORDER BY kind, key",
        ):
            for row in db.execute(query):
                digest.update(repr(row).encode())
    return digest.digest()


NO_CONTENTS = sha256().digest()
