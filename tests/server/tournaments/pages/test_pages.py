import csv
import io
import re
from html import unescape

import pytest
from openpyxl import load_workbook

from domain.limits import MAX_ROSTER_BYTES
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.process import ORGANISER_TOKEN

PLAYERS = [
    {"name": "Иванова Аня", "nickname": "Лиса", "group": "5А", "club": "Квант"},
    {"name": "Петров Боря", "nickname": "Ёж", "group": "5Б", "club": "Квант"},
    {"name": "Ким Вера", "nickname": "Сова", "group": "5А", "club": "Луч"},
    {"name": "=1+1 Гена", "nickname": "Бобр", "group": "5Б", "club": "Луч"},
]
PUBLIC = ["", "/control", "/projector", "/sign-up", "/print/cards", "/sheets/pairings", "/sheets/standings"]
PUBLIC += ["/sheets/sign-up", "/sheets/take-home?player=1", "/take-home.html?player=1"]


@pytest.fixture
async def cup(client):
    """One round is played: Лиса has beaten Ёж, and Сова has beaten Бобр."""
    cup = await Cup.create(client, players=0, title='Кубок "5/6"\\')
    await cup.enter(*PLAYERS)
    await cup.do("set_pairing", round=1, tables=[[1, 2], [3, 4]])
    for game in await cup.start(1):
        await first_seat_wins(game)
    await cup.finished(1)
    return cup


async def page(cup, path, token=None):
    reply = await cup.client.call("GET", f"/tournaments/{cup.id}{path}", token=token)
    assert reply.status == 200, reply.content
    return unescape(reply.content.decode())


def real_names_in(text):
    return [player["name"] for player in PLAYERS if player["name"] in text]


async def test_public_pages_hold_no_real_name_and_no_card(cup):
    for path in PUBLIC:
        text = await page(cup, path)
        assert not real_names_in(text), path
        assert cup.cards[1]["token"] not in text
    assert "Лиса" in await page(cup, "/sheets/pairings")


async def test_cards_diplomas_and_exports_are_for_the_organiser(cup):
    paths = [f"/tournaments/{cup.id}/sheets/{sheet}" for sheet in ("cards", "diplomas", "take-home")]
    paths += [f"/api/tournaments/{cup.id}/export/{file}" for file in ("cards.csv", "results.xlsx")]
    for path in paths:
        replies = [await cup.client.call("GET", path, token=each) for each in (None, cup.cards[1]["token"])]
        assert [reply.status for reply in replies] == [401, 403], path


async def test_a_take_home_page_names_its_own_child_only(cup):
    for token in (cup.cards[1]["token"], ORGANISER_TOKEN):
        assert real_names_in(await page(cup, "/take-home.html?player=1", token)) == ["Иванова Аня"]
    assert not real_names_in(await page(cup, "/sheets/take-home?player=2", cup.cards[1]["token"]))


async def test_an_erased_name_leaves_the_sheets(cup):
    await cup.call("DELETE", "/players/1/name")
    text = await page(cup, "/sheets/diplomas", ORGANISER_TOKEN)
    assert "Лиса" in text
    assert "Иванова" not in text


@pytest.mark.parametrize(
    ("contest", "expected"),
    [
        ("overall", {"Аня": "first", "Вера": "first", "Боря": "third", "Гена": "third"}),
        ("group", {"Аня": "first", "Вера": "first", "Боря": "first", "Гена": "first"}),
        ("club", {"Аня": "first", "Вера": "first", "Боря": "second", "Гена": "second"}),
        ("teams", {"Квант": "first", "Луч": "first"}),
    ],
)
async def test_diplomas_follow_the_places_in_their_contest(cup, contest, expected):
    text = await page(cup, f"/sheets/diplomas?contest={contest}", ORGANISER_TOKEN)
    assert dict(re.findall(r"(\w+)</bdi>.*?for (\w+) place", text, re.DOTALL)) == expected


