"""A championship through its routes: one roster, sections paired apart, and one table of schools."""

import asyncio
import csv
import io
import json
import re
import zipfile

import pytest

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.server.tournaments.test_signature import verdict, with_files
from tests.support.club import add_members, ask, new_season
from tests.support.process import ORGANISER_TOKEN

ROSTER = [
    {"name": "Иванова Аня", "group": "5А", "club": "Лицей 2"},
    {"name": "Ёлкин Гена", "group": "7 б", "club": "лицей  2"},
    {"name": "Петров Боря", "group": "6В", "club": "Школа 9"},
    {"name": "Шац Женя", "group": "11", "club": "Гимназия"},
]


class Championship:
    @classmethod
    async def create(cls, client, sections=("5–6", "7+"), **settings):
        wanted = {"title": "Cup", "seeding": "listed", "options": {"rounds": 1}, **settings}
        reply = await client.call(
            "POST", "/api/championships", {"sections": sections, "settings": wanted}, ORGANISER_TOKEN
        )
        assert reply.status == 201, reply.content
        self = cls()
        self.client, self.id = client, reply.json["id"]
        self.sections = [Cup(client, each["id"]) for each in reply.json["sections"]]
        return self

    async def call(self, method, suffix="", body=None, key=None):
        return await self.client.call(
            method, f"/api/championships/{self.id}{suffix}", body, ORGANISER_TOKEN, key
        )

    async def enter(self, players, key=None, **more):
        reply = await self.call("POST", "/players", {"players": players, **more}, key)
        assert reply.status == 201, reply.content
        for cup in self.sections:
            cup.cards |= {
                card["player"]: card for card in reply.json["cards"] if card["tournament"] == cup.id
            }

    async def names(self):
        return [[player["name"] for player in (await cup.get())["players"]] for cup in self.sections]


async def test_one_roster_is_shared_out_and_the_schools_add_up(client):
    championship = await Championship.create(client, rounds=1)
    juniors, seniors = championship.sections
    for _ in range(2):
        await championship.enter(ROSTER, key="once")
    assert await championship.names() == [["Иванова Аня", "Петров Боря"], ["Ёлкин Гена", "Шац Женя"]]
    assert (await seniors.get())["settings"]["title"] == "Cup · 7+"

    seq = (await championship.call("GET")).json["seq"]
    news = asyncio.create_task(championship.call("GET", f"?after={seq}"))
    for cup in (seniors, juniors):
        await cup.do("set_pairing", round=1, tables=[[1, 2]])
        await first_seat_wins(*await cup.start(1))
        await cup.finished(1)
    assert (await news).json["seq"] > seq

    assert (await juniors.get("/play-off?top=2"))["names"] == {"1": "Иванова Аня", "2": "Петров Боря"}
    await juniors.do("start_play_off", top=2)
    await juniors.do("set_pairing", round=2, tables=[[2, 1]])
    await first_seat_wins(*await juniors.start(2))
    await juniors.finished(2)
    await juniors.do("close")
    card = (await juniors.as_player(2)).json
    assert (card["standing"]["place"], card["standing"]["points"], card["play_off"]) == (1, 0, "seeded")
    assert (await juniors.verified()).state.section.name == "5–6"
    diplomas = await client.call("GET", f"/tournaments/{juniors.id}/sheets/diplomas", token=ORGANISER_TOKEN)
    assert "Петров Боря" in diplomas.content.decode() and b"Points" not in diplomas.content

    view = (await championship.call("GET")).json
    assert (view["title"], [each["phase"] for each in view["sections"]]) == ("Cup", ["closed", "playing"])
    assert [(row["place"], row["club"], row["points"]) for row in view["schools"]] == [
        (1, "Лицей 2", 2),
        (2, "Гимназия", 0),
        (2, "Школа 9", 0),
    ]


