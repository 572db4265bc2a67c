"""The PostgreSQL schema. A released migration is never edited; a change is a new one."""

import asyncpg

from server.store.base import LEASE_SECONDS, CannotOpen, in_use
from server.store.postgres_link import Connection

OLDEST_VERSION = 13
_MIGRATION_LOCK = int.from_bytes(b"parobots")

# A killed process loses its connection at once; a stalled or unreachable one, its lease.
ALIVE = f"""
    seen_at > now() - interval '{LEASE_SECONDS} seconds' AND backend IN (SELECT pid FROM pg_stat_activity)
"""

# Names sort by their bytes, as in SQLite. `data` is text: jsonb would not keep the bytes that were hashed.
_LOG_AND_VAULT = """
    CREATE TABLE records (
        stream text COLLATE "C" NOT NULL,
        seq bigint NOT NULL,
        time bigint NOT NULL,
        type text NOT NULL,
        data text NOT NULL,
        hash text NOT NULL,
        idempotency_key text,
        PRIMARY KEY (stream, seq)
    );
    CREATE INDEX records_first ON records (stream) WHERE seq = 1;

    CREATE FUNCTION refuse_to_change_the_log() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$;
    -- A statement's trigger also stops MERGE and ON CONFLICT DO UPDATE.
    CREATE TRIGGER records_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON records
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_the_log();
    ALTER TABLE records ENABLE ALWAYS TRIGGER records_append_only;

    CREATE TABLE vault (
        kind text COLLATE "C" NOT NULL,
        key text COLLATE "C" NOT NULL,
        value text NOT NULL,
        PRIMARY KEY (kind, key)
    );

    -- What running processes tell each other. Neither table matters once all have stopped.
    CREATE UNLOGGED TABLE changes (
        xid xid8 NOT NULL DEFAULT pg_current_xact_id(),
        made_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        writer text NOT NULL,
        subjects text[] NOT NULL
    );
    CREATE INDEX changes_by_xid ON changes (xid);
    CREATE INDEX changes_by_age ON changes (made_at);
    CREATE TABLE processes (
        id text PRIMARY KEY,
        backend integer NOT NULL,
        seen_at timestamptz NOT NULL,
        serving_since bigint NOT NULL
    );
"""

_LIST_OF_GAMES = """
    CREATE TABLE games (
        id text COLLATE "C" PRIMARY KEY,
        status text NOT NULL,
        created_at bigint NOT NULL,
        updated_at bigint NOT NULL,
        private boolean NOT NULL,
        driven boolean NOT NULL,
        listing text NOT NULL
    );
    CREATE INDEX games_by_age ON games (created_at, id);
    CREATE INDEX games_by_status ON games (status, created_at, id);
    CREATE INDEX games_driven ON games (created_at, id) WHERE driven;
"""

# A record's position is its transaction's number. The default is set apart, so that no old row is rewritten.
_READ_MODELS = """
    ALTER TABLE records ADD COLUMN xid xid8;
    ALTER TABLE records ALTER COLUMN xid SET DEFAULT pg_current_xact_id();
    CREATE INDEX records_by_xid ON records (xid) WHERE xid IS NOT NULL;

    CREATE TABLE read_models (
        name text COLLATE "C" PRIMARY KEY,
        version bigint NOT NULL,
        step bigint NOT NULL,
        position bigint NOT NULL,
        building text
    );
    INSERT INTO read_models VALUES ('games', 1, 0, 0, NULL);
    DELETE FROM vault WHERE kind IN ('dispute', 'old_dispute');
"""

_VAULT_INDEXES = """
    CREATE INDEX vault_by_name ON vault (kind, value) WHERE kind = 'real_name' OR kind = 'typed_name';
    CREATE INDEX vault_by_seat_1 ON vault ((value::json ->> 0)) WHERE kind = 'seating';
    CREATE INDEX vault_by_seat_2 ON vault ((value::json ->> 1)) WHERE kind = 'seating';
    CREATE INDEX vault_by_seat_3 ON vault ((value::json ->> 2)) WHERE kind = 'seating';
    CREATE INDEX vault_by_seat_4 ON vault ((value::json ->> 3)) WHERE kind = 'seating';
"""

MIGRATIONS = {
    "0001_log_and_vault": _LOG_AND_VAULT + _LIST_OF_GAMES,
    "0002_read_models": _READ_MODELS,
    "0003_vault_indexes": _VAULT_INDEXES,
}


async def prepare(connection: Connection, location: str, create: bool, migrate: bool) -> None:
    """Processes that start together take turns, and a migration that fails leaves nothing behind."""
    await _check_server(connection, location)
    async with connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
        applied = await _applied(connection)
        if not applied and not create:
            raise CannotOpen(f"{location} is not a Parobots database")
        if applied - MIGRATIONS.keys():
            raise CannotOpen(f"{location} was written by a newer Parobots; upgrade to open it")
        if migrate and applied != MIGRATIONS.keys():
            # A server of the older release would go on writing without the new tables.
            if applied and await connection.fetchval(f"SELECT true FROM processes WHERE {ALIVE}"):
                raise in_use(location)
            try:
                await _apply(connection, [name for name in MIGRATIONS if name not in applied])
            except asyncpg.DuplicateTableError as error:
                raise CannotOpen(f"{location} is not a Parobots database: {error.message}") from None


async def _check_server(connection: Connection, location: str) -> None:
    if connection.get_server_version().major < OLDEST_VERSION:
        raise CannotOpen(f"{location} needs PostgreSQL {OLDEST_VERSION} or later")
    if await connection.fetchval("SHOW server_encoding") != "UTF8":
        raise CannotOpen(f"{location} is not in UTF-8; make it with `createdb -E UTF8 -T template0`")


async def _applied(connection: Connection) -> set[str]:
    # Not to_regclass, whose cache may be older than the lock that was just won.
    if not await connection.fetchval(
        "SELECT true FROM pg_tables WHERE schemaname = current_schema AND tablename = 'parobots_migrations'"
    ):
        return set()
    return {name for (name,) in await connection.fetch("SELECT name FROM parobots_migrations")}


async def _apply(connection: Connection, names: list[str]) -> None:
    for name in names:
        await connection.execute(
            "CREATE TABLE IF NOT EXISTS parobots_migrations (name text PRIMARY KEY, applied_at timestamptz)"
        )
        await connection.execute(MIGRATIONS[name])
        await connection.execute("INSERT INTO parobots_migrations VALUES ($1, now())", name)
