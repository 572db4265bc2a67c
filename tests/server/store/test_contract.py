"""What the server relies on, of either store."""

import asyncio
import json
from random import Random

import pytest
from msgspec import Raw
from msgspec.structs import replace

from projections.listing import Listing
from projections.read_models.games import GAME_LIST
from server.games.game_list import count_open_games, newest_games
from server.store import open_store
from server.store.base import STREAMS_PER_PAGE, CannotOpen, Conflict, Rows, VaultEntry, Write
from tests.support.records import records


def listing(game_id, created_at=0, **changes):
    plain = Listing(
        game_id, "playing", created_at, created_at, False, False, None, 1, ("Лиса", "Otter"), None
    )
    return replace(plain, **changes)


def listed(game):
    return [Rows(GAME_LIST, game.id, [game])]


def entry(key, value=1, kind="name"):
    return VaultEntry(kind, key, json.dumps(value))


async def outcomes(store, writes):
    """Made at once, so that they share a commit."""
    results = await asyncio.gather(*map(store.write, writes), return_exceptions=True)
    return [result and type(result) for result in results]


async def test_records_come_back_in_order_from_any_seq(store):
    await store.write(Write("game/a", records(1, 2)))
    await store.write(Write("game/b", records(1)))
    await store.write(Write("game/a", records(*range(3, 13))))
    assert await store.read("game/a") == records(*range(1, 13))
    assert await store.read("game/a", after=10) == records(11, 12)
    assert await store.read("game/a", after=12) == await store.read("game/a", after=2**53) == []
    assert await store.read("game/c") == []


async def test_events_come_back_in_order_up_to_any_seq(store):
    written = [replace(record, data=Raw(b'{"n":%d}' % record.seq)) for record in records(*range(1, 13))]
    await store.write(Write("game/a", written))
    pairs = [[record.type, {"n": record.seq}] for record in written]
    assert [json.loads(line) for line in (await store.read_events("game/a")).splitlines()] == pairs
    assert [json.loads(line) for line in (await store.read_events("game/a", 10)).splitlines()] == pairs[:10]
    assert await store.read_events("game/b") == b""


async def test_data_is_kept_byte_for_byte(store):
    data = r"""{"z":"Лиса 🦊 \u0000 \" \\ \n ' %s $1 {a,b}","a":9007199254740991}""".encode()
    await store.write(Write("game/a", [replace(records(1)[0], data=Raw(data), time=2**52)]))
    [record] = await store.read("game/a")
    assert (bytes(record.data), record.time) == (data, 2**52)


async def test_a_key_belongs_to_the_first_record_of_its_write(store):
    await store.write(Write("game/a", records(1, 2), key="1:'quoted\\"))
    await store.write(Write("game/a", records(3)))
    await store.write(Write("game/a", records(4, 5), key="2:b"))
    assert await store.keys("game/a") == {"1:'quoted\\": 1, "2:b": 4}
    assert await store.read_with_keys("game/a", after=2) == (records(3, 4, 5), {"2:b": 4})


async def test_a_conflict_keeps_nothing_of_its_write(store):
    await store.write(Write("game/a", records(1), entries=[entry("kept")]))
    with pytest.raises(Conflict):
        await store.write(
            Write(
                "game/a",
                records(1, 2),
                "k",
                listed(listing("a")),
                [entry("x")],
                [entry("y")],
                [("name", "kept")],
            )
        )
    assert await store.read_with_keys("game/a") == (records(1), {})
    assert await store.vault_list("name") == {"kept": "1"}
    assert await newest_games(store, 50) == []


async def test_a_taken_claim_keeps_the_records_out_too(store):
    await store.write(Write(claims=[entry("a")]))
    with pytest.raises(Conflict):
        await store.write(Write("game/a", records(1), claims=[entry("a", 2)]))
    assert await store.read("game/a") == []
    assert await store.vault_get("name", ["a"]) == {"a": "1"}


async def test_one_conflict_in_a_batch_fails_alone(store):
    await store.write(Write("game/7", records(1)))
    results = await outcomes(store, [Write(f"game/{number}", records(1, 2)) for number in range(20)])
    assert results == [Conflict if number == 7 else None for number in range(20)]
    assert [len(await store.read(f"game/{number}")) for number in (6, 7, 8)] == [2, 1, 2]


async def test_of_writers_racing_for_one_seq_the_first_wins(store):
    results = await outcomes(store, [Write("game/a", records(1), key=str(number)) for number in range(5)])
    assert results == [None, *[Conflict] * 4]
    assert await store.keys("game/a") == {"0": 1}


