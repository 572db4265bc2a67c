"""Two servers that differ only in secrets must send an outsider the same bytes, hashes and times aside.

Both start from copies of one database, so that they share a tournament's ids, nicknames and dungeon.
"""

import asyncio
import hashlib
import io
import re
import shutil
import zipfile
from collections import defaultdict

import msgspec
import pytest

from domain.scenario import Scenario
from tests.server.tournaments.cup import Cup
from tests.support.client import eventually, server_here
from tests.support.every_route import Requests, flagged, routes_of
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
    # The server's port, which is in QR codes too, and lengths of time.
    rb'|127\.0\.0\.1:\d+|<path stroke="#000" d="[^"]*"|"(left_ms|port)":\d+'
    rb"|waiting \d+ min|just now|\d+([.,]\d)? (s\b|\xd1\x81[ .,])"
)
G, T, P = "/api/games/{id}", "/api/tournaments/{id}", "/tournaments/{id}"
WHY = ("tab=why&seq=0", "tab=why&seq=0&seat=1", "tab=why&seq=0&rule=H1", "seq=0&kind=program_handed_in")
AUDIT = (*WHY, "tab=whatif", "tab=whatif&run=1&replace=9&rounds=3", "tab=receipts", "tab=disputes", "lang=ru")
# Each route is asked with no query, and with these.
QUERIES = {
    f"GET {T}/play-off": ("top=2",),
    "GET /championships/{id}/sheets/diplomas": ("contest=teams",),
    "GET /api/championships/{id}": ("after=0&schools=false",),
    "GET /api/games": (
        "status=playing",
        "private=true",
        "nicknames=true",
        "limit=2",
        "cursor=999999999999999.z",
        "event=command_accepted&details=true&real_names=true",
        "card=market&player=otter&golem=sword&dispute=any&since=0&until=999999999999999",
        "rule=D3",
        "tournament=none&ending=level&starred=true&noted=true&season=&member=",
    ),
    "GET /api/statistics": ("tournament=none&season=&private=true",),
    "GET /api/statistics/file": ("tournament=none&season=",),
    f"GET {G}": ("at=1", "as=1", "as=all"),
    f"GET {G}/events": ("after=3",),
    f"GET {G}/scenes": ("after=3&until=999&lang=ru",),
    f"GET {G}/scoresheet": ("lang=ru",),
    f"GET {G}/result": ("real_names=true",),
    "GET /watch/{id}": ("real_names=true",),
    "GET /watch/{id}/reel": ("after=3", "lang=ru", "real_names=true"),
    "GET /audit/{id}": (*AUDIT, "secrets&seq=0", "secrets&tab=whatif", "secrets&tab=disputes"),
    "GET /disputes/{id}/{flag}": ("secrets",),
    "GET /api/tournaments": ("find=a", "hidden=true"),
    f"GET {P}/sheets/protocol": ("public=true",),
    f"GET {T}": ("after=0",),
    f"GET {T}/screen": (
        "after=0&standings=0&crosstable=true&ranked=true&clubs=0&labels=true&podium=true&all_names=true",
        "tables=last:0&short_rounds=true&unfinished=true&boards=0&find=1&group=&club=",
        "desk=false&players=0&removed=0&pairing=0&ties=0&appeals=0",
    ),
    f"GET {T}/staff/actions": ("start=0",),
    "GET /api/championships/{id}/staff/actions": ("start=0",),
    f"GET {T}/events": ("after=1",),
    f"GET {T}/standings": ("group=&club=&player=1&sums=false",),
    f"GET {P}/sheets/take-home": ("player=1",),
    f"GET {P}/take-home.html": ("player=1",),
    "POST /api/server/restore": ("name=copy.db",),
    "GET /api/card": ("after=0&tournament=other",),
    "GET /api/members/{id}/progress": ("season=none",),
    "GET /healthz": ("challenge=1",),
    "POST /api/scoresheets": ("lang=ru&encoding=utf-8&rules=balanced",),
    "POST /api/roster": ("sheet=&columns=name&lang=ru&encoding=utf-8",),
}
# These answer 409 while a game or a round runs. Every other request must succeed for some outsider.
CLOSED = {
    *(f"GET {G}?{query}" for query in ("as=1", "as=all")),
    *(f"GET {G}/{what}" for what in ("replay", "receipt", "scoresheet", "scoresheet?lang=ru")),
    *(f"GET /watch/{{id}}/{what}" for what in ("page.html", "replay.jsonl", "review", "try")),
    *(f"POST /watch/{{id}}/{what}" for what in ("try", "try/preview")),
    f"GET {T}/pairing",
    f"POST {G}/commands",
    f"POST {G}/rematch",
    "GET /api/backups/{name}",
    "DELETE /api/backups/{name}",
    "POST /api/server/stop",
    *(
        f"POST /api/{what}"
        for what in ("backups/{name}/restore", "server/restore", "server/restore?name=copy.db")
    ),
}
# Nobody may call these in a tournament's game. test_seats.py has what an invitation may open.
CASUAL_ONLY = {f"POST {G}/shared-device", f"POST {G}/seats/{{seat}}/invitation"}
# These hold counters, or tokens and nicknames drawn by lot, so they are only searched for seeds and salts.
BY_CHANCE = {
    "GET /metrics",
    "POST /api/rule-sets",
    "POST /api/erasures",
    *(f"POST /api/championships/{{id}}/{what}" for what in ("staff", "players", "moves")),
    *("POST /api/members", "POST /api/members/{id}/card"),
    *("GET /api/server", "GET /api/backups", "POST /api/backups"),
    *(f"POST {path}" for path in ("/api/games", "/api/tables", "/api/arbiters", "/api/tournaments")),
    *(f"POST {T}/{what}" for what in ("sign-up", "staff", "players", "players/{player}/card")),
}
# Its job is to show an arbiter the cards. The seed and the salts stay secret even there.
OPENS_SECRETS = f"POST {G}/secrets"
SOCKET = f"GET {G}/ws"
# It knows of no game, and says only "pong".
CHECK_SOCKET = "GET /check/ws"
BAD_COMMANDS = (
    {"type": "steal", "from": 1, "line": 4, "card": 1},
    {"type": "swap", "line": 2, "card": 1, "with": "attack"},
    {"type": "program", "lines": []},
    {"type": "pass", "turn": 99},
)


