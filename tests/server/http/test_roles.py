"""Every route, called by every kind of caller. The table is written by hand, apart from the code."""

import asyncio

import pytest
from aiohttp import web

from server.http.roles import ORGANISER
from server.http.routing import Operation, Routes
from tests.server.tournaments.cup import Cup
from tests.support.client import Game, server_here
from tests.support.every_route import Requests, flagged, routes_of
from tests.support.process import ORGANISER_TOKEN

# In the order of asking. The organiser comes last, since a name that they have set is locked.
CALLERS = (
    "nobody",
    "bad token",
    "seat",
    "other game's seat",
    "other tournament's card",
    "shared phone",
    "card",
    "other event's assistant",
    "other event's arbiter",
    "assistant",
    "event's arbiter",
    "arbiter",
    "organiser",
)
# A route about a game is tried on each of these, and SEATS stands for that game's own.
SEATS_OF = {"casual": {"seat"}, "ended": {"other game's seat"}, "tournament's": {"card", "shared phone"}}
SEATS = "the game's seats"
# This stands for the arbiter of the game's tournament, and such a route is tried on each game too.
ITS_ARBITER = "the game's own arbiter"
OFFICIALS = ("arbiter", "organiser")
STAFF = ("assistant", "event's arbiter")
OTHER_STAFF = ("other event's assistant", "other event's arbiter")
TOKEN_IGNORED = CALLERS
NO_BAD_TOKEN = tuple(caller for caller in CALLERS if caller != "bad token")

