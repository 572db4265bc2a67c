"""The server's routes, and a well-formed request for each."""

import itertools
import re

import aiohttp

from tests.support.client import TWO_PLAYERS
from tests.support.club import add_members, ask, new_season
from tests.support.games import CORRIDOR, STAND_STILL, random_replay
from tests.support.process import ORGANISER_TOKEN

SHEET = "not a scoresheet"
ATTEMPT = {"round": 1, "seat": 1}
BODIES = {
    "POST /check": {"socket": True, "storage": True, "sound": None},
    "POST /api/qr": {"text": "hello"},
    "POST /api/games": {"players": TWO_PLAYERS},
    "POST /api/tables": {"players": TWO_PLAYERS},
    "PUT /api/settings": {"casual_games": True},
    "POST /api/games/{id}/commands": {"type": "pass", "turn": 999},
    "POST /api/games/{id}/preview": {"lines": STAND_STILL["lines"]},
    "POST /api/games/{id}/shared-device": {"token": "unknown"},
    "POST /api/games/{id}/clock/add": {"seconds": 60},
    "PUT /api/games/{id}/seats/{seat}/name": {"name": "Ann"},
    "PUT /api/games/{id}/pins/{seq}": {"text": "Look."},
    "POST /api/games/{id}/flags": {},
    "POST /api/games/{id}/rulings": {"verdict": "stands", "reason": "As played."},
    "POST /api/arbiters": {"name": "Bea"},
    "POST /arbiters/link": "a-token",
    "POST /audit/{id}/receipts": {"receipts": ""},
    "POST /audit/file/{file}/receipts": {"receipts": ""},
    "POST /watch/{id}/try": ATTEMPT,
    "POST /watch/file/{file}/try": ATTEMPT,
    "POST /watch/{id}/try/preview": {"attempt": ATTEMPT, "draft": {"lines": []}},
    "POST /watch/file/{file}/try/preview": {"attempt": ATTEMPT, "draft": {"lines": []}},
    "POST /api/scoresheets": SHEET,
    "POST /cardboard/line": {"position": CORRIDOR, "lines": [["forward"], []]},
    "POST /api/rule-sets": {"name": "Ours", "rules": {}},
    "PUT /api/rule-sets/{set}": {"name": "Spare", "rules": {}},
    "PUT /api/default-rule-set": {"id": "standard"},
    "POST /our-rules/check": {"options": {"head_on": "swap"}},
    "POST /our-rules/balance": {"rules": {"options": {"rounds": 1}}, "bot": "random", "played": []},
    "POST /impact/games": {},
    "POST /impact/play": {"rules": {}, "games": ["unknown"]},
    "POST /api/roster": "Ann Lee",
    "POST /api/tournaments": {"preset": "lesson"},
    "PATCH /api/tournaments/{id}/settings": {"settings": {"title": "Cup"}},
    "POST /api/tournaments/{id}/commands": {"type": "check_in", "players": [1]},
    "POST /api/tournaments/{id}/players": {"players": [{"name": "Cy"}]},
    "PUT /api/tournaments/{id}/players/{player}/name": {"name": "Di"},
    "PUT /api/tournaments/{id}/rounds/{round}/tables/{table}/scoresheet": {"text": SHEET},
    "POST /api/tournaments/{id}/staff": {"name": "Flo", "role": "assistant"},
    "POST /api/tournaments/{id}/sign-up": {"name": "Ed"},
    "PUT /api/tournaments/{id}/protocol": {"venue": "Hall"},
    "POST /api/championships": {"sections": ["5–6", "7–8", "Spare"]},
    "POST /api/championships/{id}/sections": {"name": "9+"},
    "PATCH /api/championships/{id}/sections/{section}": {"name": "8+"},
    "PATCH /api/championships/{id}/settings": {"settings": {"break_seconds": 10}},
    "POST /api/championships/{id}/placement": {"groups": ["5A"]},
    "POST /api/championships/{id}/players": {"players": [{"name": "Flo", "group": "5A"}]},
    "POST /api/members": {"members": [{"name": "Flo"}]},
    "POST /api/members/matches": {"members": [{"name": "Flo"}]},
    "PATCH /api/members/{id}": {"group": "5A"},
    "PATCH /api/tournaments/{id}/members": {"links": []},
    "PUT /api/club/settings": {"ratings_for": "member"},
    "POST /api/seasons": {"title": "Spring"},
    "PATCH /api/seasons/{id}": {"best": 2},
    "PUT /api/tournaments/{id}/season": {"season": None},
    "POST /api/championships/{id}/staff": {"name": "Flo", "role": "assistant"},
    "POST /api/card/appeals": {"round": 1},
}
REQUIRED_QUERIES = {"GET /api/games/{id}/scenes": "after=0&until=999"}
UPLOADS = ("POST /watch", "POST /audit", "POST /impact")


