import pytest
from openapi_spec_validator import validate

from server.identity.nicknames import nickname
from tests.support.client import TWO_PLAYERS, Game, eventually
from tests.support.games import CORRIDOR
from tests.support.process import ORGANISER_TOKEN


async def new_table(client, **table):
    return Game(client, (await client.call("POST", "/api/tables", table)).json)


async def names(game):
    return [player["name"] for player in (await game.view())["players"]]


@pytest.mark.parametrize("arranged", [{"seed": "s"}, {"decks": {}}, {"box": {}}])
async def test_only_the_organiser_arranges_a_game(client, arranged):
    scenario = {"players": TWO_PLAYERS, **arranged}
    assert (await client.call("POST", "/api/games", scenario)).refusal == (403, "forbidden")
    assert (await (await client.new_game(**arranged)).view())["arranged"] == list(arranged)


async def test_anyone_starts_a_casual_game_until_the_organiser_turns_that_off(client):
    scenario, off = {"players": TWO_PLAYERS, "position": CORRIDOR}, {"casual_games": False}
    assert (await client.call("POST", "/api/games", scenario)).status == 201
    assert (await client.call("PUT", "/api/settings", off)).refusal == (401, "no_token")
    await client.call("PUT", "/api/settings", off, ORGANISER_TOKEN)
    assert (await client.call("POST", "/api/games", scenario)).refusal == (403, "forbidden")
    assert (await client.call("POST", "/api/tables", {"players": [{}, {}]})).refusal == (403, "forbidden")
    assert (await client.call("POST", "/api/games", scenario, ORGANISER_TOKEN)).status == 201


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        ({"players": TWO_PLAYERS[:1]}, (422, "illegal")),
        ({"players": [{"name": "x" * 65}, {"name": "y"}]}, (400, "malformed")),
        ({"players": TWO_PLAYERS, "commands": []}, (400, "malformed")),
        (
            {"players": TWO_PLAYERS, "position": CORRIDOR | {"golems": CORRIDOR["golems"][:1] * 2}},
            (422, "illegal"),
        ),
    ],
)
async def test_an_impossible_scenario_creates_nothing(client, scenario, expected):
    assert (await client.call("POST", "/api/games", scenario)).refusal == expected
    assert (await client.call("GET", "/api/games")).json["games"] == []


async def test_games_are_listed_in_pages_and_private_ones_to_the_organiser_alone(client):
    public = {(await client.new_game()).id for _ in range(3)}
    private = await client.new_game(private=True)
    first = (await client.call("GET", "/api/games?limit=2")).json
    second = (await client.call("GET", f"/api/games?limit=2&cursor={first['next']}")).json
    assert sorted(game["id"] for game in first["games"] + second["games"]) == sorted(public)
    assert second["next"] is None
    assert (await client.call("GET", "/api/games?private=true", token=private.tokens[1])).status == 403
    assert (
        len((await client.call("GET", "/api/games?private=true", token=ORGANISER_TOKEN)).json["games"]) == 4
    )


async def test_a_typed_name_is_shown_but_stays_out_of_the_log(client):
    game = await new_table(client, players=[{"name": "Masha Ivanova"}, {}], language="ru")
    assert (await names(game))[0] == "Masha Ivanova"
    assert (await client.call("GET", "/api/games")).json["games"][0]["players"][0] == "Masha Ivanova"
    assert b"Ivanova" not in (await client.call("GET", "/api/games?nicknames=true")).content
    await game.give(1, "resign")
    assert b"Ivanova" not in (await game.call("GET", "/replay")).content


async def test_the_organiser_replaces_an_insult_for_good_and_watchers_see_it(client):
    game = await new_table(client, players=[{}, {}])
    nicknames, watcher = await names(game), await game.socket()
    await watcher.receive_json()
    await game.call("PUT", "/seats/1/name", {"name": "Rude"}, seat=1)
    assert (await watcher.receive_json())["view"]["players"][0]["name"] == "Rude"
    await game.call("DELETE", "/seats/1/name", seat="organiser")
    assert (await watcher.receive_json())["view"]["players"][0]["name"] == nicknames[0]
    assert (await game.call("PUT", "/seats/1/name", {"name": "Rude"}, seat=1)).refusal == (403, "forbidden")


def test_nicknames_never_run_out():
    taken = set()
    for _ in range(600):
        taken.add(nickname("ru", taken))
    assert len(taken) == 600


async def test_both_players_reach_the_same_rematch_with_their_tokens(client):
    game = await new_table(client, players=[{"name": "Fox"}, {}])
    assert (await game.call("POST", "/rematch", seat=1)).refusal == (409, "not_ended")
    await game.give(1, "resign")
    [next_id] = {(await game.call("POST", "/rematch", seat=seat)).json["id"] for seat in (1, 2)}
    assert (await game.records())[-1]["data"] == {"kind": "rematch_offered", "seat": 1, "game": next_id}
    game.path = f"/api/games/{next_id}"
    assert (await game.give(1, "default")).status == 200
    assert (await names(game))[0] == "Fox"


async def test_bots_answer_for_their_seats_and_nobody_holds_their_tokens(client):
    game = await new_table(client, players=[{"bot": "easy"}, {}, {"bot": "random"}], options={"rounds": 2})
    assert [seat for seat in game.tokens if isinstance(seat, int)] == [2]

    async def ended():
        await game.give(2, "default")
        return (await game.view())["places"]

    await eventually(ended)
    commands = [record["data"] for record in await game.records() if record["type"] == "command_accepted"]
    assert {(command["seat"], command["by"]) for command in commands} == {(1, "bot"), (2, "seat"), (3, "bot")}


@pytest.mark.slow
async def test_health_metrics_and_the_openapi_page(client):
    await (await client.new_game()).give(1, "default")
    assert (await client.call("GET", "/healthz")).json == {"status": "ok"}
    assert b'parobots_commands_total{outcome="accepted"}' in (await client.call("GET", "/metrics")).content
    described = (await client.call("GET", "/api/openapi.json")).json
    validate(described)
    routes = {route.resource.canonical for route in client.app.router.routes()}
    assert {path for path in routes if path.startswith("/api/")} <= set(described["paths"])
    assert described["components"]["schemas"]["Swap"]["required"] == ["type", "line", "card", "with"]
    page = (await client.call("GET", "/api")).content.decode()
    assert all(f" {path}</code>" in page for path in described["paths"])
    assert '<a href="#Scenario">' in page and 'id="Scenario"' in page
