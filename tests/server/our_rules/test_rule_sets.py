"""Saved sets of rules, and the places where one is chosen."""

import asyncio
import json

import pytest

from domain.club_rules import STANDARD
from domain.refusal import Refusal
from server.games.rule_sets import NamedRules, delete_set, save_set, saved_names
from tests.server.tournaments.cup import Cup
from tests.support.client import TWO_PLAYERS, Game, server_here
from tests.support.process import ORGANISER_TOKEN

SETS = "/api/rule-sets"
OURS = {"options": {"head_on": "swap"}, "box": {"golems": {"spear": {"lives": 6}}}}


async def as_organiser(client, method, path, body=None, **options):
    return await client.call(method, path, body, ORGANISER_TOKEN, **options)


async def save(client, name="Ours", rules=OURS):
    reply = await as_organiser(client, "POST", SETS, {"name": name, "rules": rules})
    assert reply.status == 201, reply.content
    return reply.json["id"]


async def table_under(client, set_id):
    table = {"players": TWO_PLAYERS, "options": {"setup": "quick"}, "rules": set_id}
    return Game(client, (await client.call("POST", "/api/tables", table)).json)


async def text_of(client, path):
    reply = await client.call("GET", path)
    assert reply.status == 200, reply.content
    return reply.content.decode()


async def test_a_game_keeps_its_set_through_an_edit_a_deletion_and_a_rematch(client):
    ours = await save(client)
    game = await table_under(client, ours)
    await as_organiser(client, "PUT", f"{SETS}/{ours}", {"name": "Ours", "rules": {}})
    assert (await (await table_under(client, ours)).view())["golems"]["spear"]["lives"] == 4
    await as_organiser(client, "DELETE", f"{SETS}/{ours}")
    await game.give(2, "resign")
    rematch = (await game.call("POST", "/rematch", seat=1)).json["id"]
    for id in (game.id, rematch):
        for page in (f"/rules/{id}", f"/play/{id}", f"/watch/{id}"):
            text = await text_of(client, page)
            assert "Spear Parobot: lives 6 instead of 4." in text and "head-on change places" in text


async def test_the_default_outlasts_a_restart_and_is_for_pages_only(tmp_path):
    async with server_here(tmp_path / "db") as client:
        ours = await save(client, "<b>Ours</b>")
        await as_organiser(client, "PUT", "/api/default-rule-set", {"id": ours})
    async with server_here(tmp_path / "db") as client:
        page = await text_of(client, "/rules")
        assert "lives 6 instead of 4" in page and "&lt;b&gt;Ours" in page
        assert "lives 6" not in await text_of(client, "/rules?set=standard")
        assert (await (await client.new_game()).view())["golems"]["spear"]["lives"] == 4
        await as_organiser(client, "DELETE", f"{SETS}/{ours}")
        assert (await client.call("GET", SETS)).json["default"] == "standard"
        assert "lives 6" not in await text_of(client, "/rules")


async def test_a_file_carries_a_set_to_another_club_however_it_was_saved(client):
    repeating = {"options": {"head_on": "swap", "chest": "always"}, "box": OURS["box"]}
    file = await text_of(client, f"{SETS}/{await save(client, rules=repeating)}/file")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        content = file.replace("\n", "\r\n").encode(encoding)
        assert (await as_organiser(client, "POST", "/our-rules/check", data=content)).json["rules"] == OURS


async def test_what_cannot_be_played_or_saved_is_refused_in_the_readers_words(client):
    dead_ends = {str(number): {"exits": "N"} for number in range(9)}
    ours = await save(client)
    for name, rules, english, russian in [
        (
            "A",
            {"box": {"golems": {"sword": {"lines": 14}}}},
            "Sword Parobot: a Golem needs",
            "Паробот с мечом",
        ),
        ("A", {"box": {"luck": {"none": 7}}}, "Cards: 7. Rounds: 8.", "Карт: 7"),
        ("A", {"box": {"event": {"rock": -1}}}, "The event deck holds", "В Колоде событий"),
        ("A", {"box": {"terrain": dead_ends}}, "more exits", "выходов"),
        ("A", {"box": {"terrain": {"cross": {"exits": "NESW"}}}}, "nine cards, not 1", "девять, а не 1"),
        (" OURS ", {}, "exists already", "уже есть"),
    ]:
        for language, words in (("en", english), ("ru", russian)):
            reply = await as_organiser(
                client, "POST", f"{SETS}?lang={language}", {"name": name, "rules": rules}
            )
            assert 400 <= reply.status < 500 and words in reply.json["detail"]
    assert (await as_organiser(client, "DELETE", f"{SETS}/balanced")).refusal == (409, "set_shipped")
    assert [each["id"] for each in (await client.call("GET", SETS)).json["sets"]] == [
        "standard",
        "balanced",
        ours,
    ]


async def test_saves_at_one_moment_take_a_name_once_and_bring_no_deleted_set_back(client):
    store, ours = client.store, NamedRules("Ours", STANDARD)
    saves = await asyncio.gather(save_set(store, ours), save_set(store, ours), return_exceptions=True)
    [id] = [each for each in saves if not isinstance(each, Refusal)]
    await asyncio.gather(delete_set(store, id), save_set(store, ours, id), return_exceptions=True)
    assert await saved_names(store) == []


async def test_a_scoresheet_is_read_under_the_chosen_set_and_then_names_it_itself(client):
    game = await table_under(client, await save(client))
    await game.play_out()
    sheet = (await game.call("GET", "/scoresheet")).content.decode()
    bare = "\n".join(line for line in sheet.splitlines() if not line.lower().startswith(("box", "oncoming")))
    assert bare != sheet.strip()

    async def read(text, set_id):
        return (await client.call("POST", f"/api/scoresheets?rules={set_id}", data=text.encode())).json

    [ours] = [each["id"] for each in (await client.call("GET", SETS)).json["sets"] if not each["shipped"]]
    first = await read(bare, ours)
    assert first["fault"] is None and first["game"]["view"]["golems"]["spear"]["lives"] == 6
    assert (await read(first["text"], "balanced"))["text"] == first["text"]


@pytest.mark.parametrize(
    ("settings", "dealt_alike"),
    [
        ({}, True),
        ({"table_size": 4, "box": {"luck": {"none": 8}}}, True),
        ({"box": OURS["box"]}, False),
        ({"options": {"setup": "players"}}, False),
    ],
)
async def test_a_lot_gives_a_whole_table_one_standard_golem(client, settings, dealt_alike):
    cup = await Cup.create(client, players=8, **settings)
    for game in await cup.start(1):
        await game.give(2, "resign")
        await game.call("POST", "/commands", {"type": "stop"}, "organiser")
        players = json.loads((await game.call("GET", "/replay")).content.splitlines()[0])["data"]["scenario"][
            "players"
        ]
        kinds = {player.get("golem") for player in players}
        assert len(kinds) == 1 and (kinds != {None}) == dealt_alike
    await cup.finished(1)
    await cup.verified()
