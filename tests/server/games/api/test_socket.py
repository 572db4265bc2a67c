import asyncio
from random import Random

import pytest
from aiohttp import WSMsgType

from server.games.subscribers import SPECTATORS_AT_A_TIME
from server.identity.people import Person
from tests.support.games import CORRIDOR, STAND_STILL


@pytest.fixture
async def game(client):
    return await client.new_game(position=CORRIDOR)


async def next_of(socket, *types):
    while (message := await socket.receive_json())["type"] not in types:
        pass
    return message


async def say(socket, key, command):
    await socket.send_json({"type": "command", "id": key, "command": command})
    return await next_of(socket, "accepted", "refused")


async def test_the_first_update_is_what_http_gives(game):
    await game.give(1, STAND_STILL)
    for seat in (1, 2, None, "organiser"):
        update = await (await game.socket(seat, after=2)).receive_json()
        assert update["records"] == (await game.records(seat))[2:]
        assert update["view"] == await game.view(seat)


async def test_clients_that_keep_reconnecting_get_each_record_once(client):
    game = await client.new_game(options={"rounds": 3})

    async def follow(number):
        random, seqs, status = Random(number), [], "playing"
        while status == "playing":
            socket = await game.socket(random.choice([1, 2]) if number < 4 else None, after=len(seqs))
            for _ in range(random.randint(1, 40)):
                update = await socket.receive_json()
                seqs += [record["seq"] for record in update["records"]]
                assert update["view"]["seq"] == len(seqs)
                if (status := update["view"]["status"]) != "playing":
                    break
            await socket.close()
        return seqs

    *followed, _ = await asyncio.gather(*map(follow, range(2 * SPECTATORS_AT_A_TIME)), game.play_out())
    every_seq = [record["seq"] for record in await game.records()]
    assert all(seqs == every_seq for seqs in followed)


async def test_two_programs_in_the_same_instant_are_both_accepted(game):
    sockets = [await game.socket(seat) for seat in (1, 2)]
    answers = await asyncio.gather(*(say(socket, "k", STAND_STILL | {"turn": 1}) for socket in sockets))
    assert [answer["type"] for answer in answers] == ["accepted", "accepted"]
    assert (await game.view())["round"] == 2


async def test_a_command_sent_again_from_a_second_device_is_applied_once(game):
    phone, tablet = await game.socket(1), await game.socket(1)
    await tablet.receive_json()
    first = await say(phone, "lost\0answer", STAND_STILL)
    assert (await tablet.receive_json())["view"]["players"][0]["program"] == STAND_STILL["lines"]
    assert await say(tablet, "lost\0answer", STAND_STILL) == first
    assert (await game.view())["seq"] == first["seq"]


async def test_a_bad_message_is_refused_and_the_socket_lives_on(game):
    socket = await game.socket(1)
    illegal = await say(socket, "a", {"type": "pass"})
    assert (illegal["id"], illegal["code"], illegal["rule"]) == ("a", "illegal", "R2")
    floating = await say(socket, "b", {"type": "default", "turn": 1.5})
    assert (floating["id"], floating["code"]) == ("b", "malformed")
    for junk in ("{", "[]", "[" * 5000, '{"type":"hello"}', '{"type":"command","id":7}', r'{"id":"\ud800"}'):
        await socket.send_str(junk)
        assert (await next_of(socket, "refused"))["code"] == "malformed"
    await socket.send_bytes(b"\xff")
    assert (await next_of(socket, "refused"))["code"] == "malformed"
    await socket.send_json({"type": "ping"})
    assert await socket.receive_json() == {"type": "pong"}


async def test_a_spectator_cannot_play_and_the_organiser_can_stop(game):
    assert (await say(await game.socket(), "a", STAND_STILL))["code"] == "no_token"
    watcher = await game.socket()
    await watcher.receive_json()
    assert (await say(await game.socket("organiser"), "a", {"type": "stop"}))["type"] == "accepted"
    last = await watcher.receive_json()
    assert last["receipt"] == (await game.call("GET", "/receipt")).json["receipt"]


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"token": "wrong"}, "bad_token"),
        ({"type": "ping"}, "malformed"),
        ({"after": -1}, "malformed"),
        ({"after": 999}, "not_found"),
    ],
)
async def test_a_bad_hello_is_refused_and_closed(game, hello, code):
    socket = await game.socket(**hello)
    assert (await socket.receive_json())["code"] == code
    closing = await socket.receive()
    assert (closing.type, closing.data) == (WSMsgType.CLOSE, 1008)


async def test_a_revoked_token_loses_its_open_socket_and_a_new_one_keeps_the_seat(client, game):
    socket, person_id = await game.socket(1), game.tokens[1].partition(".")[0]
    await socket.receive_json()
    await client.people.revoke(person_id)
    assert (await socket.receive_json())["code"] == "bad_token"
    assert (await socket.receive()).type == WSMsgType.CLOSE
    game.tokens[1] = await client.people.issue(Person(person_id))
    assert (await game.give(1, STAND_STILL)).status == 200
