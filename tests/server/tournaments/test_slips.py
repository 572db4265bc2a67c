"""What the API and the printed sheets make of the organiser's slips."""

from tests.server.tournaments.cup import NAMES, Cup, first_seat_wins
from tests.support.process import ORGANISER_TOKEN


async def test_a_removed_entry_is_in_no_count_list_or_sheet(client):
    cup = await Cup.create(client, 2)
    await cup.enter({"name": "Mistake", "nickname": "Slip", "group": "Nowhere"})
    await cup.do("withdraw", player=3)
    await first_seat_wins(*await cup.start(1))
    await cup.finished(1)

    [listed] = (await client.call("GET", "/api/tournaments")).json["tournaments"]
    assert listed["players"] == 2
    assert (await cup.get("/standings"))["groups"] == []
    card = (await cup.as_player(3)).json
    assert (card["player"]["removed"], card["standing"]["place"]) == (True, None)
    sheets = ("cards", "standings", "take-home", "diplomas?everyone=true")
    paths = [f"/tournaments/{cup.id}/sheets/{sheet}" for sheet in sheets]
    paths += [f"/api/tournaments/{cup.id}/export/{table}.csv" for table in ("standings", "cards")]
    for path in paths:
        text = (await client.call("GET", path, token=ORGANISER_TOKEN)).content.decode()
        assert NAMES[0] in text
        assert "Mistake" not in text
    assert (await cup.verified()).describe().startswith("sound: 2 players")


async def test_a_child_who_comes_after_the_grace_period_gets_a_new_game(client):
    cup = await Cup.create(client, 2, grace_seconds=1)
    await cup.start(1)
    [table] = await cup.finished(1)
    assert table["result"]["absent"] == [1, 2]
    await cup.call("PATCH", "/settings", {"settings": {"grace_seconds": 180}})
    await cup.do("restart_table", round=1, table=1, note="The bus was late")
    await first_seat_wins(*map(cup.game, await cup.tables()))
    [table] = await cup.finished(1)
    assert (table["result"]["points"], table["result"]["absent"]) == ([1, 0], [])
    assert (await cup.verified()).games == 2


async def test_a_title_of_spaces_is_refused_by_name(client):
    reply = await client.call("POST", "/api/tournaments", {"settings": {"title": " \t"}}, ORGANISER_TOKEN)
    assert (reply.status, reply.json["detail"]) == (400, "A title needs more than spaces.")
