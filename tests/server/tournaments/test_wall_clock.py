"""A jump of the wall clock takes nothing from an appeal, and adds nothing to a break."""

import pytest

from replays.archive.verify import verify_archive
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import server_here

WINDOW_MS = 600_000


async def in_its_window(client):
    cup = await Cup.create(client, rounds=1, appeal_seconds=WINDOW_MS // 1000)
    await first_seat_wins((await cup.start(1))[0])
    await cup.finished(1)
    await cup.do("close")
    return cup


@pytest.mark.parametrize("seconds", [3600, -3600])
async def test_the_window_for_appeals_keeps_what_it_had_left(client, wall_clock, seconds):
    wall_clock.stop()
    cup = await in_its_window(client)
    for _ in range(100):
        wall_clock.move(1)
        client.cluster.now()
    wall_clock.move(seconds)
    await cup.until(lambda view: view["appeals_until"] - view["now"] == WINDOW_MS - 100_000)
    assert (await cup.as_player(2, "POST", "/appeals", {"round": 1})).status == 200
    await cup.do("answer_appeal", appeal=1, note="No.")
    for _ in range(500):
        wall_clock.move(1)
        client.cluster.now()
    await cup.until(lambda view: view["phase"] == "closed")
    assert verify_archive((await cup.call("GET", "/archive")).content).state.phase == "closed"


async def test_a_window_that_ran_out_while_no_server_ran_opens_again(tmp_path, wall_clock):
    wall_clock.stop()
    async with server_here(tmp_path / "db") as client:
        cup = await in_its_window(client)
    wall_clock.move(3600)
    async with server_here(tmp_path / "db") as cup.client:
        await cup.until(lambda view: view["appeals_until"] - view["now"] == WINDOW_MS)
        assert (await cup.get())["phase"] == "appeals"


@pytest.mark.slow
async def test_a_break_does_not_last_as_long_as_the_clock_was_set_back(client, wall_clock):
    wall_clock.stop()
    cup = await Cup.create(client, 4, rounds=2, round_start="after_previous", break_seconds=5)
    for game in await cup.start(1):
        await first_seat_wins(game)
    await cup.finished(1)
    wall_clock.move(-3600)
    view = await cup.get()
    assert view["starts_at"] - view["now"] == 5000

    def as_time_passes(view):
        wall_clock.move(0.05)
        return len(view["rounds"]) == 2

    await cup.until(as_time_passes)
    assert (await cup.get())["rounds"][1]["started"] - view["now"] < 600_000
