import asyncio
import json

import pytest

from domain.limits import MAX_TIMELINE_ENTRIES_OF_A_KIND
from replays.notes import Signer
from replays.receipts import Receipt
from replays.record import Head
from server.disputes.timeline import TIMELINES
from server.store.base import Unavailable
from tests.support.client import eventually, server_here
from tests.support.games import CORRIDOR
from tests.support.process import parobots

SWORDS = [{"name": "Лиса", "golem": "sword"}, {"name": "Otter", "golem": "sword"}]
PROGRAM = {"lines": [["attack"], ["left"], ["right"], ["wait"]], "type": "program"}


async def timeline(game, seat="organiser"):
    return (await game.call("GET", "/timeline", seat=seat)).json["entries"]


async def test_it_notes_what_the_log_does_not_and_survives_a_restart(tmp_path):
    async with server_here(tmp_path / "db") as client:
        game = await client.new_game(players=SWORDS, options={"setup": "quick"})
        socket = await game.socket(1)
        await socket.send_json({"type": "command", "id": "k", "command": PROGRAM, "by_page": True})
        while (await socket.receive_json())["type"] != "accepted":
            pass
        await game.give(2, "pass")
        await socket.close()

        async def left():
            return len(await timeline(game)) == 4

        await eventually(left)
    async with server_here(tmp_path / "db") as game.client:
        own = await timeline(game, 1)
        assert sorted((e["kind"], e.get("by_page")) for e in own) == [
            ("accepted", True),
            ("connected", None),
            ("disconnected", None),
        ]
        assert [(e["kind"], e["code"]) for e in await timeline(game, 2)] == [("refused", "illegal")]
        assert "attack" not in json.dumps(await timeline(game))
        assert (await game.call("GET", "/timeline")).refusal == (401, "no_token")
        assert not any(record["type"] == "annotation" for record in await game.records())


async def test_it_is_bounded_and_noise_does_not_push_out_the_programs(client):
    game = await client.new_game(players=SWORDS, options={"setup": "quick"})
    await game.give(1, PROGRAM)
    for turn in range(100, 100 + 2 * MAX_TIMELINE_ENTRIES_OF_A_KIND):
        await game.give(1, {"type": "pass", "turn": turn})
        if turn % 30 == 0:
            await client.app[TIMELINES].save()
    assert [entry["kind"] for entry in await timeline(game)] == [
        "accepted",
        *["refused"] * MAX_TIMELINE_ENTRIES_OF_A_KIND,
    ]


async def test_entries_wait_out_a_failed_write(client, monkeypatch):
    async def fail(write):
        raise Unavailable("the disk is full")

    game = await client.new_game()
    await game.give(2, "pass")
    with monkeypatch.context() as patch:
        patch.setattr(client.store, "write", fail)
        await client.app[TIMELINES].save()
    await client.app[TIMELINES].save()
    assert len(await client.store.vault_list("timeline", game.id)) == len(await timeline(game)) == 1


@pytest.mark.slow
async def test_receipts_under_ones_own_key_test_no_guess_at_a_hidden_program(client):
    game = await client.new_game(players=SWORDS, options={"setup": "quick"})
    real = (await game.give(1, PROGRAM)).json["receipt"]
    last, own = (await game.records())[-1], Signer("mine", bytes(32))
    guess = Receipt(game.id, Head(last["seq"], last["hash"]), 1, json.dumps(PROGRAM, separators=(",", ":")))

    async def finding(receipts):
        body = {"key": str(own.verifier), "receipts": receipts}
        return (await client.call("POST", f"/audit/{game.id}/receipts", body)).json

    assert (await finding(real))["good"]
    assert "signature does not match" in (await finding(own.sign(guess.text())))["text"]


@pytest.mark.postgres
async def test_two_processes_share_the_queue_and_the_timelines(postgres_url):
    async with server_here(postgres_url) as one, server_here(postgres_url) as other:
        game = await one.new_game()
        for game.client in (one, other):
            await game.give(2, "pass")
            await game.call("POST", "/flags", {}, 2)
            await game.client.app[TIMELINES].save()
        assert len(await timeline(game)) == 2
        queue = await one.call("GET", "/api/disputes", token=game.tokens["organiser"])
        assert len(queue.json["disputes"]) == 2
        audit = await asyncio.to_thread(parobots, "verify", "--db", postgres_url)
        assert audit.returncode == 0 and b"1 of 1 games" in audit.stdout


async def test_one_kind_of_refusal_does_not_push_out_another(client):
    game = await client.new_game(players=SWORDS, options={"setup": "quick"})
    assert (await game.give(1, PROGRAM | {"turn": 1})).refusal == (409, "stale_turn")
    for _ in range(MAX_TIMELINE_ENTRIES_OF_A_KIND + 1):
        await game.give(1, "pass")
    assert [entry["code"] for entry in await timeline(game)][:2] == ["stale_turn", "illegal"]


async def test_that_a_program_is_idle_is_told_only_to_those_who_may_see_it(client):
    game = await client.new_game(position=CORRIDOR)
    await game.give(1, "default")

    async def told(query=""):
        page = await client.call(
            "GET", f"/audit/{game.id}?tab=disputes{query}", token=game.tokens["organiser"]
        )
        return b"chose the empty default program" in page.content

    assert not await told()
    await game.call("POST", "/secrets", seat="organiser")
    assert await told("&secrets")
    await game.give(2, "resign")
    assert await told()


@pytest.mark.slow
async def test_a_running_games_report_of_a_time_out_calls_no_program_accepted(client):
    game = await client.new_game(players=SWORDS, options={"setup": "quick"}, clock={"program": 1})
    await game.call("GET", seat=2)
    await game.give(1, PROGRAM)

    async def timed_out():
        return [record["seq"] for record in await game.records() if record["type"] == "programs_laid"]

    laid = (await eventually(timed_out))[0]
    await game.call("POST", "/pause", seat="organiser")
    for complaint in ("time", "move", "program"):
        flag = (await game.call("POST", "/flags", {"complaint": complaint, "at": laid}, 2)).json["seq"]
        page = (await client.call("GET", f"/disputes/{game.id}/{flag}")).content.decode()
        assert "game is running" in page and "A program was accepted for Otter" not in page
        leading = page.partition('id="answer"')[2].partition("</details>")[0]
        assert "Time ran out for Otter, so the clock handed in the empty default program." in leading
