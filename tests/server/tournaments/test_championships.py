"""A championship through its routes: one roster, sections paired apart, and one table of schools."""

import asyncio

import pytest

from tests.server.tournaments.cup import Cup, first_seat_wins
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