def is_about_a_game(route):
    return "{id}" in route and not re.search("/(tournaments|members|seasons)/", route)


def unpacked(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(unpacked(archive.read(name)) for name in archive.namelist())


class Wiretap:
    """Everything that one viewer can get of one game, as (request, status, content)."""

    def __init__(self, requests, game, seat):
        self.requests, self.game, self.seat, self.heard = requests, game, seat, []

    async def connect(self):
        self.socket = await self.game.socket(self.seat)
        self.messages = asyncio.Queue()
        self.listener = asyncio.create_task(self.listen())
        await self.hear_socket()

    async def listen(self):
        """aiohttp answers the server's heartbeat only while it reads, and a silent socket is closed."""
        async for message in self.socket:
            self.messages.put_nowait(message.data)
        self.messages.put_nowait(None)

    async def hear_socket(self):
        await self.socket.send_json({"type": "ping"})
        while (message := await self.messages.get()) and '"pong"' not in message:
            self.heard.append((SOCKET, 101, message.encode()))
        assert message, "the server closed the socket"

    async def ask(self, routes):
        for route in routes:
            for query in ("", *QUERIES.get(route, ())):
                reply = await self.requests.send(route, self.game.tokens[self.seat], self.game, query)
                self.heard.append((f"{route}?{query}".rstrip("?"), reply.status, unpacked(reply.content)))

    async def read_the_game(self, routes):
        await self.ask(route for route in routes if route.startswith("GET") and is_about_a_game(route))
        for at in range(1, (await self.game.view())["seq"] + 1):
            reply = await self.game.call("GET", f"?at={at}", seat=self.seat)
            self.heard.append((f"GET {G}?at={at}", reply.status, reply.content))
        for number, command in enumerate(BAD_COMMANDS):
            reply = await self.game.give(self.seat, command)
            self.heard.append(("a bad command", reply.status, reply.content))
            await self.socket.send_json({"type": "command", "id": str(number), "command": command})
        await self.hear_socket()

    def comparable(self):
        return [
            (asked, status, b"" if asked in (*BY_CHANCE, OPENS_SECRETS) else NOISE.sub(b"#", content))
            for asked, status, content in self.heard
        ]


async def officiate(game, call):
    assert (await game.call("POST", call, seat="organiser")).status == 204


async def tournament_awaiting_programs(database):
    """Its game stays paused but for the one move, so that its clock adds no record."""
    async with server_here(database) as client:
        cup = await Cup.create(client, sign_up=True)
        (game,) = await cup.start(1)
        await officiate(game, "/clock/start")
        await officiate(game, "/pause")
        return await flagged(game), await Requests.about(cup)


async def play_tapped(requests, in_cup, seed, barrel, next, swapped_out, unrun, idle):
    """The taps of three games. Seat 1's come first, and hear only its socket."""
    client, taps = requests.client, []
    routes = [route for route in routes_of(client.app) if route not in (SOCKET, CHECK_SOCKET)]

    async def tapped(game, *commands):
        own, *outsiders = new = [Wiretap(requests, game, seat) for seat in (1, *OUTSIDERS)]
        for tap in new:
            await tap.connect()
        for seat, command in commands:
            if game is in_cup:
                await officiate(game, "/resume")
            reply = await game.give(seat, command)
            assert reply.status == 200, reply.content
            if game is in_cup:
                await officiate(game, "/pause")
            for tap in outsiders:
                await tap.read_the_game(routes)
        await own.hear_socket()
        taps.extend(new)
        return outsiders

    decks = {"event": ["market", "thief", next], "luck": ["none", "loop2"], "barrel": [barrel]}
    game = await client.new_game(seed=seed, decks=decks, position=CORRIDOR | {"knights": [[1, 0], [2, 0]]})
    at_the_thief = await tapped(
        await flagged(game),
        (1, program("forward", swapped_out, "left", unrun)),
        (2, STAND_STILL),
        (1, {"type": "swap", "line": 2, "card": 1, "with": "forward"}),
    )
    assert (await game.view())["waiting"] == [{"seat": 1, "ask": "thief"}]
    second = await client.new_game(seed=seed, decks=decks, position=CORRIDOR)
    await tapped(await flagged(second), (1, "default" if idle else STAND_STILL))
    length = (await in_cup.view())["players"][0]["lines"][0]
    in_the_tournament = await tapped(
        in_cup, (1, program(*[unrun, "left", "right", "left", "right"][:length]))
    )

    # What changes something comes last, since it would hide what is to be read.
    reads = [route for route in routes if route.startswith("GET")]
    writes = [route for route in routes if route not in reads]
    for tap in in_the_tournament:
        await tap.ask(route for route in reads if not is_about_a_game(route))
    for tap in (*at_the_thief, *in_the_tournament):
        await tap.ask(route for route in writes if is_about_a_game(route))
    others = [route for route in writes if not is_about_a_game(route)]
    for route in sorted(others, key=lambda route: (route == "DELETE /api/members/{id}", route in BY_CHANCE)):
        for tap in in_the_tournament:
            await tap.ask([route])
    for tap in taps:
        await tap.socket.close()
        await tap.listener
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


def assert_everything_was_answered(taps, routes, description):
    statuses = defaultdict(set)
    for tap in taps:
        for asked, status, _content in tap.heard:
            if status not in (401, 403):
                statuses[asked].add(status)
    routes = [route for route in routes if route != CHECK_SOCKET]
    asked = [*routes, *(f"{route}?{query}" for route, queries in QUERIES.items() for query in queries)]
    unanswered = {
        each: statuses[each]
        for each in asked
        if not (statuses[each] == {409} if each in CLOSED else min(statuses[each], default=400) < 400)
    }
    assert unanswered == {route: set() for route in CASUAL_ONLY}
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            given = re.findall(r"(\w+)=", "&".join(QUERIES.get(f"{method.upper()} {path}", ())))
            wanted = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
            assert wanted <= set(given), (method, path)
    pages = b"".join(content for tap in taps for _asked, _status, content in tap.heard).decode(
        errors="replace"
    )
    assert set(re.findall(r"[?;&]tab=(\w+)", pages)) == set(re.findall(r"tab=(\w+)", "&".join(AUDIT)))


def first_difference(heard, also_heard):
    same = [one == other for one, other in zip(heard[2], also_heard[2], strict=False)]
    start = max([*same, False].index(False) - 60, 0)
    return [(asked, status, content[start : start + 120]) for asked, status, content in (heard, also_heard)]


@pytest.mark.slow
async def test_nothing_sent_to_an_outsider_depends_on_a_secret(tmp_path):
    (tmp_path / "start").mkdir()
    in_cup, requests = await tournament_awaiting_programs(tmp_path / "start/db")
    runs = []
    for secrets in SECRETS:
        copy = shutil.copytree(tmp_path / "start", tmp_path / f"run-{len(runs)}")
        async with server_here(copy / "db", rates_on=False) as client:
            requests.client = in_cup.client = client
            # An outsider does not sit at the computer that holds the database.
            client.session.headers["X-Forwarded-For"] = "192.0.2.7"
            await requests.open_file()
            taps = await play_tapped(requests, in_cup, **secrets)
            description = (await client.call("GET", "/api/openapi.json")).json
            assert_everything_was_answered(taps, routes_of(client.app), description)
            seeds = [secrets["seed"], (await client.games.get(in_cup.id)).created.seed]
        salts = [
            hashlib.sha256(f"{s}/salt/{seq}".encode()).hexdigest()[:32] for s in seeds for seq in range(60)
        ]
        hidden = re.compile("|".join(map(re.escape, [*seeds, *salts])).encode())
        assert not [asked for tap in taps for asked, _status, content in tap.heard if hidden.search(content)]
        runs.append(taps)
    for one, other in zip(*runs, strict=True):
        pairs = zip(one.comparable(), other.comparable(), strict=True)
        differences = [(heard, also_heard) for heard, also_heard in pairs if heard != also_heard]
        if one.seat == 1:
            assert differences, "the tap cannot tell even for the seat itself"
        else:
            assert not differences, "\n".join(
                f"{one.seat}: {first_difference(*pair)}" for pair in differences
            )
