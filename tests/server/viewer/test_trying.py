"""Try it yourself, and the review's route."""

import asyncio
import json
import pickle
import re
from random import Random

import msgspec
import pytest

from domain.commands import HandIn
from domain.limits import MAX_TRIED_MOVES, WAITING_REVIEWS
from replays.game_file import read_game
from replays.game_records import event_of
from replays.scoresheet import write_scoresheet
from server.viewer.prepared_replay import ReplayInput
from server.viewer.review import chances_of
from server.viewer.trying import routes
from server.viewer.trying.attempt import Attempt, Move, progress_of
from server.viewer.trying.positions import positions_of
from server.viewer.uploaded_files import UPLOADED_FILES
from tests.support.client import random_answer
from tests.support.games import CORRIDOR, FACE_TO_FACE, STAND_STILL, program, random_replay
from tests.support.process import ORGANISER_TOKEN
from tests.support.queues import filled
from tests.support.viewing import first_seq, records_of, tampered


async def missed_chance(client):
    game = await client.new_game(
        seed="x", position=FACE_TO_FACE, options={"rounds": 2}, decks={"luck": ["none", "none"]}
    )
    for _ in range(2):
        await game.give(1, STAND_STILL)
        await game.give(2, STAND_STILL)
    return game


def as_a_scoresheet(records):
    return read_game(write_scoresheet([event_of(record) for record in records], "en").encode(), None)


@pytest.mark.parametrize("kept", [list, as_a_scoresheet])
def test_the_moves_that_were_played_give_what_really_happened(kept):
    rounds = asked_midway = 0
    crowded = {"position": CORRIDOR | {"knights": [[1, 0], [2, 0], [3, 0]], "tokens": []}}
    for seed in range(12):
        scenario = crowded if seed % 4 else {"players": 3}
        replay = random_replay(seed, decks={"event": ["market", "thief"]}, options={"rounds": 3}, **scenario)
        records = kept(read_game(replay, None))
        graph = {point.chances for point in chances_of([event_of(record) for record in records])}
        for number, position in positions_of(ReplayInput(records)).items():
            seat, moves = position.state.waiting[-1], []
            own = [
                command
                for question, commands in position.answers.items()
                for command in commands
                if question.seat == seat
            ]
            for command in own:
                attempt = Attempt(number, seat, None, (*moves, Move(seat, command)), len(moves))
                progress = progress_of(pickle.loads(pickle.dumps(position)), attempt, "en")
                moves = progress.moves
            assert progress.tried.view.players == progress.played.view.players
            assert progress.tried.view.tokens == progress.played.view.tokens
            assert progress.tried.chance == progress.played.chance
            assert progress.tried.chance in {chances[seat - 1] for chances in graph}
            rounds += 1
            asked_midway += sum(not isinstance(move.command, HandIn) for move in moves)
    assert rounds >= 18 and asked_midway >= 5


async def test_a_better_program_wins_and_leaves_no_trace(client):
    game = await missed_chance(client)

    async def everything():
        paths = (f"/api/games/{game.id}/replay", "/api/games?private=true")
        return [(await client.call("GET", path, token=ORGANISER_TOKEN)).content for path in paths]

    before, address = await everything(), f"/watch/{game.id}/try"
    attempt = {"round": 1, "seat": 1}
    opening = (await client.call("POST", address, attempt)).json
    assert (opening["moves"], opening["view"]["players"][1]["program"]) == ([], None)
    drafted = await client.call(
        "POST", f"{address}/preview", {"attempt": attempt, "draft": {"lines": [["attack"]]}}
    )
    assert [mark["kind"] for mark in drafted.json["marks"]] == ["strike"]

    strikes = {"seat": 1, "command": program("attack", "attack", "left", "right")}
    reply = await client.call("POST", address, attempt | {"moves": [strikes]})
    assert reply.json["moves"][1] == {"seat": 2, "command": STAND_STILL}
    assert (reply.json["tried"]["view"]["places"], reply.json["tried"]["chance"]) == ([1, 2], 1)
    assert reply.json["played"]["chance"] < 1 and reply.json["played"]["view"]["round"] == 2
    assert b"game_created" not in reply.content
    assert await everything() == before

    for changes, refusal in (
        ({"round": 3}, (404, "not_found")),
        ({"seat": 3}, (409, "not_in_game")),
        ({"moves": [{"seat": 1, "command": program(*["attack"] * 4)}]}, (422, "illegal")),
        ({"moves": [{"seat": 2, "command": {"type": "resign"}}]}, (400, "malformed")),
        ({"moves": [strikes] * 2}, (409, "not_asked")),
        ({"moves": [strikes] * (MAX_TRIED_MOVES + 1)}, (400, "malformed")),
        ({"bot": "mine.py"}, (400, "malformed")),
    ):
        assert (await client.call("POST", address, attempt | changes)).refusal == refusal