def routes_of(app):
    """All but the static files, as `METHOD /path/{name}`."""
    return [
        f"{route.method} {path}"
        for route in app.router.routes()
        if route.method != "HEAD" and not route.resource.canonical.startswith("/static")
        for path in _paths(route.resource)
    ]


def _paths(resource):
    """A parameter that takes one of a few words gives a path for each."""
    pattern = getattr(resource.get_info().get("pattern"), "pattern", "")
    words = dict(re.findall(r"\(\?P<(\w+)>([\w|-]+)\)", pattern))
    names = re.findall(r"{(\w+)}", resource.canonical)
    for values in itertools.product(*(words.get(name, f"{{{name}}}").split("|") for name in names)):
        yield resource.canonical.format(**dict(zip(names, values, strict=True)))


async def _championship(client):
    """Its id, a section to remove, and a move of its one player."""
    made = await ask(client, "POST", "/api/championships", BODIES["POST /api/championships"])
    first, second, spare = (each["id"] for each in made["sections"])
    await ask(client, "POST", f"/api/tournaments/{first}/players", {"players": [{"name": "Gil"}]})
    return made["id"], spare, {"tournament": first, "player": 1, "to": second}


class Requests:
    """Fills a route's parameters with things that exist. `player` and `arbiter` are spare ones."""

    def __init__(self, client, replay, bodies, values):
        self.client, self._replay, self._bodies, self.values = client, replay, bodies, values

    @classmethod
    async def about(cls, cup):
        """The tournament's first round has begun."""
        replay = random_replay(1, options={"rounds": 1, "setup": "quick"})
        await cup.enter({"name": "Spare"})
        spare = await cup.client.call("POST", "/api/arbiters", {"name": "Spare"}, ORGANISER_TOKEN)
        values = {"cup": cup.id, "player": max(cup.cards), "arbiter": spare.json["arbiter"]["id"]}
        values |= {"round": 1, "table": 1, "seat": 1, "seq": 1}
        member, erased, double = await add_members(cup.client, "Spare Member", "Erased Child", "Double")
        values["erasure"] = (await ask(cup.client, "POST", "/api/erasures", {"member": erased["id"]}))["id"]
        values |= {"members": member["id"], "seasons": await new_season(cup.client)}
        spare_set = BODIES["PUT /api/rule-sets/{set}"] | {"name": cup.id}
        values["set"] = (await cup.client.call("POST", "/api/rule-sets", spare_set, ORGANISER_TOKEN)).json[
            "id"
        ]
        values["name"] = (await cup.client.call("POST", "/api/backups", token=ORGANISER_TOKEN)).json["name"]
        values["championship"], values["section"], move = await _championship(cup.client)
        bodies = BODIES | {"POST /api/card/sign-in": {"code": cup.cards[1]["code"]}}
        bodies["POST /api/members/{id}/merge"] = {"duplicate": double["id"]}
        bodies["POST /api/championships/{id}/moves"] = move
        bodies["POST /impact/standings"] = {"among": {"tournament": cup.id}, "places": {}}
        child = {"tournament": cup.id, "player": values["player"]}
        bodies |= dict.fromkeys(["POST /api/erasures", "POST /api/erasures/preview"], child)
        requests = cls(cup.client, replay, bodies, values)
        await requests.send(
            "PUT /api/tournaments/{id}/rounds/{round}/tables/{table}/scoresheet", ORGANISER_TOKEN
        )
        await requests.open_file()
        return requests

    async def open_file(self):
        self.values["file"] = (await self.send("POST /watch", None)).headers["Location"].rpartition("/")[2]

    async def send(self, route, token, game=None, query="", body=None, **options):
        """`game` has a `flag`."""
        method, path = route.split()
        values = self.values | {"id": self.values["cup"]}
        if kind := next((each for each in ("members", "seasons") if f"/{each}/{{id}}" in path), None):
            values["id"] = values[kind]
        elif game and "/tournaments/" not in path:
            values |= {"id": game.id, "flag": game.flag}
        if "/championships/" in path:
            values["id"] = values["championship"]
        if route in UPLOADS and "data" not in options:
            options["data"] = aiohttp.FormData()
            options["data"].add_field("file", self._replay, filename="game.jsonl")
        if body is None and "data" not in options:
            body = self._bodies.get(route)
        address = f"{path.format(**values)}?{query or REQUIRED_QUERIES.get(route, '')}"
        return await self.client.call(method, address, body, token, allow_redirects=False, **options)


async def flagged(game):
    game.flag = (await game.call("POST", "/flags", {"note": "Look."}, seat=2)).json["seq"]
    return game
