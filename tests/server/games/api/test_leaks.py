"""Two games that differ only in secrets must send an outsider the same bytes, hashes and times aside."""

import hashlib
import re

import msgspec

from domain.scenario import Scenario
from tests.support.client import eventually, server_here
from tests.support.games import CORRIDOR, STAND_STILL, program

OUTSIDERS = (2, None, "organiser")
SECRETS = (
    {
        "seed": "first-secret-seed",
        "barrel": "bomb",
        "next": "rock",
        "swapped_out": "attack",
        "unrun": "back",
        "idle": False,
    },
    {
        "seed": "other-secret-seed",
        "barrel": "tools",
        "next": "dragon",
        "swapped_out": "defend",
        "unrun": "attack",
        "idle": True,
    },
)
NOISE = re.compile(
    rb"[0-9a-f]{64}|\b[0-9a-f]{12}\b|\b1[0-9]{12}\b|parobots [A-Za-z0-9+/=]{92}|\d\d:\d\d(:\d\d)?"
)
PROBES = ("", "?as=1", "?as=all", "?after=0", "?seat=1", "?at=9999", "?lang=ru")
BAD_COMMANDS = (
    {"type": "steal", "from": 1, "line": 4, "card": 1},
    {"type": "swap", "line": 2, "card": 1, "with": "attack"},
    {"type": "program", "lines": []},
    {"type": "pass", "turn": 99},
)


class Wiretap:
    """Everything that one viewer can get of one game."""

    def __init__(self, game, seat):
        self.game, self.seat, self.heard = game, seat, []

    async def connect(self):
        self.socket = await self.game.socket(self.seat)
        await self.hear_socket()

    async def hear_socket(self):
        await self.socket.send_json({"type": "ping"})
        while '"pong"' not in (message := await self.socket.receive_str()):
            self.heard.append(message.encode())

    async def ask_everything(self):
        game = self.game
        # Every route and page that takes a game's id, so that a new one is covered unasked.
        for route in game.client.app.router.routes():
            if (
                route.method == "GET"
                and route.resource.canonical.count("{") == 1
                and "static" not in route.resource.canonical
            ):
                for probe in PROBES:
                    await self.get(re.sub(r"\{.*\}", game.id, route.resource.canonical) + probe)
        for at in range(1, (await game.view())["seq"] + 1):
            await self.get(f"{game.path}?at={at}")
        for number, command in enumerate(BAD_COMMANDS):
            self.heard.append((await game.give(self.seat, command)).content)
            await self.socket.send_json({"type": "command", "id": str(number), "command": command})
        await self.hear_socket()

    async def get(self, path):
        self.heard.append(
            (await self.game.client.call("GET", path, token=self.game.tokens[self.seat])).content
        )

    def without_noise(self):
        return [NOISE.sub(b"#", content) for content in self.heard]


async def play_tapped(client, seed, barrel, next, swapped_out, unrun, idle):
    decks = {"event": ["market", "thief", next], "luck": ["none", "loop2"], "barrel": [barrel]}
    game = await client.new_game(seed=seed, decks=decks, position=CORRIDOR | {"knights": [[1, 0], [2, 0]]})
    taps = {seat: Wiretap(game, seat) for seat in (1, *OUTSIDERS)}
    for tap in taps.values():
        await tap.connect()
    for seat, command in (
        (1, program("forward", swapped_out, "left", unrun)),
        (2, STAND_STILL),
        (1, {"type": "swap", "line": 2, "card": 1, "with": "forward"}),
    ):
        assert (await game.give(seat, command)).status == 200
        for outsider in OUTSIDERS:
            await taps[outsider].ask_everything()
    assert (await game.view())["waiting"] == [{"seat": 1, "ask": "thief"}]
    await taps[1].hear_socket()

    second = await client.new_game(seed=seed, decks=decks, position=CORRIDOR)
    await second.give(1, "default" if idle else STAND_STILL)
    for outsider in OUTSIDERS:
        taps[outsider].game = second
        await taps[outsider].connect()
        await taps[outsider].ask_everything()
    return taps


async def test_a_bots_hidden_program_cannot_be_worked_out_from_what_is_public(tmp_path):
    async def programs(seed):
        async with server_here(tmp_path / seed) as client:
            bots = [{"name": "Bot", "bot": "random"}] * 2
            scenario = {"seed": seed, "players": bots, "position": CORRIDOR, "decks": {"luck": ["none"]}}
            game = await client.games.create(msgspec.convert(scenario, Scenario), [None] * 2, "same-id")

            async def handed_in():
                return [r.data for r in await client.games.records(game) if r.type == "program_handed_in"]

            return msgspec.json.decode((await eventually(handed_in))[0])["lines"]

    assert await programs("one") != await programs("other")


async def test_nothing_sent_to_an_outsider_depends_on_a_secret(tmp_path):
    async with server_here(tmp_path / "db", rates_on=False) as client:
        one, other = [await play_tapped(client, **secrets) for secrets in SECRETS]
    assert one[1].without_noise() != other[1].without_noise(), "the tap cannot tell even for the seat itself"
    salts = [
        hashlib.sha256(f"{SECRETS[0]['seed']}/salt/{seq}".encode()).hexdigest()[:32] for seq in range(60)
    ]
    for outsider in OUTSIDERS:
        for heard, also_heard in zip(
            one[outsider].without_noise(), other[outsider].without_noise(), strict=True
        ):
            assert heard == also_heard
    for tap in one.values():
        everything = b"".join(tap.heard).decode(errors="replace")
        assert not any(secret in everything for secret in (SECRETS[0]["seed"], *salts))
