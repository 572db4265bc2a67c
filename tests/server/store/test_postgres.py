"""What only PostgreSQL has: its guards, migrations, feed and restarts."""

import asyncio
from contextlib import AsyncExitStack, suppress

import asyncpg
import pytest

from domain.annotations import Paused
from replays.record import seal
from server.identity.people import ORGANISER
from server.store import open_store, postgres_commit, postgres_feed, postgres_schema
from server.store.base import CannotOpen, Conflict, Unavailable, VaultEntry, Write
from server.store.postgres_feed import read_changes
from tests.support.client import eventually, server_here
from tests.support.records import records

pytestmark = pytest.mark.postgres


@pytest.fixture
async def store(postgres_url):
    async with open_store(postgres_url) as store:
        yield store


@pytest.fixture
async def other(postgres_url):
    async with open_store(postgres_url) as store:
        yield store


@pytest.fixture
async def connect(postgres_url):
    opened = []

    async def connect():
        opened.append(await asyncpg.connect(postgres_url))
        return opened[-1]

    yield connect
    for connection in opened:
        connection.terminate()


async def begin_writing(connection, stream, written=None):
    """The store's own statement, held back from its commit, and never announced."""
    await connection.execute("BEGIN")
    await connection.execute(*postgres_commit.statement([Write(stream, written or records(1))], "elsewhere"))


def heard_by(store):
    heard = asyncio.Queue()
    store.watchers.append(heard.put_nowait)
    return heard


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE records SET data = '{}'",
        "DELETE FROM records",
        "TRUNCATE records",
        "INSERT INTO records SELECT * FROM records ON CONFLICT (stream, seq) DO UPDATE SET data = '{}'",
        "SET session_replication_role = replica; DELETE FROM records",
    ],
)
async def test_the_database_refuses_to_change_the_log(store, connect, statement):
    await store.write(Write("game/a", records(1)))
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await (await connect()).execute(statement)
    assert await store.read("game/a") == records(1)


async def test_processes_that_start_together_migrate_once(postgres_url, connect):
    async with AsyncExitStack() as stack:
        await asyncio.gather(*(stack.enter_async_context(open_store(postgres_url)) for _ in range(6)))
    applied = await (await connect()).fetch("SELECT name FROM parobots_migrations ORDER BY name")
    assert [name for (name,) in applied] == list(postgres_schema.MIGRATIONS)


async def test_a_migration_is_all_or_nothing_and_shuts_older_releases_out(store, postgres_url, monkeypatch):
    async def reopen():
        async with open_store(postgres_url) as reopened:
            return await reopened.read("game/a")

    await store.write(Write("game/a", records(1)))
    with monkeypatch.context() as newer:
        newer.setitem(postgres_schema.MIGRATIONS, "9999", "CREATE TABLE extra (); SELECT 1 / 0")
        with pytest.raises(CannotOpen, match="division by zero"):
            await reopen()
        newer.setitem(postgres_schema.MIGRATIONS, "9999", "CREATE TABLE extra ()")
        assert await reopen() == records(1)
    with pytest.raises(CannotOpen, match="newer Parobots"):
        await reopen()


async def test_another_programs_table_is_left_alone(postgres_url, connect):
    connection = await connect()
    await connection.execute("CREATE TABLE games AS SELECT 'chess' AS name")
    with pytest.raises(CannotOpen, match="not a Parobots database"):
        async with open_store(postgres_url):
            pass
    assert await connection.fetchval("SELECT name FROM games") == "chess"


async def test_a_database_that_cannot_hold_russian_is_refused(postgres):
    with pytest.raises(CannotOpen, match="not in UTF-8"):
        async with open_store(postgres.new_database("ENCODING LATIN1 TEMPLATE template0")):
            pass


async def test_the_feed_misses_nothing_when_commits_come_out_of_order(store, connect):
    reader, first, second, undone = [await connect() for _ in range(4)]
    _, cursor = await read_changes(reader, None)
    for connection, stream in ((first, "game/first"), (second, "game/second"), (undone, "game/undone")):
        await begin_writing(connection, stream)
    await store.write(Write("game/last", records(1)))

    seen = []
    for connection, ending in (
        (reader, "SELECT"),
        (second, "COMMIT"),
        (undone, "ROLLBACK"),
        (first, "COMMIT"),
    ):
        await connection.execute(ending)
        changed, cursor = await read_changes(reader, cursor)
        seen.append(changed)
    assert seen == [["game/last"], ["game/second"], [], ["game/first"]]
    assert (await read_changes(reader, cursor))[0] == []


