"""Read models on both stores, with one of the tests' own that follows the log."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random

import asyncpg
import pytest

from domain.events import CommandAccepted
from domain.value import Value
from projections.read_models import READ_MODELS
from projections.read_models.model import Index, ReadModel, Table
from replays.streams import STREAM_KINDS, rows_after, rows_of
from server.store import open_store, postgres_commit, postgres_schema, read_models
from server.store.base import CannotOpen, Conflict, Rows, Unavailable, Write
from server.store.read_models import ReadModels
from tests.server.disputes.test_flags_and_rulings import game_with_arbiter, rule
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually, server_here
from tests.support.process import parobots


class Given(Value, frozen=True):
    game: str
    seat: int
    commands: int


GIVEN = Table("given", Given, ("game", "seat"), ("commands",), (Index("given_by_count", ("commands",)),))


def count_commands(rows, news):
    counts = Counter({row.seat: row.commands for row in rows})
    counts.update(entry.event.seat or 0 for entry in news.entries)
    return [Given(news.created.game, seat, count) for seat, count in sorted(counts.items())]


COMMANDS = ReadModel("commands", 1, "game", (CommandAccepted,), (GIVEN,), count_commands)


@pytest.fixture
def register(monkeypatch):
    monkeypatch.setattr(read_models, "FOLLOW_SECONDS", 0.02)
    return lambda model: monkeypatch.setitem(READ_MODELS, model.name, model)


async def stored(store, model):
    found = [await store.select(table, f"ORDER BY {', '.join(table.key)}") for table in model.tables]
    return [row for rows in found for row in rows]


async def from_the_log(store, model):
    streams = [stream async for stream in store.streams(f"{model.source}/")]
    rows = [row for stream in streams for row in rows_of(model, await store.read(stream))]
    return [row for table in model.tables for row in rows if type(row) is table.row]


async def agrees(store, model):
    return await stored(store, model) == await from_the_log(store, model) != []


async def some_games(client, count=3):
    games = [await client.new_game() for _ in range(count)]
    for number, game in enumerate(games):
        await game.give(1, "default")
        await game.give(1 + number % 2, "resign")
    return games


async def an_eventful_day(client):
    game = await game_with_arbiter(client)
    first = (await game.call("POST", "/flags", {}, 1)).json["seq"]
    await game.play_out()
    await game.call("POST", "/flags", {}, 2)
    await rule(game, "changed", flag=first, places=[2, 1])
    await rule(game, "void")
    await game.call("POST", "/flags", {}, 2)
    cup = await Cup.create(client, rounds=1)
    [played] = await cup.start(1)
    await played.call("POST", "/clock/start", seat="organiser")
    for player in (1, 2):
        await cup.do("lodge_appeal", player=player, round=1)
    await first_seat_wins(played)
    await cup.do("answer_appeal", appeal=1)
    await cup.finished(1)
    await cup.ask("close")


async def test_every_model_is_the_same_live_rebuilt_and_folded_in_any_stretches(location, register):
    register(COMMANDS)
    async with server_here(location) as client:
        await an_eventful_day(client)
        for model in READ_MODELS.values():
            await eventually(lambda model=model: agrees(client.store, model))
        live = {name: await stored(client.store, model) for name, model in READ_MODELS.items()}
    async with open_store(location, "write") as store:
        await eventually(lambda: _rebuilt(store))
        for name, model in READ_MODELS.items():
            assert await stored(store, model) == live[name] == await from_the_log(store, model) != []
            async for stream in store.streams(f"{model.source}/"):
                records = await store.read(stream)
                for seed in range(5):
                    assert in_stretches(model, records, Random(seed)) == rows_of(model, records)


async def _rebuilt(store):
    """PostgreSQL takes a moment to notice that the server has gone."""
    if store.shared and await store.is_served():
        return False
    await ReadModels(store).rebuild()
    return True


def in_stretches(model, records, random):
    kind = STREAM_KINDS[model.source]
    starts = [0, *(r.seq - 1 for r in records if r.type in kind.openers and random.random() < 0.5)]
    created, state, rows = kind.fold(None, records[:1]).events[0], None, ()
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        stretch = kind.fold(state, records[start:end])
        state, rows = stretch.state, rows_after(model, rows, created, records[0].time, stretch)
    return rows


async def test_a_new_model_builds_itself_while_the_server_answers_and_then_follows(location, register):
    async with server_here(location) as client:
        await some_games(client)
    register(COMMANDS)
    async with open_store(location) as store:
        assert await stored(store, COMMANDS) == []
    async with server_here(location) as client:
        await eventually(lambda: agrees(client.store, COMMANDS))
        await some_games(client)
        await eventually(lambda: agrees(client.store, COMMANDS))
        assert len({row.game for row in await stored(client.store, COMMANDS)}) == 6


async def test_a_follower_is_no_part_of_a_commit_and_reads_only_what_is_new(location, register, monkeypatch):
    register(COMMANDS)
    async with server_here(location) as client:
        await some_games(client)
        await eventually(lambda: agrees(client.store, COMMANDS))
        writes, folded, write = [], set(), client.store.write
        monkeypatch.setattr(client.store, "write", lambda each: writes.append(each) or write(each))

        async def all_is_taken_in():
            saved = (await client.store.progress())["commands"]
            return saved.building is None and not await client.store.was_written(saved.position, 2**62)

        await eventually(all_is_taken_in)
        monkeypatch.setattr(read_models, "rows_of", lambda m, r: folded.add((m, r[0].hash)) or rows_of(m, r))
        await some_games(client, 1)
        await eventually(lambda: agrees(client.store, COMMANDS))
    assert [model for model, _ in folded].count(COMMANDS) == 1
    assert {rows.table.name for each in writes for rows in each.rows} == {"games"}


async def test_a_model_that_commands_depend_on_is_whole_as_soon_as_the_store_is_open(location, register):
    async with server_here(location) as client:
        await some_games(client)
    register(replace(COMMANDS, in_commit=True))
    async with open_store(location) as store:
        assert await agrees(store, COMMANDS)
    async with server_here(location) as client:
        await some_games(client)
        assert await agrees(client.store, COMMANDS)


async def test_a_new_version_or_a_spell_without_the_model_builds_it_again(location, register, monkeypatch):
    register(replace(COMMANDS, in_commit=True))
    async with server_here(location) as client:
        await some_games(client)
    other = replace(
        COMMANDS, in_commit=True, version=2, fold=lambda rows, news: [Given(news.created.game, 9, 9)]
    )
    register(other)
    async with open_store(location) as store:
        assert {row.seat for row in await stored(store, other)} == {9}
    monkeypatch.delitem(READ_MODELS, "commands")
    async with server_here(location) as client:
        await some_games(client)
    register(other)
    async with open_store(location) as store:
        assert len(await stored(store, other)) == 6


async def test_a_build_that_is_cut_short_is_finished_by_the_next_start(location, register, monkeypatch):
    async with server_here(location) as client:
        await some_games(client, 5)
    monkeypatch.setattr(read_models, "STREAMS_IN_A_STEP", 2)
    async with open_store(location) as store:
        register(replace(COMMANDS, in_commit=True))
        save = store.save_progress

        async def twice_only(progress, *more, **named):
            if progress.step == 2:
                raise Unavailable("the power went")
            await save(progress, *more, **named)

        monkeypatch.setattr(store, "save_progress", twice_only)
        with pytest.raises(Unavailable):
            await ReadModels(store).prepare()
        assert len({row.game for row in await stored(store, COMMANDS)}) == 2
    async with open_store(location) as store:
        assert await agrees(store, COMMANDS)


async def test_of_two_who_take_one_step_the_later_changes_nothing(location, register):
    register(COMMANDS)
    async with open_store(location) as store:
        step = (begun := (await store.progress())["commands"])._replace(step=begun.step + 1)
        await store.save_progress(step, [Rows(GIVEN, "a", [Given("a", 1, 2)])])
        with pytest.raises(Conflict):
            await store.save_progress(step, [Rows(GIVEN, "a", [Given("a", 1, 1)])])
        assert await stored(store, COMMANDS) == [Given("a", 1, 2)]


async def test_a_streams_rows_replace_all_its_earlier_ones_and_no_others(location, register):
    register(COMMANDS)
    random, expected = Random(3), {}
    async with open_store(location) as store:
        for count in range(20):
            writes = []
            for game in random.choices(["a", "B", "Я'?"], k=3):
                expected[game] = [Given(game, seat, count) for seat in range(3) if random.random() < 0.5]
                writes.append(Write(rows=[Rows(GIVEN, game, expected[game])]))
            await asyncio.gather(*map(store.write, writes))
            assert await stored(store, COMMANDS) == [
                row for game in sorted(expected) for row in expected[game]
            ]


@pytest.mark.postgres
async def test_a_commit_that_is_overtaken_is_not_skipped(postgres_url, register, tmp_path):
    async with server_here(tmp_path / "other.db") as client:
        slow, fast = [
            (f"game/{g.id}", await client.store.read(f"game/{g.id}")) for g in await some_games(client, 2)
        ]
    register(COMMANDS)
    async with open_store(postgres_url) as store:
        models, connection = ReadModels(store), await asyncpg.connect(postgres_url)
        await models.catch_up(COMMANDS)
        async with connection.transaction():
            await connection.execute(*postgres_commit.statement([Write(*slow)], "elsewhere"))
            await store.write(Write(*fast))
            await models.catch_up(COMMANDS)
        await connection.close()

        async def has_both():
            await models.catch_up(COMMANDS)
            return len({row.game for row in await stored(store, COMMANDS)}) == 2

        await eventually(has_both)


@pytest.mark.postgres
async def test_a_position_from_before_a_restored_dump_starts_the_model_again(postgres_url, register):
    register(COMMANDS)
    async with open_store(postgres_url) as store:
        await store.query("UPDATE read_models SET position = 1e15, building = NULL WHERE name = 'commands'")
    async with server_here(postgres_url) as client:
        await some_games(client)
        await eventually(lambda: agrees(client.store, COMMANDS))


@pytest.mark.slow
async def test_a_damaged_game_stops_no_build_is_named_and_comes_back_once_mended(tmp_path):
    async with server_here(tmp_path / "db") as client:
        damaged, *sound = await some_games(client)
        first = (await client.store.read(f"game/{damaged.id}"))[0]
    with closing(sqlite3.connect(tmp_path / "db")) as database, database:
        database.execute("DROP TRIGGER records_no_update")
        database.execute(
            "UPDATE records SET data = '{}' WHERE stream = ? AND seq = 1", [f"game/{damaged.id}"]
        )
        database.execute("DELETE FROM read_models")
    async with server_here(tmp_path / "db") as client:
        listed = (await client.call("GET", "/api/games")).json["games"]
        assert {game["id"] for game in listed} == {game.id for game in sound}
    rebuilt = await asyncio.to_thread(parobots, "rebuild", "--db", tmp_path / "db")
    assert rebuilt.returncode == 1 and f"game/{damaged.id} was left out: record 1 is changed" in rebuilt.error

    with closing(sqlite3.connect(tmp_path / "db")) as database, database:
        mend = "UPDATE records SET data = ? WHERE stream = ? AND seq = 1"
        database.execute(mend, [str(first.data, "utf-8"), f"game/{damaged.id}"])
    async with server_here(tmp_path / "db") as client:
        assert len((await client.call("GET", "/api/games")).json["games"]) == 3
        assert await client.store.vault_list("left_out") == {}


@pytest.mark.postgres
@pytest.mark.parametrize("brings", ["a migration", "a read model"])
async def test_a_later_release_changes_nothing_beside_a_running_server(postgres_url, monkeypatch, brings):
    async with server_here(postgres_url) as client:
        if brings == "a migration":
            monkeypatch.setitem(postgres_schema.MIGRATIONS, "9999", "CREATE TABLE given ()")
        else:
            monkeypatch.setitem(READ_MODELS, "commands", replace(COMMANDS, in_commit=True))
        with pytest.raises(CannotOpen, match="stop them all first"):
            async with open_store(postgres_url, "write"):
                pass
        assert await client.store.query("SELECT to_regclass('given')::text") == [(None,)]


@pytest.mark.parametrize("name", ["records", "vault", "games", "Records"])
async def test_no_model_can_drop_a_table_that_is_not_its_own(tmp_path, register, name):
    async with server_here(tmp_path / "db") as client:
        await client.new_game()
    register(replace(COMMANDS, tables=(replace(GIVEN, name=name),)))
    with pytest.raises(CannotOpen, match=f"commands cannot have a table named '{name}'"):
        async with open_store(str(tmp_path / "db")):
            pass
    async with open_store(str(tmp_path / "db"), "read") as store:
        assert await store.query(f"SELECT * FROM {name}")
