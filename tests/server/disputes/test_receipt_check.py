"""A ruling that was added to a replay, or cut off it, never passes as proven."""

import asyncio

import pytest

from domain.annotations import Official, Ruled, VaultRef
from replays.files import read_records, write_records
from replays.game_records import seal_game
from replays.record import head_of
from server.viewer.uploaded_files import UPLOADED_FILES
from tests.server.disputes.test_flags_and_rulings import game_with_arbiter, rule
from tests.server.disputes.test_queue import tamper
from tests.support.client import server_here
from tests.support.process import parobots


async def disputed_files(client):
    """A game with a ruling; its replay as it is, cut short and forged; its receipts before and after."""
    game = await game_with_arbiter(client)
    await game.give("arbiter", "stop")
    before = (await game.call("GET", "/receipt")).json["receipt"]
    await rule(game, "changed", places=[2, 1])
    after = (await game.call("GET", "/receipt")).json["receipt"]
    true = read_records((await game.call("GET", "/replay")).content)
    forgery = Ruled(Official("a", "A"), "changed", VaultRef("r", "0"), places=(1, 2))
    forged = [*true, *seal_game([forgery], head_of(true[-1]), 0, None)]
    key = (await client.call("GET", "/api/key")).json["key"]
    return game, {"true": true, "cut": true[:-1], "forged": forged}, before, after, key


async def finding(client, records, receipt, key, lang="en"):
    address = f"/audit/file/{client.app[UPLOADED_FILES].put(records)}/receipts?lang={lang}"
    return (await client.call("POST", address, {"receipts": receipt, "key": key})).json


@pytest.mark.slow
async def test_the_page_compares_a_file_with_the_log_or_says_what_is_unproven(tmp_path):
    async with server_here(tmp_path / "db") as client:
        game, files, before, after, key = await disputed_files(client)
        ruling = len(files["true"])
        whole = await finding(client, files["true"], after, key)
        assert (whole["good"], whole["unproven"]) == (True, [])
        early = await finding(client, files["true"], before, key)
        assert early["unproven"][0] == f"No receipt covers the ruling in record {ruling}."
        cut = await finding(client, files["cut"], before, key)
        assert not cut["good"] and f"lacks the ruling in record {ruling}" in cut["text"]
        forged = await finding(client, files["forged"], after, key, "ru")
        assert not forged["good"] and f"Решения из записи {ruling + 1} нет в журнале" in forged["text"]

    async with server_here(tmp_path / "other") as client:
        [doubt] = (await finding(client, files["cut"], before, key))["unproven"]
        assert f"A ruling after record {ruling - 1} may have been cut off" in doubt
        doubts = (await finding(client, files["forged"], after, key))["unproven"]
        assert doubts[0] == f"No receipt covers the ruling in record {ruling + 1}."

    tamper(tmp_path / "db", f"DELETE FROM records WHERE stream = 'game/{game.id}' AND seq = {ruling}")
    async with server_here(tmp_path / "db") as client:
        assert "server's own log was changed" in (await finding(client, files["true"], after, key))["text"]


@pytest.mark.slow
async def test_verify_leads_with_what_is_unproven_and_compares_with_a_database(tmp_path):
    async with server_here(tmp_path / "db") as client:
        _game, files, before, _after, key = await disputed_files(client)
    ruling, folder = len(files["true"]), tmp_path / "files"
    folder.mkdir()
    for name, records in files.items():
        (folder / f"{name}.jsonl").write_bytes(write_records(records))
    (tmp_path / "receipt").write_text(before, encoding="utf-8")

    signed = await asyncio.to_thread(
        parobots, "verify", folder, "--key", key, "--receipt", tmp_path / "receipt"
    )
    assert (
        f"cut.jsonl: NOT PROVEN: a ruling after seq {ruling - 1} may have been cut" in signed.stdout.decode()
    )
    assert f"forged.jsonl: NOT PROVEN: the ruling at seq {ruling} is unproven" in signed.stdout.decode()

    compared = await asyncio.to_thread(parobots, "verify", folder, "--db", tmp_path / "db")
    assert compared.returncode == 1 and b"true.jsonl: sound" in compared.stdout
    assert f"cut.jsonl: fails at seq {ruling}: the server's log has a ruling here" in compared.error
    assert (
        f"forged.jsonl: fails at seq {ruling + 1}: this ruling is not in the server's log" in compared.error
    )