async def test_a_group_goes_where_it_was_put_before_or_where_a_name_says(client):
    championship = await Championship.create(client, ("1, 3 классы", "4 - 6", "6–7", "Girls"))
    ids = [cup.id for cup in championship.sections]
    await championship.enter([{"name": "Ann", "group": "5A"}], sections={"5A": ids[3]})
    expected = {"3Б": ids[0], "2": None, "5B": ids[1], "5 а": ids[3], "6": None, "girls": ids[3], "": None}
    assert (await championship.call("POST", "/placement", {"groups": list(expected)})).json[
        "sections"
    ] == expected


async def test_a_roster_is_entered_whole_or_not_at_all(client):
    championship, stranger = await Championship.create(client), await Cup.create(client, 0)
    await championship.sections[1].do("close")
    for body, code in [
        ({"players": [ROSTER[0], {"name": "Di", "group": "2"}]}, "no_section"),
        ({"players": ROSTER[:1], "sections": {"5А": stranger.id}}, "no_section"),
        ({"players": ROSTER}, "tournament_closed"),
    ]:
        assert (await championship.call("POST", "/players", body)).json["code"] == code
    assert await championship.names() == [[], []]


async def test_a_section_that_is_added_takes_the_settings_of_the_first(client):
    championship = await Championship.create(client, ["A"], rounds=7, play_off={"top": 4})
    assert (await championship.call("POST", "/sections", {"name": " a"})).json["code"] == "section_twice"
    added = (await championship.call("POST", "/sections", {"name": "B"})).json["sections"][1]
    settings = (await Cup(client, added["id"]).get())["settings"]
    assert (settings["title"], settings["rounds"], settings["play_off"]["top"]) == ("Cup · B", 7, 4)
    assert (await client.call("GET", f"/api/championships/{added['id']}")).status == 404


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({}, "malformed"),
        ({"sections": ["A", " "]}, "malformed"),
        ({"sections": ["5-6", "5–6"]}, "section_twice"),
        ({"sections": [str(n) for n in range(13)]}, "too_many_sections"),
        ({"sections": ["A", "Seniors"], "settings": {"title": "x" * 112}}, "title_too_long"),
        (
            {"sections": ["A"], "settings": {"format": "knockout", "play_off": {"top": 4}}},
            "already_a_knockout",
        ),
    ],
)
async def test_a_refused_championship_leaves_no_section(client, wanted, code):
    assert (await client.call("POST", "/api/championships", wanted, ORGANISER_TOKEN)).json["code"] == code
    assert (await client.call("GET", "/api/tournaments")).json["tournaments"] == []


async def played(client):
    """Two closed sections. In the first, the loser of round 1 then wins the play-off."""
    championship = await Championship.create(client, rounds=1, cardboard=True)
    await championship.enter(ROSTER)
    juniors, seniors = championship.sections
    for cup, round, order in ((seniors, 1, [1, 2]), (juniors, 1, [1, 2]), (juniors, 2, [2, 1])):
        if round == 2:
            await cup.do("start_play_off", top=2)
        await cup.do("set_pairing", round=round, tables=[order])
        await cup.start(round)
        await cup.do("enter_result", round=round, table=1, places=[1, 2])
    for cup in championship.sections:
        await cup.do("close")
    return championship


async def test_medals_wait_for_the_play_off(client):
    cup = await Cup.create(client, 2, rounds=1, cardboard=True, play_off={"top": 2})

    async def prizes():
        return [row["prize"] for row in (await cup.get("/standings"))["rows"]]

    await cup.start(1)
    await cup.do("enter_result", round=1, table=1, places=[1, 2])
    assert await prizes() == [None, None]
    await cup.do("start_play_off", top=2)
    assert await prizes() == [None, None]
    await cup.start(2)
    assert await prizes() == [None, None]
    await cup.do("enter_result", round=2, table=1, places=[2, 1])
    assert await prizes() == [1, 2]
    assert (await cup.get())["stages"] == (await cup.get("/screen"))["stages"] == {"2": "final"}