async def test_two_absent_players_who_are_withdrawn_get_no_point_and_no_diploma(client):
    cup = await Cup.create(client, players=4)
    played, _ = await cup.start(1)
    await first_seat_wins(played)
    absent = (await cup.tables())[1]["players"]
    await cup.do("withdraw", player=absent[0])
    await cup.finished(1)
    await cup.do("withdraw", player=absent[1])
    assert (await cup.tables())[1]["result"]["points"] == [0, 0]
    await cup.do("close")
    text = await page(cup, "/sheets/diplomas?everyone=true", ORGANISER_TOKEN)
    assert re.findall(r"(\w+)</bdi>.*?for (\w+) p", text, re.DOTALL) == [("Аня", "first"), ("Вера", "second")]
    printed = await page(cup, "/sheets/standings")
    assert printed.count("No game played") == 2
    assert "whoever met stronger opponents" in printed
    assert "Buchholz" not in printed
    assert (await cup.call("GET", "/export/standings.csv")).content.count(b"Withdrawn, No game played") == 2
    assert (await cup.verified()).games == 2


async def test_exports(cup):
    reply = await cup.call("GET", "/export/games.csv?lang=ru")
    rows = list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")), delimiter=";"))
    assert rows[4][:6] == ["1", "2", "2", "'=1+1 Гена", "Ким Вера", "0"]
    assert re.fullmatch(
        r"""attachment; filename="parobots.csv"; filename\*=UTF-8''[\w%-]+\.csv""",
        reply.headers["Content-Disposition"],
    )

    workbook = load_workbook(io.BytesIO((await cup.call("GET", "/export/results.xlsx")).content))
    assert workbook.sheetnames == ["Standings", "Games", "Clubs"]
    assert list(workbook["Standings"].values)[1][:6] == (1, "Иванова Аня", "Лиса", "5А", "Квант", 1)

    cards = list(csv.DictReader(io.StringIO((await cup.call("GET", "/export/cards.csv")).content.decode())))
    assert cards[0]["Private link"].endswith(f"/card#token={cup.cards[1]['token']}")
    signed_in = await cup.client.call("POST", "/api/card/sign-in", {"code": cards[0]["Code"]})
    assert signed_in.json["player"] == 1


async def test_sheets_of_an_event_with_nobody_in_it(client):
    cup = await Cup.create(client, players=0)
    for sheet in ("cards", "pairings", "diplomas", "take-home"):
        assert 'class="notice"' in await page(cup, f"/sheets/{sheet}", ORGANISER_TOKEN)


async def test_bad_addresses_are_refused(cup):
    for path, status in [
        ("/tournaments/nothing/control", 404),
        (f"/tournaments/{cup.id}/sheets/cards?player=x", 400),
        (f"/tournaments/{cup.id}/sheets/sign-up?address=javascript:1", 400),
        (f"/tournaments/{cup.id}/sheets/sign-up?address=http://elsewhere.test", 400),
    ]:
        assert (await cup.client.call("GET", path, token=ORGANISER_TOKEN)).status == status, path


async def test_the_roster_preview(client):
    async def preview(content, query="", token=ORGANISER_TOKEN):
        return await client.call("POST", f"/api/roster{query}", token=token, data=io.BytesIO(content))

    listed = "ФИО;Класс\nКим Аня;5А".encode("cp1251")
    assert (await preview(listed)).json["players"][0]["name"] == "Ким Аня"
    western = await preview("José Núñez".encode("cp1252"), "?encoding=cp1252")
    assert western.json["players"][0]["name"] == "José Núñez"
    assert (await preview(listed, "?encoding=rot13")).refusal == (400, "malformed")
    assert (await preview(listed, token=None)).status == 401
    assert (await preview(listed, "?columns=name,shoe")).refusal == (400, "malformed")
    assert (await preview(b"a" * (MAX_ROSTER_BYTES + 1))).refusal == (413, "too_large")
    assert (await preview(b"", "?lang=ru")).json["detail"].startswith("Имена не найдены")
