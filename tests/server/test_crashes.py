"""SIGKILL at random moments under load. The long form: PAROBOTS_KILLS=200."""

import asyncio
import os
from random import Random

import aiohttp
import pytest

from replays.files import read_records
from replays.verify import verify
from tests.support.client import client_of, random_answer
from tests.support.games import parsed
from tests.support.process import ServerProcess

KILLS = int(os.environ.get("PAROBOTS_KILLS", 4))
TABLES = 12


class Player:
    """Plays a seat over a socket, as a phone would, and remembers all that the server told it."""

    def __init__(self, game, seat, random):
        self.game, self.seat, self.random = game, seat, random
        self.records, self.acknowledged, self.unanswered = [], {}, None

    async def play(self):
        while True:
            try:
                return await self._play_until_cut_off()
            except (aiohttp.ClientError, ConnectionError):
                await asyncio.sleep(0.05)

    async def _play_until_cut_off(self):
        async with await self.game.socket(self.seat, after=len(self.records)) as socket:
            if self.unanswered:
                await socket.send_json(self.unanswered)
            async for frame in socket:
                if frame.type != aiohttp.WSMsgType.TEXT:
                    break
                view = self._note(frame.json())
                if self.unanswered is None and view["places"]:
                    return
                if self.unanswered is None and any(asked["seat"] == self.seat for asked in view["waiting"]):
                    command = random_answer(view, self.seat, self.random) | {"turn": view["turn"]}
                    self.unanswered = {"type": "command", "id": str(view["turn"]), "command": command}
                    await socket.send_json(self.unanswered)
        raise ConnectionError

    def _note(self, message):
        assert message["type"] != "refused", message
        if message["type"] == "update":
            self.records += message["records"]
            self.view = message["view"]
        else:
            self.acknowledged[message["seq"]] = self.unanswered["command"], message["receipt"]
            self.unanswered = None
        return self.view

    def check(self, replay):
        assert [(r["seq"], r["hash"]) for r in self.records] == [(r["seq"], r["hash"]) for r in replay]
        given = [
            r["data"] for r in replay if r["type"] == "command_accepted" and r["data"]["seat"] == self.seat
        ]
        assert [data["command"] for data in given] == [command for command, _ in self.acknowledged.values()]
        for seq, (_, receipt) in self.acknowledged.items():
            assert replay[seq - 1]["hash"] in receipt


async def insisting(request):
    while True:
        try:
            return await request()
        except (aiohttp.ClientError, ConnectionError):
            await asyncio.sleep(0.05)


@pytest.mark.slow
@pytest.mark.timeout(300 + 10 * KILLS)
async def test_nothing_acknowledged_or_seen_is_lost(tmp_path):
    random, everyone, killing = Random(KILLS), [], True

    async def table(client):
        while killing:
            game = await insisting(client.new_game)
            players = [Player(game, seat, Random(random.random())) for seat in (1, 2)]
            everyone.extend(players)
            await asyncio.gather(*(player.play() for player in players))

    def acknowledged():
        return sum(len(player.acknowledged) for player in everyone)

    with ServerProcess(tmp_path, PAROBOTS_RATE_LIMITS="off") as server:
        async with client_of(server.url) as client, asyncio.TaskGroup() as tables:
            for _ in range(TABLES):
                tables.create_task(table(client))
            in_flight = 0
            for _ in range(KILLS):
                so_far = acknowledged()
                while acknowledged() == so_far:
                    await asyncio.sleep(0.01)
                await asyncio.sleep(random.uniform(0, 0.3))
                in_flight += sum(player.unanswered is not None for player in everyone)
                server.process.kill()
                await asyncio.to_thread(server.restart)
            killing = False

        async with client_of(server.restart().url) as client:
            for player in everyone:
                replay = (await client.call("GET", f"{player.game.path}/replay")).content
                assert verify(read_records(replay)).state.places
                player.check(parsed(replay))
    assert in_flight, "no kill met a command on its way"
    print(
        f"{KILLS} kills, {len(everyone) // 2} games, {acknowledged()} commands, {in_flight} cut off by a kill"
    )
