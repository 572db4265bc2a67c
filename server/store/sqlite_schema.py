"""The SQLite schema. A released migration is never edited; a change is a new one."""

from contextlib import closing

from sqlite_utils import Database, Migrations

from server.store.base import FIRST_PROGRESS, CannotOpen, NewerDatabase, Progress

migrations = Migrations("parobots")

DROP_THE_VAULTS_QUEUE = "DELETE FROM vault WHERE kind IN ('dispute', 'old_dispute')"
SQL_TYPES = {str: "TEXT", int: "INTEGER", float: "REAL", bool: "INTEGER"}


@migrations(name="0001_log_and_vault")
def _log_and_vault(db: Database) -> None:
    db.execute("""
        CREATE TABLE records (
            position INTEGER PRIMARY KEY,
            stream TEXT NOT NULL,
            seq INTEGER NOT NULL,
            time INTEGER NOT NULL,
            type TEXT NOT NULL,
            data TEXT NOT NULL,
            hash TEXT NOT NULL,
            idempotency_key TEXT,
            UNIQUE (stream, seq)
        )""")
    refuse = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
    db.execute(f"CREATE TRIGGER records_no_update BEFORE UPDATE ON records {refuse}")
    db.execute(f"CREATE TRIGGER records_no_delete BEFORE DELETE ON records {refuse}")
    # INSERT OR REPLACE deletes the old row without firing the trigger above.
    db.execute(f"""
        CREATE TRIGGER records_no_replace BEFORE INSERT ON records
        WHEN EXISTS (SELECT 1 FROM records WHERE stream = NEW.stream AND seq = NEW.seq)
          OR EXISTS (SELECT 1 FROM records WHERE position = NEW.position AND position > 0)
        {refuse}""")
    db.execute("""
        CREATE TABLE vault (
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (kind, key)
        ) WITHOUT ROWID""")
    db.execute("""
        CREATE TABLE games (
            id TEXT PRIMARY KEY,
            status TEXT NOT NULL,
            created_at INTEGER NOT NULL,
            updated_at INTEGER NOT NULL,
            private INTEGER NOT NULL,
            driven INTEGER NOT NULL,
            listing TEXT NOT NULL
        )""")
    db.execute("CREATE INDEX games_by_age ON games (created_at, id)")
    db.execute("CREATE INDEX games_by_status ON games (status, created_at, id)")
    db.execute("CREATE INDEX games_driven ON games (created_at, id) WHERE driven")


@migrations(name="0002_read_models")
def _read_models(db: Database) -> None:
    columns = {"name": str, "version": int, "step": int, "position": int, "building": str}
    db.table("read_models").create(columns, pk="name")
    db.execute("INSERT INTO read_models VALUES ('games', 1, 0, 0, NULL)")
    db.execute(DROP_THE_VAULTS_QUEUE)


@migrations(name="0003_vault_indexes")
def _vault_indexes(db: Database) -> None:
    db.execute(
        "CREATE INDEX vault_by_name ON vault (kind, value) WHERE kind = 'real_name' OR kind = 'typed_name'"
    )
    # Without the last column, SQLite would rather read every seating.
    for index in range(4):
        db.execute(f"""
            CREATE INDEX vault_by_seat_{index + 1} ON vault (kind, json_extract(value, '$[{index}]'), value)
            WHERE kind = 'seating'""")


def progress_in(db: Database) -> dict[str, Progress]:
    rows = db.execute("SELECT * FROM read_models") if db.table("read_models").exists() else [FIRST_PROGRESS]
    return {row[0]: Progress(*row) for row in rows}


def check_is_ours(db: Database, location: str, may_be_empty: bool) -> None:
    applied = migrations.applied(db)
    if not applied and (not may_be_empty or set(db.table_names()) - {migrations.migrations_table}):
        raise CannotOpen(f"{location} is not a Parobots database")
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if any(migration.name not in known for migration in applied):
        raise NewerDatabase(f"{location} was written by a newer Parobots; upgrade to open it")


def lacks_its_schema(db: Database) -> bool:
    """Whether a table, an index or a guard of the log that its migrations made is gone."""
    applied = {migration.name for migration in migrations.applied(db)}
    with closing(Database(memory=True)) as sound:
        for migration in migrations.pending(sound):
            if migration.name in applied:
                migration.fn(sound)
        query = "SELECT type, name FROM sqlite_master WHERE tbl_name IN ('records', 'vault', 'read_models')"
        return not set(sound.execute(query)) <= set(db.execute(query))