async def test_the_spreadsheets_the_diplomas_and_the_archive_agree(client):
    championship = await played(client)

    async def table(name):
        content = (await championship.call("GET", f"/export/{name}.csv")).content
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    async def diplomas(query):
        path = f"/championships/{championship.id}/sheets/diplomas?{query}"
        markup = (await client.call("GET", path, token=ORGANISER_TOKEN)).content.decode()
        return re.findall(r'medal-(\d)".*?<bdi>(.*?)</bdi>', markup, re.S)

    rows = await table("standings")
    assert [(row["Section"], row["Place"], row["Name"], row["Play-off, round 2"]) for row in rows] == [
        ("5–6", "1", "Петров Боря", "1"),
        ("5–6", "2", "Иванова Аня", "0"),
        ("7+", "1", "Ёлкин Гена", ""),
        ("7+", "2", "Шац Женя", ""),
    ]
    assert await diplomas("") == [(row["Place"], row["Name"]) for row in rows]
    schools = await table("clubs")
    assert list(schools[0].values()) == ["1", "Лицей 2", "2", "1", "1", "Иванова Аня, Ёлкин Гена"]
    assert await diplomas("contest=teams") == [(row["Place"], row["School"]) for row in schools]
    archive = zipfile.ZipFile(io.BytesIO((await championship.call("GET", "/archive")).content))
    archived = json.loads(archive.read("championship.json"))["schools"]
    assert [(str(row["place"]), row["school"]) for row in archived] == [
        (row["Place"], row["School"]) for row in schools
    ]


async def test_verify_decides_the_sections_and_the_schools_again(client):
    archive = (await (await played(client)).call("GET", "/archive")).content
    status, said = verdict(archive, (await client.call("GET", "/api/key")).json["key"])
    assert (status, said.count("the server signed that hash")) == (0, 2), said
    file = zipfile.ZipFile(io.BytesIO(archive))
    first, summary = file.read("sections/1.zip"), file.read("championship.json")
    stranger = await Championship.create(client)
    for changed, reason in [
        (
            {"championship.json": summary.replace(b'"points": 2.0', b'"points": 3.0')},
            "another table of schools",
        ),
        ({"sections/2.zip": None}, "other sections"),
        ({"sections/1.zip": None}, "sections/1.zip fails: it is missing"),
        ({"sections/2.zip": first}, "not section 2"),
        ({"sections/2.zip": (await stranger.sections[1].call("GET", "/archive")).content}, "not section 2"),
        (
            {"sections/1.zip": with_files(first, {"standings.json": b"{}"})},
            "sections/1.zip/standings.json fails",
        ),
    ]:
        status, said = verdict(with_files(archive, changed))
        assert status == 1 and reason in said, said
    assert verdict(with_files(archive, {"sections/1.zip": archive}))[0] == 2


async def test_settings_change_in_every_section_or_in_none(client):
    championship = await Championship.create(client, cardboard=True)
    await championship.enter(ROSTER)
    await championship.sections[1].start(1)

    async def change(**settings):
        return (await championship.call("PATCH", "/settings", {"settings": settings})).json

    assert (await change(title="Spring", rounds=2))["title"] == "Spring"
    assert (await change(title="Lost", format="round_robin"))["code"] == "format_fixed"
    assert (await change(title="x" * 118))["code"] == "title_too_long"
    settings = [(await cup.get())["settings"] for cup in championship.sections]
    assert [(each["title"], each["rounds"], each["format"]) for each in settings] == [
        ("Spring · 5–6", 2, "swiss"),
        ("Spring · 7+", 2, "swiss"),
    ]


async def test_a_player_moves_between_sections_until_they_have_a_seat(client):
    championship = await Championship.create(client, cardboard=True)
    await championship.enter(ROSTER)
    juniors, seniors = championship.sections

    async def move(source, player, target):
        body = {"tournament": source.id, "player": player, "to": target.id}
        return (await championship.call("POST", "/moves", body)).json

    (card,) = (await move(juniors, 1, seniors))["cards"]
    assert (card["name"], card["nickname"]) == ("Иванова Аня", juniors.cards[1]["nickname"])
    assert [len(await cup.points()) for cup in (juniors, seniors)] == [1, 3]
    assert (await move(juniors, 1, seniors))["code"] == "player_not_active"
    assert (await juniors.ask("return", player=1)).json["code"] == "player_moved"
    assert (await move(seniors, 3, juniors))["cards"] == [juniors.cards[1]]
    await seniors.start(1)
    assert (await move(seniors, 1, juniors))["code"] == "player_seated"
    await seniors.do("enter_result", round=1, table=1, places=[1, 2])
    await seniors.do("close")
    assert (await move(juniors, 2, seniors))["code"] == "tournament_closed"
    assert [len(await cup.points()) for cup in (juniors, seniors)] == [2, 2]


