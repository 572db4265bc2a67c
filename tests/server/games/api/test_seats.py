"""Sharing a device and replacing an invitation, in a casual game."""

import asyncio
from random import Random

from server.games.keys import GAMES
from tests.support.client import Game, random_answer


async def hosted(client, **table):
    table = {"players": [{}, {}, {}], "options": {"setup": "quick"}, "host": True, **table}
    return Game(client, (await client.call("POST", "/api/tables", table)).json)


async def test_a_new_invitation_puts_out_whoever_held_the_old_one(client):
    game = await hosted(client)
    socket = await game.socket(2)
    await socket.receive_json()
    new = (await game.call("POST", "/seats/2/invitation", seat=1)).json
    assert (await socket.receive_json())["code"] == "bad_token"
    assert (await game.give(2, "default")).refusal == (401, "bad_token")
    game.tokens[2] = new["token"]
    assert new["link"] == f"/play/{game.id}#token={new['token']}"
    assert (await game.give(2, "default")).status == 200


async def test_only_the_host_invites_and_never_to_a_program_that_was_handed_in(client):
    game, unhosted = await hosted(client), await hosted(client, host=False)
    assert (await game.call("POST", "/seats/3/invitation", seat=2)).refusal == (403, "forbidden")
    assert (await unhosted.call("POST", "/seats/2/invitation", seat=1)).refusal == (403, "forbidden")
    for seat in (1, 4, "x"):
        assert (await game.call("POST", f"/seats/{seat}/invitation", seat=1)).refusal == (404, "not_found")
    count = (await game.view())["players"][1]["lines"][0]
    lines = [["left"], ["right"], ["left"], ["right"], ["wait"]][:count]
    await game.give(2, {"type": "program", "lines": lines})
    assert (await game.call("POST", "/seats/2/invitation", seat=1)).refusal == (409, "program_hidden")


async def test_a_guest_who_is_asked_in_mid_round_is_invited_again_only_when_absent(client):
    game, random = await hosted(client), Random(0)
    while not (
        2 in (state := (await client.app[GAMES].get(game.id)).state).waiting and state.player(2).program
    ):
        if state.over:
            game = await hosted(client)
            continue
        seat = next(iter(state.waiting))
        await game.give(seat, random_answer(await game.view(seat), seat, random))
    socket = await game.socket(2)
    await socket.receive_json()
    assert (await game.call("POST", "/seats/2/invitation", seat=1)).refusal == (409, "program_hidden")
    await socket.close()
    while 2 in (await game.call("GET", "/presence")).json["seats"]:
        await asyncio.sleep(0.01)
    assert (await game.call("POST", "/seats/2/invitation", seat=1)).status == 200


async def test_seats_that_join_one_device_take_turns_in_the_rematch_too(client):
    game, other = await hosted(client, clock={}), await hosted(client)
    stranger = {"token": other.tokens[2]}
    assert (await game.call("POST", "/shared-device", stranger, seat=1)).refusal == (403, "forbidden")
    for seat in (1, 2, 2):
        await game.call("POST", "/shared-device", {"token": game.tokens[seat]}, seat=1)
    await game.call("POST", "/commands", {"type": "stop"}, seat="organiser")
    notes = [record["data"] for record in await game.records() if record["type"] == "annotation"]
    assert notes == [{"kind": "device_shared", "seats": [1, 2], "own_clocks": True}]

    next_id = (await game.call("POST", "/rematch", seat=3)).json["id"]
    assert (await game.view())["rematch"] == {"kind": "rematch_offered", "seat": 3, "game": next_id}
    game.path = f"/api/games/{next_id}"
    await game.call("POST", "/clock/start", seat="organiser")
    assert list((await game.view())["clock"]["running"]) == ["1", "3"]
    assert (await game.call("POST", "/seats/2/invitation", seat=1)).status == 200