G, T, P = "/api/games/{id}", "/api/tournaments/{id}", "/tournaments/{id}"
C, W = "/api/championships/{id}", "/championships/{id}"
MAY_CALL = {
    TOKEN_IGNORED: f"""
        GET / /new /games /organiser /rules /play/{{id}} /api /healthz /metrics /api/key /api/settings
        GET /api/openapi.json /api/record.schema.json /api/games {G}/replay {G}/receipt {G}/presence {G}/ws
        GET /watch /watch/{{id}} /watch/{{id}}/reel /watch/{{id}}/page.html /watch/{{id}}/replay.jsonl
        GET /watch/file/{{file}} /watch/file/{{file}}/reel
        GET /watch/{{id}}/review /watch/{{id}}/try /watch/file/{{file}}/review /watch/file/{{file}}/try
        POST /watch/{{id}}/try /watch/{{id}}/try/preview
        POST /watch/file/{{file}}/try /watch/file/{{file}}/try/preview
        GET /watch/file/{{file}}/page.html /watch/file/{{file}}/replay.jsonl
        GET /audit /cardboard /cardboard/line /api/tournaments /api/tournament-presets {T}/archive
        GET /card /tournaments /tournaments/new /tournaments/guide {P} {P}/control {P}/projector {P}/sign-up
        GET {P}/print/cards {P}/print/sign-up {P}/print/pairings {P}/print/standings {P}/print/diplomas
        GET {P}/print/take-home {P}/sheets/sign-up {P}/protocol /championships/{{id}}/protocol
        GET {C} {C}/archive {W} {W}/control {W}/projector
        GET {W}/print/cards {W}/print/pairings {W}/print/standings {W}/print/diplomas
        GET /library /statistics /api/statistics
        GET /check /check/ws /erase
        GET /api/seasons /club /club/print/cards /seasons/{{id}} /members/{{id}}
        GET /rules/{{id}} {P}/rules /api/rule-sets /api/rule-sets/{{set}}/file
        GET /our-rules /impact /impact/file/{{file}}
        POST /impact
        POST /check /api/qr /watch /audit {T}/sign-up /api/card/sign-in
    """,
    NO_BAD_TOKEN: f"""
        GET {G}/flags {G}/rulings {G}/scoresheet /audit/{{id}} /audit/file/{{file}} /disputes/{{id}}/{{flag}}
        GET {G}/result
        GET /api/seasons/{{id}}/standings
        GET /arbiter /arbiters {T} {T}/screen {T}/standings {T}/events
        GET {P}/sheets/pairings {P}/sheets/standings {P}/sheets/take-home {P}/take-home.html
        POST /api/games /api/tables /api/scoresheets /cardboard/line
        POST /audit/{{id}}/receipts /audit/file/{{file}}/receipts
    """,
    CALLERS[2:]: "GET /api/me",
    ("nobody", SEATS, *OFFICIALS, *STAFF, *OTHER_STAFF): f"GET {G} {G}/events {G}/scenes",
    (SEATS,): f"POST {G}/preview {G}/rematch {G}/shared-device {G}/seats/{{seat}}/invitation",
    (SEATS, ITS_ARBITER, *OFFICIALS): f"""
        GET {G}/timeline
        POST {G}/flags {G}/commands
    """,
    (SEATS, "organiser"): f"""
        PUT {G}/seats/{{seat}}/name
        DELETE {G}/seats/{{seat}}/name
    """,
    ("card", "other tournament's card", "shared phone"): "GET /api/card",
    ("card", "other tournament's card"): "POST /api/card/check-in /api/card/appeals /api/card/withdraw",
    # That card is a member's.
    ("other tournament's card", "organiser"): "GET /api/members/{id} /api/members/{id}/progress",
    ("event's arbiter", "other event's arbiter", *OFFICIALS): "GET /api/disputes",
    ("event's arbiter", *OFFICIALS): f"GET {T}/control {T}/rounds/{{round}}/tables/{{table}}/scoresheet",
    (*STAFF, *OTHER_STAFF, "organiser"): "POST /api/roster",
    (*STAFF, "organiser"): f"POST {T}/commands {T}/players {T}/players/{{player}}/card",
    ("event's arbiter", "organiser"): f"PUT {T}/rounds/{{round}}/tables/{{table}}/scoresheet",
    (ITS_ARBITER, *OFFICIALS): f"""
        POST {G}/pause {G}/resume {G}/clock/start {G}/clock/add {G}/rulings {G}/secrets
    """,
    ("organiser",): f"""
        GET /api/room /api/arbiters {T}/pairing {T}/cards {P}/sheets/cards {P}/sheets/diplomas
        GET {T}/export/results.xlsx {T}/export/standings.xlsx {T}/export/games.xlsx {T}/export/clubs.xlsx
        GET {T}/export/cards.xlsx {T}/export/standings.csv {T}/export/games.csv {T}/export/clubs.csv
        GET {T}/export/cards.csv
        POST /api/arbiters /arbiters/link /api/tournaments
        GET {T}/staff {T}/staff/actions
        POST {T}/staff
        GET {C}/staff {C}/staff/actions /api/erasures /api/erasures/{{erasure}}
        POST {C}/staff /api/erasures /api/erasures/preview /api/erasures/{{erasure}}/replace-backups
        PUT /api/settings {T}/players/{{player}}/name
        PATCH {T}/settings
        GET {T}/site {T}/protocol {P}/sheets/protocol /tournaments/hidden
        GET {C}/site /championships/{{id}}/sheets/protocol
        PUT {T}/protocol {T}/hidden
        DELETE {T}/protocol {T}/hidden
        GET {T}/play-off
        POST /api/championships {C}/sections {C}/placement {C}/players {C}/moves
        PATCH {C}/sections/{{section}}
        DELETE {C}/sections/{{section}}
        GET {W}/sheets/cards {W}/sheets/pairings {W}/sheets/standings {W}/sheets/diplomas
        GET {C}/export/results.xlsx {C}/export/standings.xlsx {C}/export/games.xlsx {C}/export/clubs.xlsx
        GET {C}/export/cards.xlsx {C}/export/standings.csv {C}/export/games.csv {C}/export/clubs.csv
        GET {C}/export/cards.csv
        PATCH {C}/settings
        DELETE {C}/names
        GET /api/club /api/members /api/members/{{id}}/card {T}/members
        GET /club/sheets/cards /api/seasons/{{id}}/standings.xlsx
        POST /api/members /api/members/matches /api/members/{{id}}/card /api/seasons
        POST /api/members/{{id}}/merge
        PATCH /api/members/{{id}} /api/seasons/{{id}} {T}/members
        PUT /api/club/settings {T}/season
        DELETE /api/seasons/{{id}}
        POST /api/rule-sets /our-rules/check /our-rules/balance /impact/games /impact/play /impact/standings
        PUT /api/rule-sets/{{set}} /api/default-rule-set
        DELETE /api/rule-sets/{{set}}
        GET /api/server /api/backups /api/backups/{{name}}
        POST /api/backups /api/backups/{{name}}/restore /api/server/restore /api/server/stop
        DELETE /api/backups/{{name}}
        GET /api/statistics/file {G}/marks
        PUT {G}/star {G}/pins/{{seq}}
        DELETE {G}/star {G}/pins/{{seq}}
        DELETE {G}/notes /api/arbiters/{{arbiter}}/name /api/arbiters/{{arbiter}}
        DELETE {T}/players/{{player}}/name {T}/names /api/members/{{id}}
    """,
}
ROUTES = {
    f"{line.split()[0]} {path}": callers
    for callers, lines in MAY_CALL.items()
    for line in lines.strip().splitlines()
    for path in line.split()[1:]
}
ONLY_ON = {
    f"POST {G}/rematch": ["ended"],
    f"POST {G}/shared-device": ["casual", "ended"],
    f"POST {G}/seats/{{seat}}/invitation": ["casual"],
    f"PUT {G}/seats/{{seat}}/name": ["casual", "ended"],
    f"DELETE {G}/seats/{{seat}}/name": ["casual", "ended"],
}
READ_FOR_A_FIELD = (
    f"GET {C}/archive",
    "GET /watch/{id}",
    "GET /watch/{id}/reel",
    "GET /watch/{id}/review",
    "GET /api/games",
    "GET /api/statistics",
    "POST /api/card/sign-in",
    f"GET {T}/archive",
    "GET /api/tournaments",
)
BAD_QUERY = "after=x&at=x&player=x&lang=x"


