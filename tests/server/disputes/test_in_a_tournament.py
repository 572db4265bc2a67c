import asyncio
import sqlite3
from contextlib import closing

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually
from tests.support.process import parobots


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
