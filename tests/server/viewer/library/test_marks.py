from server.viewer.library import marks
from tests.server.tournaments.cup import Cup
from tests.server.viewer.library.stock import found, one_round, search
from tests.support.client import server_here
from tests.support.club import add_members, ask, week
from tests.support.games import STAND_STILL
from tests.support.process import ORGANISER_TOKEN


async def pin(game, seq, text):
    return await game.call("PUT", f"/pins/{seq}", {"text": text}, "organiser")


async def marks_of(game):
    return (await game.call("GET", "/marks", seat="organiser")).json


async def test_stars_and_notes_outlast_a_restart_and_stay_out_of_the_log(location):
    async with server_here(location) as client:
        starred, noted = await one_round(client, STAND_STILL), await one_round(client, STAND_STILL)
        before = await noted.records()
        await starred.call("PUT", "/star", seat="organiser")
        for seq, text in ((10, "Сначала"), (2, " <b>Ваня</b> "), (10, "Потом")):
            assert (await pin(noted, seq, text)).status == 204
        assert await noted.records() == before
    async with server_here(location) as client:
        starred.client = noted.client = client
        wanted = {
            "starred": False,
            "notes": [{"seq": 2, "text": "<b>Ваня</b>"}, {"seq": 10, "text": "Потом"}],
        }
        assert await marks_of(noted) == wanted
        assert await found(client, ORGANISER_TOKEN, starred="true") == {starred.id}
        listed = await search(client, ORGANISER_TOKEN, noted="true", details="true", private="true")
        assert {id: each["marks"] for id, each in listed["details"].items()} == {noted.id: wanted}
        assert (await search(client, details="true"))["details"][noted.id]["marks"] is None

        await starred.call("DELETE", "/star", seat="organiser")
        await noted.call("DELETE", "/pins/2", seat="organiser")
        assert await found(client, ORGANISER_TOKEN, starred="true") == set()
        assert (await marks_of(noted))["notes"] == wanted["notes"][1:]


async def test_erasing_a_tournaments_names_takes_its_notes_off_the_disk(tmp_path):
    async with server_here(tmp_path / "db") as client:
        cup = await Cup.create(client)
        [game] = await cup.start(1)
        await pin(game, 1, "Аня поторопилась")
        await pin(game, 1, "Аня не виновата")
        assert (await cup.call("DELETE", "/names")).status == 204
        assert (await marks_of(game))["notes"] == []
        assert await found(client, ORGANISER_TOKEN, noted="true") == set()
    assert not any("Аня".encode() in file.read_bytes() for file in tmp_path.glob("db*") if file.is_file())


async def test_erasing_a_child_takes_the_notes_that_mention_them(client):
    anya, borya = await add_members(client, "Иванова Аня", "Петров Боря")
    [game] = await (await week(client, [anya, borya])).start(1)
    await pin(game, 1, "Ане стоило ударить")
    await pin(game, 2, "Хороший ход")
    await ask(client, "DELETE", f"/api/members/{anya['id']}")
    assert (await marks_of(game))["notes"] == [{"seq": 2, "text": "Хороший ход"}]


async def test_a_note_needs_a_moment_a_text_and_room(client, monkeypatch):
    monkeypatch.setattr(marks, "MAX_NOTES_OF_A_GAME", 1)
    game = await one_round(client, STAND_STILL)
    for seq in (0, 9999, "x"):
        assert (await pin(game, seq, "So.")).refusal == (404, "not_found")
    for text in ("", "  ", "x" * 5000):
        assert (await pin(game, 1, text)).refusal == (400, "malformed")
    assert [(await pin(game, 1, text)).status for text in ("One", "In its place")] == [204, 204]
    assert (await pin(game, 2, "Two")).refusal == (409, "too_many_notes")
