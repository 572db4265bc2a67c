"""The bots, the server and its pages, while a second ruleset is current."""

import pytest
from msgspec.structs import replace

from domain.rules.effects import EFFECTS
from domain.rulesets import Ruleset, registered
from domain.scenario import Entrant, OptionChanges, Scenario
from replays.verify import verify
from server.bots import choose
from server.bots.imagination import after_line, still_world, with_program
from server.bots.match import play_out
from tests.domain.kit import given
from tests.server.tournaments.cup import Cup
from tests.support.springs import SPRINGS

PAIR = {"players": [{"name": "Fox"}, {"name": "Otter"}]}


class Peace(Ruleset):
    name = "no-attacks"
    box = replace(Ruleset.box, event={"greed": 3}, barrel={})
    effects = {"greed": EFFECTS["greed"]}  # noqa: RUF012


@pytest.fixture
def springs():
    with registered(SPRINGS):
        yield


@pytest.mark.parametrize("ruleset", [SPRINGS, Peace()], ids=lambda ruleset: ruleset.name)
def test_every_bot_plays_a_game_of_another_ruleset(ruleset):
    bots = tuple(Entrant(bot, bot=bot) for bot in ("random", "easy", "hunter"))
    with registered(ruleset):
        game = play_out(Scenario(bots, "bots", OptionChanges(rounds=2), ruleset=ruleset.name))
        assert verify(game.records()).state.ruleset == ruleset.name


@pytest.mark.parametrize(("ruleset", "damage"), [(None, 2), ("springs-1", 1)])
def test_a_bot_imagines_by_its_games_ruleset(springs, ruleset, damage):
    world = still_world(given("| 1>   <2 |", damage=[2], ruleset=ruleset).view(1), 1)
    assert after_line(with_program(world, 1, (("wait",),))).player(1).damage == damage


def test_a_bot_answers_a_server_whose_ruleset_it_lacks():
    game = given("| 1>   K  | <2 |")
    game.give(1, choose("hunter", replace(game.view(1), ruleset="knights-9"), 1, "seed"))
    assert game.state.waiting == (2,)


async def ruleset_of(client, game_id):
    return (await client.call("GET", f"/api/games/{game_id}")).json.get("ruleset")


@pytest.mark.parametrize("named", [{}, {"ruleset": "springs-1"}])
async def test_a_scenario_plays_the_ruleset_that_it_names_and_so_does_its_rematch(client, springs, named):
    game = await client.new_game(**PAIR, **named)
    await game.give(1, "resign")
    rematch = (await game.call("POST", "/rematch", seat=1)).json["id"]
    assert (await game.view()).get("ruleset") == await ruleset_of(client, rematch) == named.get("ruleset")


async def test_a_new_table_plays_the_current_ruleset(client, springs):
    table = await client.call("POST", "/api/tables", {"players": [{}, {}]})
    assert await ruleset_of(client, table.json["id"]) == "springs-1"


async def test_an_unknown_ruleset_is_refused(client):
    reply = await client.call("POST", "/api/games", PAIR | {"ruleset": "springs-1"})
    assert reply.refusal == (422, "illegal")


async def test_the_rules_page_gives_the_current_ruleset_or_the_one_asked_for(client, springs):
    current = (await client.call("GET", "/rules")).content.decode()
    first = (await client.call("GET", "/rules?ruleset=knights-1")).content.decode()
    for text in ('id="E91"', 'data-card="spring"', 'id="G91"'):
        assert text in current and text not in first
    assert 'id="G2"' in first and 'id="G2"' not in current
    assert (await client.call("GET", "/rules?ruleset=knights-9")).status == 422


@pytest.mark.parametrize(("query", "ruleset"), [("", "knights-1"), ("?ruleset=springs-1", "springs-1")])
async def test_the_line_tool_is_for_the_ruleset_in_its_address(client, springs, query, ruleset):
    page = (await client.call("GET", "/cardboard/line" + query)).content.decode()
    assert f'"ruleset":"{ruleset}"' in page.replace(" ", "")


async def test_a_tournaments_table_takes_a_sheet_of_its_own_ruleset(client, springs):
    cup = await Cup.create(client, 2, cardboard=True)
    await cup.start(1)
    path, sheet = "/rounds/1/tables/1/scoresheet", "Players: Fox, Otter\nResign 2"
    unnamed = await cup.call("PUT", path, {"text": sheet})
    assert "is for the ruleset knights-1, but this table plays springs-1" in unnamed.json["problem"]
    named = await cup.call("PUT", path, {"text": "Ruleset: springs-1\n" + sheet})
    assert named.json["places"] == [1, 2]
