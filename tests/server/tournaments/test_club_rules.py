"""An event under a club's own box and readings."""

import pytest

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.process import ORGANISER_TOKEN

BOX = {
    "golems": {"spear": {"lives": 7}},
    "terrain": {name: {"exits": "NESW"} for name in "ihgfedcba"},
    "luck": {"none": 3, "loop3": 1},
}


async def test_its_games_are_played_so_and_its_archive_verifies(client):
    cup = await Cup.create(client, rounds=1, box=BOX, options={"rounds": 1, "chest": "once"})
    assert (await cup.get())["settings"]["box"] == BOX
    [game] = await cup.start(1)
    view = await game.view()
    assert (view["arranged"], view["golems"]["spear"]["lives"]) == (["box"], 7)
    assert {tile["exits"] for tile in view["tiles"]} == {"NESW"}
    assert [player["chest_spent"] for player in view["players"]] == [False, False]
    await first_seat_wins(game)
    await cup.finished(1)
    await cup.verified()


async def test_a_box_outlasts_other_changes_and_null_takes_it_away(client):
    cup = await Cup.create(client, box=BOX)

    async def change(**settings):
        return await cup.call("PATCH", "/settings", {"settings": settings})

    assert (await change(options={"rounds": 5})).refusal == (422, "illegal")
    assert (await change(options={"rounds": 4})).status == 200
    assert (await cup.get())["settings"]["box"] == BOX
    assert (await change(box=None)).status == 200
    assert "box" not in (await cup.get())["settings"]


@pytest.mark.parametrize("box", [{"golems": {"sword": {"lives": 0}}}, {"terrain": {"a": {"exits": "N"}}}])
async def test_an_impossible_box_makes_no_event(client, box):
    reply = await client.call("POST", "/api/tournaments", {"settings": {"box": box}}, ORGANISER_TOKEN)
    assert reply.refusal == (422, "illegal")
