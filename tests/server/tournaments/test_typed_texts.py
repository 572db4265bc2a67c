"""The log vouches for what was typed into a tournament, as it does for a ruling's reason."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from tests.server.tournaments.cup import Cup
from tests.support.client import server_here
from tests.support.process import parobots

FORGERIES = {
    "another text": lambda salt, text: json.dumps({"salt": salt, "text": "He cheated."}),
    "its start moved into the salt": lambda salt, text: json.dumps(
        {"salt": salt + text[:4], "text": text[4:]}
    ),
    "no JSON": lambda salt, text: text,
}


@pytest.mark.slow
@pytest.mark.parametrize("forgery", FORGERIES)
async def test_a_changed_note_is_not_served_and_fails_the_audit(tmp_path, forgery):
    async with server_here(tmp_path / "db") as client:
        cup = await Cup.create(client, 3)
        await cup.ask("disqualify", player=1, note="Not his own program.")
        await cup.ask("announce", note="Lunch is at one.")
        history = await cup.get("/events")
    assert sorted(history["notes"].values()) == ["Lunch is at one.", "Not his own program."]
    [seq] = [r["seq"] for r in history["records"] if r["data"].get("command", {}).get("type") == "disqualify"]

    with closing(sqlite3.connect(tmp_path / "db")) as database, database:
        [(key, value)] = database.execute("SELECT key, value FROM vault WHERE value LIKE '%own program%'")
        database.execute(
            "UPDATE vault SET value = ? WHERE key = ?", [FORGERIES[forgery](**json.loads(value)), key]
        )

    audit = await asyncio.to_thread(parobots, "verify", "--db", tmp_path / "db")
    assert audit.returncode == 1
    assert f"tournament/{cup.id}: the text typed for seq {seq} was changed" in audit.error
    async with server_here(tmp_path / "db") as cup.client:
        assert list((await cup.get("/events"))["notes"].values()) == ["Lunch is at one."]


async def test_a_key_repeats_only_the_same_text_unless_that_was_erased(client):
    cup = await Cup.create(client)

    def announce(text):
        return cup.call("POST", "/commands", {"type": "announce", "note": text}, key="k")

    first = (await announce("Lunch is at one.")).json
    assert (await announce("Lunch is at two.")).refusal == (409, "key_reused")
    await cup.call("DELETE", "/names")
    assert (await announce("Lunch is at one.")).json == first
