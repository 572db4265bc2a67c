import asyncio

import pytest

from replays.files import read_records
from replays.notes import VerifierKey
from replays.receipts import Receipt
from replays.verify import verify
from tests.support.client import TWO_PLAYERS
from tests.support.games import CORRIDOR, MEET_THE_KNIGHT, STAND_STILL, parsed, program


@pytest.fixture
async def game(client):
    return await client.new_game(position=CORRIDOR, decks={"event": ["thief"]})


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_programs_play_a_whole_game_whose_replay_verifies(client, players):
    game = await client.new_game(players=[{"name": f"P{n}"} for n in range(players)], options={"rounds": 3})
    assert (await game.call("GET", "/replay")).refusal == (409, "not_ended")
    await game.play_out()
    replay = (await game.call("GET", "/replay")).content
    checked = verify(read_records(replay))
    assert list(checked.state.places) == (await game.view())["places"]
    assert (checked.created.origin, checked.created.game, len(checked.created.seed)) == (
        "server",
        game.id,
        32,
    )
    assert await game.records() == parsed(replay)


async def test_the_answer_names_the_last_consequence_and_is_signed(client, game):
    await game.give(1, MEET_THE_KNIGHT)
    answer = (await game.give(2, "default")).json
    last = (await game.records())[-1]
    key = VerifierKey.parse((await client.call("GET", "/api/key")).json["key"])
    assert answer["seq"] == last["seq"]
    assert Receipt.parse(key.open(answer["receipt"])) == (
        game.id,
        (last["seq"], last["hash"]),
        2,
        '{"type":"default"}',
    )


async def test_past_views_are_what_each_viewer_saw_then(game):
    for action in ("/pause", "/resume"):
        await game.call("POST", action, seat="organiser")
    await game.give(1, MEET_THE_KNIGHT)
    await game.give(2, STAND_STILL)
    then = {seat: await game.view(seat) for seat in (1, 2, None)}
    at = f"?at={then[1]['seq']}"
    assert (await game.call("GET", f"{at}&as=1", seat=2)).refusal == (409, "not_ended")
    await game.play_out()
    for seat, view in then.items():
        assert (await game.call("GET", at, seat=seat)).json == view
    assert (await game.call("GET", f"{at}&as=2")).json == then[2]
    assert (await game.call("GET", f"{at}&as=all")).json["players"][1]["program"] == STAND_STILL["lines"]
    assert (await game.call("GET", "?as=3")).refusal == (404, "not_found")


@pytest.mark.parametrize(
    ("seat", "command", "expected", "rule"),
    [
        (None, "default", (401, "no_token"), None),
        ("organiser", "default", (403, "forbidden"), None),
        (2, "stop", (403, "forbidden"), "G5"),
        (1, "default", (409, "not_asked"), "R2"),
        (2, {"type": "default", "turn": 2}, (409, "stale_turn"), "D2"),
        (2, "pass", (422, "illegal"), "R2"),
        (2, program("attack", "attack", "attack", "wait"), (422, "illegal"), "C6"),
        (2, "dance", (400, "malformed"), None),
        (2, {"type": "default", "seat": 1}, (400, "malformed"), None),
        (2, {"type": "default", "turn": 1.0}, (400, "malformed"), None),
        (2, {"type": "default", "turn": 2**53}, (400, "malformed"), None),
        (2, {"type": "\ud800"}, (400, "malformed"), None),
        (2, {"type": "draw", "deck": "event", "card": "rock"}, (400, "malformed"), None),
    ],
)
async def test_a_refused_command_says_why_and_appends_nothing(game, seat, command, expected, rule):
    await game.give(1, STAND_STILL)
    before = await game.records()
    reply = await game.give(seat, command)
    assert (reply.refusal, reply.json.get("rule")) == (expected, rule)
    assert await game.records() == before


async def test_no_command_is_taken_from_a_seat_that_is_out_or_after_the_end(client):
    game = await client.new_game(players=[*TWO_PLAYERS, {"name": "Third"}])
    await game.give(3, "resign")
    assert (await game.give(3, "resign")).refusal == (409, "not_in_game")
    assert (await game.give("organiser", "stop")).status == 200
    assert (await game.give(1, "default")).refusal == (409, "game_over")
    assert (await game.view())["places"] == [1, 1, 3]


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        ("?at=0", (400, "malformed")),
        ("?at=x", (400, "malformed")),
        ("?at=999", (404, "not_found")),
        (f"?at={10**18}", (404, "not_found")),
        ("?as=0", (400, "malformed")),
        ("/events?after=-1", (400, "malformed")),
        ("x", (404, "not_found")),
        ("%00'", (404, "not_found")),
        ("/nothing", (404, "not_found")),
        ("/commands", (405, "wrong_method")),
        ("/ws", (400, "malformed")),
    ],
)
async def test_a_bad_request_is_a_problem_with_a_code(game, suffix, expected):
    assert (await game.call("GET", suffix)).refusal == expected


async def test_events_after_a_seq(game):
    records = await game.records()
    assert (await game.call("GET", "/events?after=3")).json["records"] == records[3:]
    assert (await game.call("GET", f"/events?after={10**18}")).json["records"] == []


async def test_a_token_does_nothing_in_a_seat_that_it_is_not_bound_to(client, game):
    other = await client.new_game()
    game.tokens |= {"stranger": other.tokens[1], "forged": game.tokens[1].partition(".")[0] + ".guess"}
    before = await game.records()
    for seat, expected in (("stranger", (403, "forbidden")), ("forged", (401, "bad_token"))):
        assert (await game.give(seat, "resign")).refusal == expected
        assert (await game.call("GET", seat=seat)).refusal == expected
        assert (await game.call("GET", "/events", seat=seat)).refusal == expected
        assert (await (await game.socket(seat)).receive_json())["code"] == expected[1]
    assert (await game.call("PUT", "/seats/2/name", {"name": "x"}, seat=1)).refusal == (403, "forbidden")
    assert (await game.call("POST", "/pause", seat=1)).refusal == (403, "forbidden")
    assert await game.records() == before


async def test_a_repeated_key_gets_its_first_answer_even_after_the_end(game):
    first, twin = await asyncio.gather(game.give(1, STAND_STILL, "k"), game.give(1, STAND_STILL, "k"))
    assert first.json == twin.json
    assert (await game.give(1, "resign", "k")).refusal == (409, "key_reused")
    assert (await game.give(2, "pass", "k")).status == 422
    assert (await game.give(2, "resign", "k")).status == 200
    assert (await game.give(1, STAND_STILL, "k")).json == first.json
    assert [record["type"] for record in await game.records()].count("command_accepted") == 2


@pytest.mark.parametrize("key", ["", "k" * 65, "ключ"])
async def test_a_bad_key_is_malformed(game, key):
    assert (await game.give(1, STAND_STILL, key)).refusal == (400, "malformed")


async def test_a_pause_holds_answers_but_not_a_resignation(game):
    await game.call("POST", "/pause", seat="organiser")
    assert (await game.give(1, STAND_STILL)).refusal == (409, "paused")
    await game.call("POST", "/resume", seat="organiser")
    assert (await game.give(1, STAND_STILL)).status == 200
    await game.call("POST", "/pause", seat="organiser")
    assert (await game.give(2, "resign")).status == 200
    kinds = [record["data"]["kind"] for record in await game.records() if record["type"] == "annotation"]
    assert kinds == ["paused", "resumed", "paused"]