async def test_live_views_miss_no_event_when_commits_come_out_of_order(postgres_url, connect):
    async with server_here(postgres_url) as client:
        begun = []
        for game in [await client.new_game() for _ in range(3)]:
            live, socket, connection = (
                await client.games.get(game.id),
                await game.socket(),
                await connect(),
            )
            await socket.receive_json()
            pause = seal([Paused(ORGANISER.official)], live.head, 0)
            await begin_writing(connection, live.stream, pause)
            begun.append((connection, socket, pause[0].hash))
        for connection, socket, link in reversed(begun):
            await connection.execute("COMMIT")
            update = await socket.receive_json()
            assert [record["hash"] for record in update["records"]] == [link]
            assert update["view"]["paused"]


async def test_a_cursor_older_than_the_feed_says_so(store, connect):
    reader = await connect()
    _, cursor = await read_changes(reader, None)
    old = cursor._replace(read_at=cursor.read_at - postgres_feed.KEPT_SECONDS)
    assert (await read_changes(reader, old))[0] is None


async def test_notify_alone_wakes_a_watcher(postgres_url, store, monkeypatch):
    monkeypatch.setattr(postgres_feed, "POLL_SECONDS", 3600)
    async with open_store(postgres_url) as other:
        heard = heard_by(other)
        await store.write(Write(entries=[VaultEntry("name", "a/b", "1")]))
        assert await heard.get() == "vault/name/a/b"


async def test_polling_alone_wakes_a_watcher(store, connect):
    heard, connection = heard_by(store), await connect()
    await begin_writing(connection, "game/a")
    await connection.execute("COMMIT")
    assert await heard.get() == "game/a"


async def test_after_a_refresh_watchers_have_heard_of_others_writes_and_not_of_their_own(store, other):
    heard = []
    store.watchers.append(heard.append)
    for number in range(20):
        await store.write(Write("game/own", records(number + 1)))
        await other.write(Write(f"game/{number}", records(1)))
        await store.refresh()
        assert heard == [f"game/{each}" for each in range(number + 1)]


async def test_each_seq_goes_to_one_of_two_racing_processes(store, other):
    async def race(racer, name, streams):
        writes = [racer.write(Write(stream, records(1, 2), key=name)) for stream in streams]
        results = await asyncio.gather(*writes, return_exceptions=True)
        assert all(result is None or isinstance(result, Conflict) for result in results)
        return [(stream, name) for stream, result in zip(streams, results, strict=True) if result is None]

    streams = [f"game/{number:02}" for number in range(40)]
    won_here, won_there = await asyncio.gather(race(store, "a", streams), race(other, "b", streams[::-1]))
    assert sorted(won_here + won_there) == [(stream, *await store.keys(stream)) for stream in streams]


async def test_a_crash_loses_nothing_and_the_store_reconnects(postgres, store):
    async def write_again():
        with suppress(Unavailable):
            await store.write(Write("game/a", records(2)))
            return True

    heard = heard_by(store)
    await store.write(Write("game/a", records(1)))
    await asyncio.to_thread(postgres.crash)
    for call in (store.write(Write("game/a", records(2))), store.read("game/a"), store.refresh()):
        with pytest.raises(Unavailable) as failure:
            await call
        assert str(postgres.port) not in str(failure.value)
    await asyncio.to_thread(postgres.start)
    await eventually(write_again)
    assert await store.read("game/a") == records(1, 2)
    assert await heard.get() is None


async def test_a_commit_waits_for_the_disk_whatever_the_databases_default(postgres_url, connect):
    connection = await connect()
    await connection.execute(f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET synchronous_commit = off")
    async with open_store(postgres_url) as store:
        await connection.execute(
            "ALTER TABLE records ADD mode text DEFAULT current_setting('synchronous_commit')"
        )
        await store.write(Write("game/a", records(1)))
    assert await connection.fetchval("SELECT mode FROM records") == "on"
