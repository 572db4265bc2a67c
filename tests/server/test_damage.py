"""One changed byte costs one game or one tournament, and a full disk is an outage."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from replays.archive.verify import verify_archive
from server.maintenance.api import BACKUPS
from server.store.base import Unavailable
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import server_here
from tests.support.process import ORGANISER_TOKEN

PAGE = {"Accept": "text/html"}


def damage(database, stream, random):
    """Changes one byte of one of the stream's records."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DROP TRIGGER records_no_update")
        column = random.choice(["data", "data", "data", "type", "hash", "time"])
        found = f"SELECT position, CAST({column} AS BLOB) FROM records WHERE stream = ? ORDER BY seq"
        position, content = random.choice(db.execute(found, [stream]).fetchall())
        changed = bytearray(content)
        changed[random.randrange(len(changed))] ^= 1 << random.randrange(8)
        db.execute(f"UPDATE records SET {column} = CAST(? AS TEXT) WHERE position = ?", [changed, position])


async def two_events(client):
    old = await Cup.create(client, rounds=1)
    [played] = await old.start(1)
    await first_seat_wins(played)
    await old.finished(1)
    await played.call("POST", "/flags", {}, 1)
    ruling = {"verdict": "changed", "places": [2, 1], "reason": "Seen on the board."}
    assert (await played.call("POST", "/rulings", ruling, "organiser")).status == 201
    await old.do("close")
    assert (await played.call("POST", "/rulings", ruling | {"places": [1, 1]}, "organiser")).status == 201
    cup = await Cup.create(client, 6, rounds=2)
    games = await cup.start(1)
    await games[0].call("POST", "/flags", {}, 1)
    return old, played, cup, games


async def all_answer(client, *paths):
    for path in paths:
        assert (await client.call("GET", path, token=ORGANISER_TOKEN)).status == 200, path


async def play_to_the_close(cup, games, damaged):
    for table, game in enumerate(games, start=1):
        if game.id == damaged:
            assert (await game.call("GET")).refusal == (409, "damaged")
            assert (await cup.get("/control"))["tables"][0]["state"] == "damaged"
            assert (await (await game.socket(1)).receive_json())["code"] == "damaged"
            desk = (await cup.get("/screen?desk=true"))["desk"]
            assert [each["table"] for each in desk["damaged_tables"]] == [table]
            await cup.do("enter_result", round=1, table=table, places=[1, 2])
        else:
            await first_seat_wins(game)
            await cup.until(lambda view, n=table - 1: view["rounds"][0]["tables"][n]["result"])
    for game in await cup.start(2):
        await first_seat_wins(game)
    await cup.finished(2)
    await cup.do("close")
    assert sum((await cup.points()).values()) == 6
    assert verify_archive((await cup.call("GET", "/archive")).content).state.phase == "closed"


@pytest.mark.slow
async def test_whichever_record_is_damaged_every_other_table_and_event_works(tmp_path):
    async with server_here(tmp_path / "sound.db") as client:
        old, played, cup, games = await two_events(client)
    streams = [f"game/{each.id}" for each in (played, *games)] + [
        f"tournament/{each.id}" for each in (old, cup)
    ]
    for seed, stream in enumerate(streams * 2):
        database, id = shutil.copy(tmp_path / "sound.db", tmp_path / f"{seed}.db"), stream.partition("/")[2]
        damage(database, stream, Random(seed))
        async with server_here(database) as client:
            for each in (old, played, cup, *games):
                each.client = client
            await all_answer(client, "/api/tournaments", "/tournaments", "/api/games", "/arbiter")
            for event in {old, cup} - {each for each in (old, cup) if each.id == id}:
                await all_answer(
                    client, *(f"/api/tournaments/{event.id}{end}" for end in ("", "/control", "/archive"))
                )
                await all_answer(client, f"/tournaments/{event.id}/sheets/take-home")
                for player in event.cards:
                    assert (await event.as_player(player)).status == 200
            if id != cup.id:
                await play_to_the_close(cup, games, id)
            address = f"/play/{id}" if stream.startswith("game/") else f"/tournaments/{id}"
            async with client.session.get(f"{client.url}{address}?lang=ru", headers=PAGE) as page:
                assert (page.status, "повреждена" in await page.text()) == (409, True)
            assert list((await client.call("GET", "/healthz")).json["damaged"]) == [stream]


async def test_a_game_that_is_damaged_while_it_is_in_memory_is_set_aside_once_that_shows(client, tmp_path):
    cup = await Cup.create(client, 6, rounds=2)
    games = await cup.start(1)
    await games[1].view(1)
    damage(client.store.location, f"game/{games[1].id}", Random(1))
    assert (await games[1].call("GET", "/events")).refusal == (409, "damaged")
    await play_to_the_close(cup, games, games[1].id)


async def test_damaged_data_does_not_replace_the_days_sound_backup(client):
    game, backups = await client.new_game(), client.app[BACKUPS]
    await backups.make_daily_if_due()
    [sound] = await backups.kept()
    content = (backups.folder.path / sound.name).read_bytes()
    await game.give(1, "default")
    await game.give(2, "default")
    damage(client.store.location, f"game/{game.id}", Random(1))
    assert (await game.call("GET", "/events")).refusal == (409, "damaged")
    await backups.make_daily_if_due()
    assert await backups.kept() == [sound] and (backups.folder.path / sound.name).read_bytes() == content


async def test_a_game_whose_last_records_are_lost_is_set_aside(client):
    game = await client.new_game()
    await game.give(1, "default")
    with closing(sqlite3.connect(client.store.location)) as db, db:
        db.execute("DROP TRIGGER records_no_delete")
        db.execute("DELETE FROM records WHERE seq > 1")
    assert (await game.call("GET", "/events")).refusal == (409, "damaged")


async def test_a_disk_that_fills_as_a_round_starts_is_an_outage_and_then_the_round_goes_on(
    client, monkeypatch
):
    cup, write = await Cup.create(client, 4), client.store.write

    async def full_for_games(change):
        if change.stream.startswith("game/"):
            raise Unavailable("database or disk is full")
        await write(change)

    with monkeypatch.context() as patch:
        patch.setattr(client.store, "write", full_for_games)
        games = await cup.start(1)
        assert (await cup.call("GET", "/control")).refusal == (503, "unavailable")
        assert (await games[0].call("GET", seat=1)).refusal == (503, "unavailable")
        assert (await client.call("GET", f"/api/games/{cup.id}-99")).status == 404
    for game in games:
        await first_seat_wins(game)
    await cup.finished(1)