async def test_a_batch_changes_the_vault_as_its_writes_would_one_by_one(store):
    random, model = Random(7), {}
    for _ in range(40):
        writes, expected = [], []
        for _ in range(random.randint(1, 6)):
            erased, claimed, put = (random.sample("abcd", random.randint(0, 1)) for _ in range(3))
            value = random.randrange(1000)
            claims, entries = [entry(key, value) for key in claimed], [entry(key, -value) for key in put]
            writes.append(Write(claims=claims, entries=entries, erasures=[("name", key) for key in erased]))
            left = {key: kept for key, kept in model.items() if key not in erased}
            expected.append(Conflict if left.keys() & claimed else None)
            if not expected[-1]:
                model = left | {each.key: each.value for each in claims + entries}
        assert await outcomes(store, writes) == expected
        assert await store.vault_list("name") == model


async def test_the_vault_is_read_by_kind_key_and_literal_prefix(store):
    keys = ["a/1", "a/Я", "a/🦊", "a_1", "A/1", "%"]
    await store.write(Write(entries=[*map(entry, keys), entry("a/2", kind="token")]))
    assert set(await store.vault_list("name", "a/")) == {"a/1", "a/Я", "a/🦊"}
    assert set(await store.vault_list("name", "a_")) == {"a_1"}
    assert set(await store.vault_list("name", "%")) == {"%"}
    assert await store.vault_get("name", ["a/Я", "a/2"]) == {"a/Я": "1"}
    assert await store.vault_get("name", []) == {}


async def test_a_name_with_a_nul_finds_nothing(store):
    assert await store.read("game/\0") == []
    assert await store.vault_get("name", ["\0"]) == await store.vault_list("name", "\0") == {}


async def test_streams_are_listed_in_byte_order_across_pages(store):
    names = [f"game/{letter}{number}" for letter in "aB-_" for number in range(STREAMS_PER_PAGE // 3)]
    await outcomes(store, [Write(name, records(1, 2)) for name in [*names, "games", "tournament/a"]])
    assert [name async for name in store.streams("game/")] == sorted(names)


async def test_games_are_filtered_and_paged_newest_first(store):
    games = [
        listing("e", 3, private=True),
        listing("d", 2, driven=True),
        listing("c", 2, status="ended", places=(2, 1)),
        listing("B", 2),
        listing("a", 1),
    ]
    await outcomes(store, [Write(rows=listed(game)) for game in [listing("c", 2), *games]])

    async def found(limit=50, **wanted):
        return "".join(game.id for game in await newest_games(store, limit, **wanted))

    assert await newest_games(store, 50, with_private=True) == games
    assert await found(limit=2) == "dc"
    assert await found(before=(2, "c")) == "Ba"
    assert await found(status="playing", before=(2, "d")) == "Ba"
    assert await found(status="ended") == "c"
    assert await found(only_driven=True) == "d"
    assert await count_open_games(store, updated_since=2) == 3


async def test_everything_is_there_after_reopening_and_in_a_backup(location, tmp_path):
    game = listing("a", driven=True)
    async with open_store(location) as store:
        await store.write(Write("game/a", records(1, 2), "1:k", listed(game), entries=[entry("a", "Лиса")]))
        async with open_store(location, "read") as reader:
            await reader.backup(tmp_path / "copy.db")
    for place in (location, str(tmp_path / "copy.db")):
        async with open_store(place, "write") as store:
            assert await store.read_with_keys("game/a") == (records(1, 2), {"1:k": 1})
            assert await store.vault_list("name") == {"a": json.dumps("Лиса")}
            assert await newest_games(store, 50, only_driven=True) == [game]


async def test_a_backup_during_writes_is_of_one_moment(store, tmp_path):
    async def keep_writing():
        for seq in range(1, 10**6):
            await store.write(Write("game/a", records(seq), entries=[entry("last", seq)]))
            begun.set()

    begun = asyncio.Event()
    writer = asyncio.create_task(keep_writing())
    await begun.wait()
    await store.backup(tmp_path / "copy.db")
    writer.cancel()
    async with open_store(str(tmp_path / "copy.db"), "read") as copy:
        assert await copy.vault_list("name") == {"last": str(len(await copy.read("game/a")))}


async def test_only_creating_makes_a_database(location):
    for access in ("read", "write"):
        with pytest.raises(CannotOpen, match=r"no database|not a Parobots database"):
            async with open_store(location, access):
                pass
