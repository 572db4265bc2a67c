"""The routes that the table page draws from."""

import re

import pytest

ROW = {
    "tiles": [{"at": [x, 0], "exits": exits} for x, exits in enumerate(["E", "EW", "EW", "EW", "W"])],
    "golems": [
        {"at": [0, 0], "facing": "E", "golem": "sword"},
        {"at": [4, 0], "facing": "W", "golem": "spear", "damage": 3},
    ],
    "knights": [[1, 0]],
    "tokens": [{"at": [3, 0], "token": "barrel"}],
}
NO_BONUS = {"luck": ["none"]}


async def preview(game, lines, seat=1):
    return await game.call("POST", "/preview", {"lines": lines}, seat)


async def test_a_preview_marks_moves_bumps_and_strikes_and_appends_nothing(client):
    game = await client.new_game(position=ROW)
    before = await game.records()
    path = (await preview(game, [["loop2", "forward"], [None], ["forward"], ["attack"], ["left"]])).json
    assert [(mark["line"], mark["kind"], mark["at"]) for mark in path["marks"]] == [
        (1, "move", [0, 0]),
        (1, "move", [1, 0]),
        (3, "bump", [2, 0]),
        (4, "strike", [3, 0]),
    ]
    assert (path["at"], path["facing"]) == ([2, 0], "N")
    assert await game.records() == before


async def test_a_preview_gives_away_no_barrel_no_event_card_and_no_program(client):
    # A Bomb would fell seat 2 and clear the way, and so would its own program.
    draft = [["loop2", "forward"], ["attack"], ["loop3", "forward"]]
    paths = []
    for barrel, event, first in (("bomb", "rock", "forward"), ("tools", "dragon", "left")):
        game = await client.new_game(position=ROW, decks={"barrel": [barrel], "event": [event]})
        await game.give(2, {"type": "program", "lines": [[first], ["attack"], ["wait"], ["back"]]})
        paths.append((await preview(game, draft)).json)
    assert paths[0] == paths[1]
    assert paths[0]["at"] == [3, 0]


@pytest.mark.parametrize(
    "line", [["condition"], ["condition", None], ["loop3", "loop3", "condition"], [None, None, "attack"]]
)
async def test_a_preview_takes_a_half_built_line(client, line):
    game = await client.new_game(position=ROW)
    assert (await preview(game, [line])).json["at"] == [0, 0]


async def test_a_preview_needs_a_seat_a_golem_and_a_draft_of_sensible_size(client):
    game = await client.new_game()
    assert (await preview(game, [], seat=None)).refusal == (401, "no_token")
    assert (await preview(game, [])).refusal == (409, "not_asked")
    assert (await preview(game, [["wait"]] * 14)).refusal == (400, "malformed")


async def test_scenes_join_what_is_simultaneous_and_keep_later_lines_hidden(client):
    game = await client.new_game(position=ROW, decks={"event": ["market"], **NO_BONUS})
    after = (await game.view())["seq"]
    await game.give(1, {"type": "program", "lines": [["forward"], ["wait"], ["left"], ["left"]]})
    await game.give(2, {"type": "program", "lines": [["left"], ["defend"], ["defend"], ["wait"]]})
    reply = await game.call("GET", f"/scenes?after={after}&until=9999&lang=ru", seat=1)
    scenes = reply.json["scenes"]
    assert [[record["type"] for record in scene["records"]] for scene in scenes] == [
        ["line_started"],
        ["golem_turned", "golem_moved"],
        ["card_drawn"],
    ]
    assert [scene["view"]["players"][0]["at"] for scene in scenes] == [[0, 0], [1, 0], [1, 0]]
    assert "Рынок" in scenes[-1]["caption"]
    assert b"defend" not in reply.content


@pytest.mark.parametrize("timed", [False, True])
async def test_a_scene_waits_for_its_reader_unless_a_clock_allows_less(client, timed):
    game = await client.new_game(position=ROW, decks=NO_BONUS, **({"clock": {}} if timed else {}))
    for seat in (1, 2):
        await game.give(seat, {"type": "program", "lines": [["left"], ["right"], ["left"], ["right"]]})
    scenes = (await game.call("GET", "/scenes?after=0&until=9999")).json["scenes"]
    both_turn = next(scene for scene in scenes if len(scene["records"]) == 2)
    assert both_turn["reading_ms"] > 1000
    assert both_turn["ms"] == (1000 if timed else both_turn["reading_ms"])


async def test_a_rule_id_in_a_rules_text_is_a_link(client):
    page = (await client.call("GET", "/rules")).content.decode()
    texts = " ".join(re.findall(r'<p class="part-.*', page))
    named, linked = re.findall(r"(?<!#)\b[A-Z]\d+\b", texts), re.findall(r'<a href="/rules#(\w+)">', texts)
    assert named == linked != []


async def test_scenes_show_a_spectator_no_barrels_card(client):
    game = await client.new_game(position=ROW, decks={"barrel": ["bomb"]})
    reply = await game.call("GET", "/scenes?after=0&until=9999")
    assert b"token_placed" in reply.content
    assert b"bomb" not in reply.content.lower()


async def test_presence_names_the_seats_with_a_socket(client):
    game = await client.new_game()
    socket = await game.socket(2)
    await socket.receive_json()
    assert (await game.call("GET", "/presence")).json == {"seats": [2]}
