"""One tournament on two processes, through the death of one and a crash of the database."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from random import Random

import aiohttp
import pytest

from domain.commands import Resign
from replays.files import read_records
from replays.vouching import check_receipts, open_receipts, read_key
from tests.server.tournaments.cup import Cup
from tests.support.client import client_of, eventually, random_answer, server_here
from tests.support.process import ServerProcess

pytestmark = pytest.mark.postgres

ROUNDS = 4
SELF_RUNNING = {
    "rounds": ROUNDS,
    "options": {"rounds": 3},
    "round_start": "after_previous",
    "break_seconds": 0,
}


class Phone:
    """Plays as the page does: it reconnects wherever it can, and sends again what was not answered."""

    def __init__(self, card, clients, faults_are_over):
        self.token, self.clients, self.faults_are_over = card["token"], clients, faults_are_over
        self.random = Random(card["player"])
        self.tries = card["player"]
        self.heard = defaultdict(list)
        self.receipts = defaultdict(dict)
        self.unanswered = None
        self.game = None

    async def play_on(self):
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                client = self.clients[self.tries % 2]
                self.game = self.game or await self.next_game(client)
                if self.game:
                    await self.play(client)
            self.tries += 1
            await asyncio.sleep(0.05)

    async def next_game(self, client):
        card = (await client.call("GET", "/api/card", token=self.token)).json
        seat = card.get("seat") or {}
        if seat.get("round") == ROUNDS:
            await self.faults_are_over.wait()
        return seat.get("game")

    async def play(self, client):
        heard, view = self.heard[self.game], None
        async with client.session.ws_connect(f"{client.url}/api/games/{self.game}/ws") as socket:
            await socket.send_json({"type": "hello", "token": self.token, "after": len(heard)})
            if self.unanswered:
                await socket.send_json(self.unanswered)
            async for text in socket:
                message = text.json() if text.type is aiohttp.WSMsgType.TEXT else {"type": "error"}
                if message["type"] == "update":
                    heard += [(record["seq"], record["hash"]) for record in message["records"]]
                    view, seat = message["view"], message["seat"]
                elif message["type"] == "accepted":
                    self.receipts[self.game][message["seq"]] = message["receipt"]
                    self.unanswered = None
                elif message["type"] == "refused":
                    assert message["code"] == "unavailable", message
                    if self.unanswered:
                        await asyncio.sleep(0.05)
                        await socket.send_json(self.unanswered)
                if view and not self.unanswered and view["seq"] >= max(self.receipts[self.game], default=0):
                    if view["status"] != "playing":
                        self.game = None
                        return
                    if seat in [each["seat"] for each in view["waiting"]]:
                        command = random_answer(view, seat, self.random)
                        self.unanswered = {"type": "command", "id": str(view["seq"]), "command": command}
                        await socket.send_json(self.unanswered)


@pytest.mark.slow
async def test_nothing_is_lost_missed_or_doubled(postgres, postgres_url, tmp_path):
    async def until_more_are_answered():
        wanted = answered() + 15
        while answered() < wanted:
            await asyncio.sleep(0.001)

    async def closed():
        view = (await cup.call("GET")).json
        return view.get("phase") == "closed" and not any(phone.game for phone in phones)

    def answered():
        return sum(len(receipts) for phone in phones for receipts in phone.receipts.values())

    with ServerProcess(tmp_path, postgres_url) as doomed, ServerProcess(tmp_path, postgres_url) as survivor:
        async with client_of(doomed.url) as first, client_of(survivor.url) as second:
            cup, faults_are_over = await Cup.create(first, 10, **SELF_RUNNING), asyncio.Event()
            phones = [Phone(card, (first, second), faults_are_over) for card in cup.cards.values()]
            await cup.enter({"bot": "random"}, {"bot": "random"})
            await cup.do("start_round", round=1)
            cup.client = second
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(phone.play_on()) for phone in phones]
                await until_more_are_answered()
                doomed.kill()
                await until_more_are_answered()
                await asyncio.to_thread(postgres.crash)
                await asyncio.to_thread(postgres.start)
                faults_are_over.set()
                await eventually(closed, seconds=200)
                for task in playing:
                    task.cancel()

            assert (await cup.verified()).games == ROUNDS * 6
            await check_against_the_log(second, phones)


async def check_against_the_log(client, phones):
    key = read_key((await client.call("GET", "/api/key")).json["key"].encode())
    assert [len(phone.heard) for phone in phones] == [ROUNDS] * len(phones)
    for game in {game for phone in phones for game in phone.heard}:
        log = read_records((await client.call("GET", f"/api/games/{game}/replay")).content)
        players = [phone for phone in phones if game in phone.heard]
        for phone in players:
            assert phone.heard[game] == [
                (record.seq, record.hash) for record in log[: len(phone.heard[game])]
            ]
            assert "game_ended" in [record.type for record in log[: len(phone.heard[game])]]
        receipts = [receipt for phone in players for receipt in phone.receipts[game].values()]
        check_receipts(log, open_receipts(receipts, key))
        assert len(receipts) == sum(b'"by":"seat"' in bytes(record.data) for record in log)


async def test_a_result_counts_though_its_process_died_before_reporting_it(postgres_url):
    async with server_here(postgres_url) as survivor:
        async with server_here(postgres_url) as doomed:
            cup = await Cup.create(doomed)
            (game,) = await cup.start(1)
            doomed.games.listeners.clear()
            survivor.games.listeners.clear()
            await survivor.cluster.check_in()
            await doomed.commands.give(await doomed.games.get(game.id), 1, Resign())
        cup.client = survivor
        await cup.finished(1)
        assert await cup.points() == {1: 0, 2: 1}