class World:
    @classmethod
    async def on(cls, client):
        world = cls()
        cup, other_cup = await Cup.create(client, sign_up=True), await Cup.create(client)
        (in_cup,) = await cup.start(1)
        hosted = await client.call("POST", "/api/tables", {"players": [{}, {}], "host": True})
        casual, ended = Game(client, hosted.json), await client.new_game()
        await ended.give(2, "resign")
        world.games = dict(
            zip(SEATS_OF, [await flagged(game) for game in (casual, ended, in_cup)], strict=True)
        )
        world.cup, world.requests = cup, await Requests.about(cup)
        await other_cup.enter({"member": world.requests.values["members"]})
        shared = await client.call(
            "POST", "/api/card/sign-in", {"code": cup.cards[2]["code"], "shared": True}
        )
        arbiter = await client.call("POST", "/api/arbiters", {"name": "Ada"}, ORGANISER_TOKEN)
        world.arbiter = arbiter.json["arbiter"]["id"]
        world.tokens = {
            "nobody": None,
            "bad token": casual.tokens[1] + "x",
            "seat": casual.tokens[1],
            "other game's seat": ended.tokens[1],
            "other tournament's card": other_cup.cards[3]["token"],
            "shared phone": shared.json["token"],
            "card": cup.cards[1]["token"],
            "other event's assistant": (await other_cup.appoint("assistant"))["token"],
            "other event's arbiter": (await other_cup.appoint("arbiter"))["token"],
            "assistant": (await cup.appoint("assistant"))["token"],
            "event's arbiter": (await cup.appoint("arbiter"))["token"],
            "arbiter": arbiter.json["token"],
            "organiser": ORGANISER_TOKEN,
        }
        return world

    async def send(self, route, caller, game="casual", **options):
        return await self.requests.send(route, self.tokens[caller], self.games[game], **options)

    async def send_well_formed(self, route, caller, game):
        options = {}
        if route.endswith(("take-home", "take-home.html")):
            options["query"] = "player=1"
        if route.endswith("/shared-device"):
            options["body"] = {"token": self.games[game].tokens[1]}
        if route.endswith("/invitation"):
            route = route.replace("{seat}", "2")
        if caller in (*OFFICIALS, *STAFF) and route == f"POST {G}/flags":
            options["body"] = {"seat": 1}
        if caller in (*OFFICIALS, *STAFF) and route == f"POST {G}/commands":
            options["body"] = {"type": "stop", "turn": 999}
        return await self.send(route, caller, game, **options)


@pytest.fixture
async def world(tmp_path):
    async with server_here(tmp_path / "db", rates_on=False) as client:
        yield await World.on(client)


def cases():
    for caller in CALLERS:
        for route, allowed in ROUTES.items():
            games = ONLY_ON.get(route, SEATS_OF) if SEATS in allowed else [game_for(route)]
            if ITS_ARBITER in allowed and caller in (*STAFF, *OTHER_STAFF):
                games = SEATS_OF
            for game in games:
                seated = SEATS in allowed and caller in SEATS_OF[game]
                in_scope = ITS_ARBITER in allowed and (caller, game) == ("event's arbiter", "tournament's")
                yield route, caller, game, caller in allowed or seated or in_scope


def game_for(route):
    needs_the_end = ("/replay", "/receipt", "/scoresheet", "/page.html", "/replay.jsonl", "/rulings")
    return "ended" if route.endswith(needs_the_end) else "casual"


def refusal_of(caller):
    return {"nobody": (401, "no_token"), "bad token": (401, "bad_token")}.get(caller, (403, "forbidden"))


async def withheld():
    yield b"{"
    await asyncio.Event().wait()


async def test_every_route_has_a_role_and_is_in_the_table(client):
    assert set(routes_of(client.app)) == set(ROUTES)
    for route in client.app.router.routes():
        if not route.resource.canonical.startswith("/static/"):
            assert isinstance(getattr(route.handler, "__self__", None), Operation), route


