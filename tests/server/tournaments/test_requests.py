import re

import pytest

from server.tournaments.api import organiser
from tests.server.tournaments.cup import Cup
from tests.support.process import ORGANISER_TOKEN

BODIES = {
    "settings": {"settings": {}},
    "commands": {"type": "pause"},
    "players": {"players": []},
    "name": {"name": "X"},
    "scoresheet": {"text": "X"},
}


async def test_every_route_for_running_a_tournament_refuses_a_player(client):
    cup = await Cup.create(client)
    paths = (await client.call("GET", "/api/openapi.json")).json["paths"]
    tag = organiser.routes._tag
    routes = [
        (method, path) for path in paths for method in paths[path] if paths[path][method]["tags"] == [tag]
    ]
    assert len(routes) >= 13
    for method, path in routes:
        url = re.sub(r"\{\w+\}", "1", path.replace("{id}", cup.id))
        body = None if method in ("get", "delete") else BODIES.get(path.rpartition("/")[2], {})
        assert (await client.call(method, url, body)).refusal == (401, "no_token")
        assert (await client.call(method, url, body, cup.cards[1]["token"])).refusal == (403, "forbidden")


@pytest.mark.parametrize(
    ("wanted", "refusal"),
    [
        ({"settings": {"rounds": 0}}, (400, "malformed")),
        ({"settings": {"colour": "red"}}, (400, "malformed")),
        ({"settings": {"title": " "}}, (400, "malformed")),
        ({"settings": {"options": {"rounds": 99}}}, (422, "illegal")),
        ({"preset": "prize", "seed": "mine"}, (409, "seed_not_allowed")),
    ],
)
async def test_bad_settings_make_no_tournament(client, wanted, refusal):
    assert (await client.call("POST", "/api/tournaments", wanted, ORGANISER_TOKEN)).refusal == refusal
    assert (await client.call("GET", "/api/tournaments")).json == {"tournaments": []}


async def test_bad_requests_are_refused_by_name_and_change_nothing(client):
    cup = await Cup.create(client)
    seq = (await cup.get())["seq"]
    forged = {"game": f"{cup.id}-1", "report": {"seq": 1, "hash": "", "outcome": {}}}
    assert (await cup.ask("report_game", **forged)).refusal == (400, "malformed")
    assert (await cup.ask("withdraw", player=9)).refusal == (409, "no_such_player")
    assert (await cup.ask("start_round", round=2)).refusal == (409, "not_next_round")
    assert (await cup.ask("enter_result", round=1, table=1)).refusal == (409, "no_such_round")
    assert (await cup.call("PUT", "/players/²/name", {"name": "X"})).refusal == (404, "not_found")
    for players, code in (
        ([{"name": "A"}, {"name": "\t"}], "malformed"),
        ([{"nickname": "A"}] * 2, "nickname_taken"),
    ):
        assert (await cup.call("POST", "/players", {"players": players})).json["code"] == code
    assert (await client.call("GET", "/api/tournaments/nothing%00")).refusal == (404, "not_found")
    assert (await client.call("GET", "/api/card", token=ORGANISER_TOKEN)).refusal == (403, "forbidden")
    assert (await cup.get())["seq"] == seq