async def test_members_go_by_their_group_play_in_one_section_and_keep_their_cards(client):
    ann, bob = members = await add_members(client, *ROSTER[:2])
    season = await new_season(client)
    wanted = {"sections": ["5–6"], "season": season}
    id = (await ask(client, "POST", "/api/championships", wanted))["id"]
    path = f"/api/championships/{id}"
    juniors, seniors = (
        each["id"] for each in (await ask(client, "POST", f"{path}/sections", {"name": "7+"}))["sections"]
    )
    listed = (await ask(client, "GET", "/api/club"))["events"]
    assert [each["season"] for each in listed] == [season] * 2

    async def leads_to():
        return [
            (await ask(client, "GET", "/api/card", token=each["token"]))["tournament"] for each in members
        ]

    await ask(client, "POST", f"{path}/players", {"players": [{"member": ann["id"]}, {"member": bob["id"]}]})
    assert await leads_to() == [juniors, seniors]
    again = {"players": [{"member": ann["id"], "group": "9"}]}
    for route in (path, f"/api/tournaments/{seniors}"):
        assert (await client.call("POST", f"{route}/players", again, ORGANISER_TOKEN)).json[
            "code"
        ] == "member_entered"
    await ask(client, "POST", f"{path}/moves", {"tournament": juniors, "player": 1, "to": seniors})
    assert await leads_to() == [seniors, seniors]
    await ask(client, "POST", f"{path}/moves", {"tournament": seniors, "player": 2, "to": juniors})
    assert await leads_to() == [juniors, seniors]


async def test_a_section_is_renamed_and_an_empty_one_removed(client):
    championship = await Championship.create(client, sections=("Oops", "5–6 yaers", "7+", "Nobody"))
    oops, juniors, seniors, _nobody = championship.sections
    await championship.enter(ROSTER)

    async def change(method, cup, name=None):
        return await championship.call(method, f"/sections/{cup.id}", name and {"name": name})

    assert (await change("PATCH", juniors, " 7+")).json["code"] == "section_twice"
    assert (await change("DELETE", seniors)).json["code"] == "section_not_empty"
    assert (await change("DELETE", await Cup.create(client, players=0))).status == 404
    before = (await change("PATCH", juniors, "5–6 years")).json
    assert (await juniors.as_player(1, "GET", "")).json["title"] == "Cup · 5–6 years"

    assert [(await change("DELETE", oops)).status for _ in range(2)] == [204, 204]
    assert (await championship.call("GET")).json["seq"] > before["seq"]
    assert (await oops.ask("reopen")).json["code"] == "section_removed"
    await championship.call("PATCH", "/settings", {"settings": {"title": "Open"}})
    view = (await championship.call("POST", "/sections", {"name": "Late"})).json
    assert [each["name"] for each in view["sections"]] == ["5–6 years", "7+", "Nobody", "Late"]

    async def shows(page):
        text = (await client.call("GET", page, token=ORGANISER_TOKEN)).content.decode()
        return [name for name in ("Oops", "5–6 years", "Nobody") if name in text]

    for page in ("/tournaments", f"/tournaments/{seniors.id}/control"):
        assert await shows(page) == ["5–6 years", "Nobody"]
    assert await shows(f"/championships/{championship.id}/sheets/protocol") == ["5–6 years"]
    archive = (await championship.call("GET", "/archive")).content
    assert json.loads(zipfile.ZipFile(io.BytesIO(archive)).read("championship.json"))["title"] == "Open"
    status, said = verdict(archive)
    assert status == 0 and "follows from 4 sections" in said and "section Oops was removed" in said

    alone = await Championship.create(client, sections=("All",))
    assert (await alone.call("DELETE", f"/sections/{alone.sections[0].id}")).json["code"] == "last_section"