@pytest.mark.slow
async def test_each_route_admits_its_callers_and_no_others(world):
    wrong = []
    for route, caller, game, admitted in cases():
        reply = await world.send_well_formed(route, caller, game)
        if not admitted:
            right = reply.status >= 400 and reply.refusal == refusal_of(caller)
        elif route.endswith("/ws"):
            right = b"takes a WebSocket" in reply.content
        else:
            # 409 is the handler's word that the state of things does not fit.
            right = reply.status < 400 or reply.status == 409
        if not right:
            wrong.append((route, caller, game, reply.status, reply.content[:150]))
    assert not wrong


async def test_a_caller_is_refused_before_the_query_or_the_body_is_read(world):
    for route, caller, game, admitted in cases():
        if not admitted:
            body = None if route.startswith("GET") else withheld()
            reply = await world.send(route, caller, game, query=BAD_QUERY, data=body)
            assert reply.refusal == refusal_of(caller), (route, caller, game)


async def test_what_depends_on_a_field_or_on_the_game(world):
    organiser, seats = ["organiser"], ["seat"]
    seeded = {"seed": "x", "players": [{"name": "A"}, {"name": "B"}]}
    for route, allowed, options in (
        ("GET /api/games", organiser, {"query": "private=true"}),
        ("GET /api/tournaments", organiser, {"query": "hidden=true"}),
        ("GET /api/games", organiser, {"query": "real_names=true"}),
        ("GET /api/games", organiser, {"query": "starred=true"}),
        ("GET /api/games", organiser, {"query": "noted=true"}),
        ("GET /api/statistics", organiser, {"query": "private=true"}),
        (f"GET {P}/sheets/take-home", organiser, {}),
        (f"GET {P}/take-home.html", organiser, {}),
        (f"PUT {G}/seats/{{seat}}/name", organiser, {"game": "tournament's"}),
        (f"POST {G}/shared-device", [], {"game": "tournament's"}),
        (f"POST {G}/seats/2/invitation", [], {"game": "tournament's"}),
        (f"POST {G}/seats/2/invitation", [], {"game": "ended"}),
        (f"POST {G}/commands", seats, {"body": {"type": "default"}}),
        (f"GET {T}/screen", [*STAFF, "organiser"], {"query": "desk=true"}),
        (f"POST {T}/commands", organiser, {"body": {"type": "finish_after", "round": None}}),
        ("POST /api/games", organiser, {"body": seeded}),
    ):
        for caller in CALLERS:
            reply = await world.send(route, caller, **options)
            if caller in allowed:
                assert reply.status < 300, (route, caller)
            elif (route, caller) == ("POST /api/games", "nobody"):
                assert reply.refusal == (403, "forbidden")
            else:
                assert reply.refusal == refusal_of(caller), (route, caller)
    on_a_shared_phone = {"code": world.cup.cards[2]["code"], "shared": True}
    for caller in ("bad token", "seat", "arbiter"):
        reply = await world.send("POST /api/card/sign-in", caller, body=on_a_shared_phone)
        assert reply.refusal == refusal_of(caller)


async def test_the_description_says_what_the_table_does(client):
    paths = (await client.call("GET", "/api/openapi.json")).json["paths"]
    page = (await client.call("GET", "/api")).content.decode()
    for path, methods in paths.items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}".replace("export/{table}", "export/cards")
            if "bad token" in ROUTES[route] and route not in READ_FOR_A_FIELD:
                assert operation["security"] == [], route
            else:
                optional = [{}] if "nobody" in ROUTES[route] else []
                assert operation["security"] == [*optional, {"token": []}], route
            assert (operation["x-role"] == "the organiser") == (ROUTES[route] == ("organiser",)), route
    assert "Who may call it: an arbiter or the organiser" in page


async def test_a_token_that_is_revoked_while_its_body_arrives_does_nothing(world):
    client = world.requests.client

    async def body():
        yield b'{"verdict": "void",'
        await client.call("GET", "/healthz")
        await client.call("DELETE", f"/api/arbiters/{world.arbiter}", token=ORGANISER_TOKEN)
        yield b'"reason": "Too late."}'

    assert (await world.send(f"POST {G}/rulings", "arbiter", data=body())).refusal == (401, "bad_token")


async def test_a_card_that_is_replaced_during_its_long_poll_is_told_nothing(world):
    seq = (await world.send("GET /api/card", "card")).json["seq"]
    waiting = asyncio.create_task(world.send("GET /api/card", "card", query=f"after={seq}"))
    for _ in range(3):
        await world.send("GET /healthz", "nobody")
    assert not waiting.done()
    await world.cup.call("POST", "/players/1/card")
    assert (await waiting).refusal == (401, "bad_token")


def test_a_handler_must_take_what_its_role_admits():
    async def handler(request: web.Request, who: int) -> None: ...

    with pytest.raises(TypeError, match="`who`"):
        Routes()("GET", "/", ORGANISER)(handler)