async def test_a_class_tries_one_position_at_once_and_the_game_is_read_once(client, monkeypatch):
    game, reads = await missed_chance(client), []
    monkeypatch.setattr(routes, "positions_of", lambda replay: reads.append(replay) or positions_of(replay))
    attempt = {"round": 1, "seat": 1, "moves": [{"seat": 1, "command": STAND_STILL}]}
    replies = await asyncio.gather(
        *(client.call("POST", f"/watch/{game.id}/try", attempt) for _ in range(30))
    )
    assert {(reply.status, reply.content) for reply in replies} == {(200, replies[0].content)}
    assert len(reads) == 1


def test_a_bot_plays_on_to_the_end_even_from_cardboard():
    position, random = (
        positions_of(ReplayInput(as_a_scoresheet(records_of("on", ("A", "B"), 4))))[2],
        Random(1),
    )
    attempt, seen = {"round": 2, "seat": 2, "bot": "easy", "moves": []}, []
    while True:
        progress = msgspec.json.decode(
            msgspec.json.encode(progress_of(position, msgspec.convert(attempt, Attempt), "ru"))
        )
        seen += [record["seq"] for scene in progress["scenes"] for record in scene["records"]]
        if progress["tried"]:
            break
        move = {"seat": 2, "command": random_answer(progress["view"], 2, random)}
        attempt |= {"moves": [*progress["moves"], move], "shown": len(progress["moves"])}
    assert progress["view"]["status"] == "ended" and progress["view"]["round"] > 2
    assert seen == sorted(set(seen))


async def test_a_link_opens_the_nearest_position_and_only_a_legal_program(client):
    game = await missed_chance(client)

    async def opened(query):
        page = (await client.call("GET", f"/watch/{game.id}/try?{query}")).content.decode()
        return json.loads(re.search(r'id="page-data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])

    data = await opened("round=9&seat=2&bot=easy&program=left,attack,back,wait")
    assert data["link"] == f"{client.url}/watch/{game.id}/try?round=2&seat=2&bot=easy"
    assert data["program"] == [["left"], ["attack"], ["back"], ["wait"]]
    assert (await opened("seat=1&bot=&program=wait,wait,<b>"))["program"] is None
    assert (await opened("seat=7"))["chosen"] == {"round": 1, "seat": None, "bot": None}


async def test_neither_is_given_for_a_running_game_or_a_forged_file(client):
    running = (await client.new_game(position=FACE_TO_FACE)).id
    forged = client.app[UPLOADED_FILES].put(tampered(records_of(), first_seq(records_of(), "round_ended")))
    for path, refusal in ((running, (409, "not_ended")), (f"file/{forged}", (422, "illegal"))):
        assert (await client.call("GET", f"/watch/{path}/reel")).json["chances"] == []
        assert (await client.call("GET", f"/watch/{path}/review")).refusal == refusal
        assert (await client.call("POST", f"/watch/{path}/try", {"round": 1, "seat": 1})).refusal == refusal
        assert (await client.call("GET", f"/watch/{path}/try")).status == refusal[0]


@pytest.mark.slow
async def test_a_review_is_worked_out_once_for_every_language_and_for_the_page_to_take_home(client):
    game = await missed_chance(client)
    address = f"/watch/{game.id}"
    async with filled(client.workers.slow_queue, WAITING_REVIEWS):
        assert (await client.call("GET", f"{address}/review")).refusal == (429, "too_fast")
        attempt = {"round": 1, "seat": 1, "bot": "hunter"}
        assert (await client.call("POST", f"{address}/try", attempt)).status == 200
    english = (await client.call("GET", f"{address}/review")).json
    moment = next(moment for moment in english["moments"] if moment["seat"] == 1)
    assert moment["played"]["lines"] == STAND_STILL["lines"] and not moment["played"]["path"]["marks"]
    assert "strike" in [mark["kind"] for mark in moment["better"]["path"]["marks"]]

    async with filled(client.workers.slow_queue, WAITING_REVIEWS):
        russian = (await client.call("GET", f"{address}/review?lang=ru")).json
        page = (await client.call("GET", f"{address}/page.html")).content.decode()
    assert russian["moments"][0]["title"].startswith("Раунд")
    assert f"<h3>{moment['title']}</h3>" in page
