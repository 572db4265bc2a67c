import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually
from tests.support.process import ORGANISER_TOKEN, parobots


@pytest.mark.slow
async def test_a_ruling_reaches_the_standings_and_the_audits_cover_it(client, tmp_path):
    cup = await Cup.create(client, 2, rounds=1)
    [game] = await cup.start(1)
    await first_seat_wins(game)
    await cup.finished(1)
    before = await cup.points()
    flag = (await game.call("POST", "/flags", {"complaint": "time"}, 2)).json["seq"]
    assert (
        b"Round 1 of the event, table 1"
        in (await client.call("GET", "/arbiter", token=game.tokens["organiser"])).content
    )
    await game.call(
        "POST", "/rulings", {"verdict": "changed", "places": [2, 1], "flag": flag, "reason": "r"}, "organiser"
    )

    async def reversed_():
        return await cup.points() == {player: 1 - points for player, points in before.items()}

    await eventually(reversed_)
    archive, receipt = tmp_path / "cup.zip", tmp_path / "receipt.json"
    archive.write_bytes((await cup.call("GET", "/archive")).content)
    receipt.write_bytes((await game.call("GET", "/receipt")).content)
    key = (await client.call("GET", "/api/key")).json["key"]
    checked = await asyncio.to_thread(parobots, "verify", archive, "--key", key, "--receipt", receipt)
    assert f"signed for game {game.id} up to seq {flag + 1}".encode() in checked.stdout

    copy = tmp_path / "copy.db"
    await client.store.backup(copy)
    audit = await asyncio.to_thread(parobots, "verify", "--db", copy)
    assert audit.returncode == 0 and b"1 of 1 tournaments are sound" in audit.stdout
    with closing(sqlite3.connect(copy)) as database, database:
        for (trigger,) in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("DELETE FROM records WHERE stream = ? AND seq > ?", [f"game/{game.id}", flag])
    audit = await asyncio.to_thread(parobots, "verify", "--db", copy)
    assert audit.returncode == 1 and f"game/{game.id}: the log stops at seq {flag}" in audit.error
    assert f"its game {game.id} is missing, or is not sound" in audit.error


async def test_the_queue_names_each_table_and_holds_an_appeal_until_its_answer(client):
    cup = await Cup.create(client, 4, rounds=2, title="Весна")
    games = await cup.start(1)
    token = (await client.call("POST", "/api/arbiters", {"name": "Анна"}, ORGANISER_TOKEN)).json["token"]

    async def page():
        return (await client.call("GET", "/arbiter?lang=ru", token=token)).content.decode()

    async def listed(what):
        return (await client.call("GET", "/api/disputes", token=token)).json[what]

    shown = await page()
    assert all(f"Тур 1, стол {table}</b> · <bdi>Весна" in shown for table in (1, 2))
    await games[0].call("POST", "/flags", {}, 1)
    assert (await listed("disputes"))[0]["table"]["table"] == 1

    player = (await cup.tables())[1]["players"][1]
    await cup.as_player(player, "POST", "/appeals", {"round": 1, "note": "<b>Мне мешали"})
    [appeal] = await eventually(lambda: listed("appeals"))
    assert (appeal["round"], appeal["table"], appeal["game"], appeal["seat"]) == (1, 2, games[1].id, 2)
    shown = await page()
    assert "&lt;b&gt;Мне мешали" in shown and "(2) " in shown.partition("</title>")[0]
    assert "Мне мешали" not in (await client.call("GET", "/arbiter")).content.decode()

    async def answered():
        return not await listed("appeals")

    await cup.do("answer_appeal", appeal=1, note="Нет")
    await eventually(answered)
