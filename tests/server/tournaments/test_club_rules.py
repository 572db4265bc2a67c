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


async def test_its_pages_lead_to_its_rules_and_the_viewer_lists_what_differs(client):
    cup = await Cup.create(client, rounds=1, box=BOX, options={"rounds": 1, "chest": "once"})
    [game] = await cup.start(1)

    async def page(path):
        return (await client.call("GET", path)).content.decode()

    assert f'id="rules-link" href="/tournaments/{cup.id}/rules"' in await page(f"/tournaments/{cup.id}")
    viewer = await page(f"/watch/{game.id}")
    for text in (viewer, await page(f"/audit/{game.id}")):
        assert f'id="rules-link" href="/rules/{game.id}"' in text
    assert "<b>Other rules.</b> Spear Parobot: lives 7 instead of 4." in viewer
    assert "Arranged" not in viewer


SHEET = """Players: Fox, Otter
Position
Tiles: 0,0 E / 1,0 W
Golem 1: 0,0 E sword
Golem 2: 1,0 W spear
Round 1: none
1: attack / wait
2: left / left / right / right
"""


async def test_a_tables_scoresheet_is_read_by_its_rules_and_then_names_them(client):
    box = {"golems": {"sword": {"lines": 2}}}
    cup = await Cup.create(client, 2, cardboard=True, box=box, options={"rounds": 1})
    await cup.start(1)
    path = "/rounds/1/tables/1/scoresheet"
    checked = (await cup.call("PUT", path, {"text": SHEET})).json
    assert (checked["problem"], checked["places"]) == (None, [1, 2])
    kept = await cup.get(path)
    assert "Box sword: lines 2" in kept["text"] and kept["text"].endswith(SHEET)
    await cup.call("PUT", path, kept)
    assert await cup.get(path) == kept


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
