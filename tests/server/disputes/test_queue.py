"""The queue, and rulings by several arbiters."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from domain.annotations import Flagged
from projections.read_models.disputes import Dispute
from replays.archive.reports import report_of
from replays.files import read_records
from server.disputes.queue import FLAGS_OF_A_GAME_IN_FRONT, in_order, settled
from server.identity.people import ORGANISER
from tests.server.disputes.test_flags_and_rulings import game_with_arbiter, page_of, queue, rule
from tests.support.client import server_here
from tests.support.process import parobots


async def flag(game, seat=1, key=None, **details):
    return await game.call("POST", "/flags", details, seat, key)


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            database.execute(f"DROP TRIGGER {name}")
        for statement in statements:
            assert database.execute(statement).rowcount


def test_a_flood_of_flags_buries_nobody():
    def dispute(game, time, **details):
        return Dispute(game, time, time, Flagged(1, 1), **details)

    flood = [dispute("flood", time) for time in range(10)]
    order = in_order([*flood, dispute("casual", 20), dispute("cup", 30, in_tournament=True)])
    assert [each.game for each in order[:5]] == ["cup", *["flood"] * FLAGS_OF_A_GAME_IN_FRONT, "casual"]


@pytest.mark.parametrize(
    ("verdict", "names_a_flag", "left"), [("stands", True, 1), ("stands", False, 0), ("void", True, 0)]
)
async def test_which_flags_a_ruling_answers(client, verdict, names_a_flag, left):
    game = await game_with_arbiter(client)
    await game.give("arbiter", "stop")
    first, second = [(await flag(game, seat)).json["seq"] for seat in (1, 2)]
    await rule(game, verdict, flag=first if names_a_flag else None)
    flags = (await game.call("GET", "/flags")).json["flags"]
    report = report_of(read_records((await game.call("GET", "/replay")).content))
    assert len(await queue(game)) == sum(not each["ruling"] for each in flags) == report.open_flags == left
    page = await page_of(game, f"/disputes/{game.id}/{second}")
    assert ("No arbiter has ruled" in page) == bool(left) and page.count("data-verdict") == 1


async def test_settled_disputes_leave_the_queue_and_the_latest_are_listed(client):
    game = await game_with_arbiter(client)
    flags = [(await flag(game, seat)).json["seq"] for seat in (1, 2) * 7]
    await rule(game, "stands")
    still_open = (await flag(game)).json["seq"]
    assert [each["seq"] for each in await queue(game)] == [still_open]
    everything = await settled(client.store, ORGANISER, 100)
    assert sorted(each.seq for each in everything) == flags
    assert [each.time for each in everything] == sorted((each.time for each in everything), reverse=True)
    assert await settled(client.store, ORGANISER, 10) == everything[:10]


async def test_a_ruling_does_not_undo_one_that_its_arbiter_never_saw(client):
    game = await game_with_arbiter(client)
    await game.give("arbiter", "stop")
    changed = (await rule(game, "changed", places=[2, 1], replaces=0)).json["seq"]
    assert (await rule(game, "stands", replaces=0)).refusal == (409, "stale_ruling")
    assert (await game.view())["ruling"]["places"] == [2, 1]
    assert (await rule(game, "stands", replaces=changed)).status == 201


async def test_a_key_repeats_only_the_very_same_flag_or_ruling(client):
    game = await game_with_arbiter(client)
    first = (await flag(game, key="k", at=2, note="one")).json
    assert (await flag(game, key="k", at=2, note="one")).json == first
    for other in ({"at": 3, "note": "one"}, {"at": 2, "note": "two"}, {"at": 2}):
        assert (await flag(game, key="k", **other)).refusal == (409, "key_reused")

    async def ruled(by, reason):
        return (await game.call("POST", "/rulings", {"verdict": "stands", "reason": reason}, by, "k")).status

    assert [await ruled("arbiter", "a"), await ruled("arbiter", "a")] == [201, 201]
    assert [await ruled("arbiter", "b"), await ruled("organiser", "a")] == [409, 409]


async def test_rebuild_makes_the_queue_again_from_the_log(tmp_path):
    async with server_here(tmp_path / "db") as client:
        game = await game_with_arbiter(client)
        answered, _open = [(await flag(game, seat)).json["seq"] for seat in (1, 2)]
        await rule(game, "stands", flag=answered)
        before = [each["seq"] for each in await queue(game)]
    tamper(
        tmp_path / "db",
        f"DELETE FROM disputes WHERE seq != {answered}",
        "UPDATE disputes SET game = 'stray', verdict = NULL",
    )
    assert b"Flags: 2" in (await asyncio.to_thread(parobots, "rebuild", "--db", tmp_path / "db")).stdout
    async with server_here(tmp_path / "db") as game.client:
        assert [each["seq"] for each in await queue(game)] == before == [answered + 1]


async def test_the_audit_finds_a_lost_end_a_lost_flag_and_a_changed_reason(tmp_path):
    async with server_here(tmp_path / "db") as client:
        cut, unflagged, reworded = [await game_with_arbiter(client) for _ in range(3)]
        started = len(await cut.records())
        await cut.give("arbiter", "stop")
        lost = (await flag(unflagged)).json["seq"]
        ruling = (await rule(reworded, "stands")).json["seq"]
    tamper(
        tmp_path / "db",
        f"DELETE FROM records WHERE stream = 'game/{cut.id}' AND seq > {started}",
        f"DELETE FROM records WHERE stream = 'game/{unflagged.id}' AND seq = {lost}",
        "UPDATE vault SET value = replace(value, 'Так.', 'Не так.') WHERE kind = 'dispute_text'",
    )
    audit = await asyncio.to_thread(parobots, "verify", "--db", tmp_path / "db")
    assert audit.returncode == 1 and b"0 of 3 games" in audit.stdout
    assert "the list of games shows more" in audit.error and "the queue shows a later flag" in audit.error
    assert f"the text typed for seq {ruling} was changed" in audit.error
    async with server_here(tmp_path / "db") as reworded.client:
        assert "someone changed it" in await page_of(reworded, f"/audit/{reworded.id}?tab=disputes")


async def test_a_flag_on_the_wrong_moment_gets_no_answer_to_rule_by(client):
    game = await game_with_arbiter(client)
    await game.play_out()
    laid = next(record["seq"] for record in await game.records() if record["type"] == "programs_laid")
    for at, answered in [(1, False), (laid, True)]:
        seq = (await flag(game, complaint="move", at=at)).json["seq"]
        page = await page_of(game, f"/disputes/{game.id}/{seq}")
        assert ("data-reason" in page) == ("Nothing at this moment bears" not in page) == answered
