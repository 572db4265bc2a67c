"""Links for one event. tests/server/http/test_roles.py has which routes admit them."""

import asyncio
import json
from typing import get_args

import pytest

from domain.annotations import Official
from domain.tournament import commands as do
from domain.tournament.conduct import create
from domain.tournament.events import PauseSet, PlayersEntered, TournamentCommand
from domain.tournament.settings import PRESETS
from replays.archive.stream import check_stream
from replays.errors import CheckFailed
from replays.record import EMPTY_CHAIN, seal
from tests.server.tournaments.cup import NAMES, Cup, first_seat_wins
from tests.server.tournaments.test_championships import ROSTER, Championship
from tests.support.client import eventually
from tests.support.every_route import Requests, flagged, routes_of
from tests.support.process import ORGANISER_TOKEN

FIELDS = {"player": 1, "players": [1, 2], "round": 1, "table": 1, "tables": [], "chosen": [], "at": None}
FIELDS |= {"club": "", "group": "", "choice": "keep", "method": "lot", "note": "x", "appeal": 1, "game": "g"}
FIELDS |= {"top": 2}


async def give(cup, staff, type, **fields):
    return await cup.call("POST", "/commands", {"type": type, **fields}, staff["token"])


async def test_the_staff_are_refused_every_command_that_their_screen_does_not_list(client):
    cup = await Cup.create(client)
    await cup.start(1)
    assistants = {"enter", "check_in", "replace_card", "enter_result"}
    arbiters = assistants | {"attach_scoresheet", "lodge_appeal", "answer_appeal"}
    for role, allowed in (("assistant", assistants), ("arbiter", arbiters)):
        staff = await cup.appoint(role)
        assert set((await cup.get("/screen?desk=true", staff["token"]))["commands"]) == allowed
        for kind in get_args(do.OrganiserCommand):
            tag, fields = kind.__struct_config__.tag, FIELDS.keys() & kind.__struct_fields__
            reply = await give(cup, staff, tag, **{name: FIELDS[name] for name in fields})
            assert reply.status != 400, (tag, reply.content)
            assert (reply.status != 403) == (tag in allowed), (role, tag)


async def test_an_assistant_sees_real_names_at_the_desk_only_if_the_link_says_so(client):
    cup, other = await Cup.create(client), await Cup.create(client)
    await cup.do("announce", note="Typed words")
    screen = "/screen?desk=true&players=0&appeals=0"
    for sees_names in (True, False):
        token = (await cup.appoint("assistant", sees_names=sees_names))["token"]
        shown = await cup.get(screen, token)
        card = (await cup.call("POST", "/players/1/card", token=token)).json
        assert (shown["names"]["1"] == NAMES[0]) == (card["name"] == NAMES[0]) == sees_names
        assert shown["desk"]["real_names"] == sees_names and "Typed words" not in json.dumps(shown)
        assert (await other.call("GET", screen, token=token)).status == 403
        assert NAMES[0] not in (await other.get("/screen?all_names=true", token))["names"].values()


async def test_the_log_says_who_did_what_and_holds_no_real_name(client):
    cup = await Cup.create(client, check_in=True)
    ann, bob = await cup.appoint("assistant", "Ann Helper"), await cup.appoint("arbiter", "Bob Judge")
    await cup.call("POST", "/players", {"players": [{"name": "Late"}, {"name": "Later"}]}, ann["token"])
    await give(cup, ann, "check_in", players=[1, 2, 3, 4])
    lost = cup.cards[1]
    await cup.call("POST", "/players/1/card", token=ann["token"])
    assert (await client.call("GET", "/api/card", token=lost["token"])).refusal == (401, "bad_token")
    cup.cards = {card["player"]: card for card in (await cup.get("/cards"))["cards"]}
    first, _second = await cup.start(1)
    await give(cup, ann, "enter_result", round=1, table=2, places=[1, 2])
    stops = [
        await client.call("POST", first.path + "/commands", {"type": "stop"}, bob["token"], key="once")
        for _ in range(2)
    ]
    assert stops[0].json == stops[1].json
    ruling = {"verdict": "changed", "places": [2, 1], "reason": "Seen."}
    assert (await client.call("POST", first.path + "/rulings", ruling, bob["token"])).json["applied"]
    over_the_ruling = await give(cup, ann, "enter_result", round=1, table=1, places=[1, 2])
    assert over_the_ruling.json["code"] == "result_ruled"
    await cup.as_player(1, "POST", "/appeals", {"round": 1, "note": "Why?"})
    await give(cup, bob, "answer_appeal", appeal=1, note="Because.")

    async def whole_log():
        log = await cup.get("/staff/actions")
        return log["actions"]["total"] >= 7 and log

    log = await eventually(whole_log)
    seated = (await cup.tables())[0]["players"]
    told = [
        (log["staff_names"][each["by"]["id"]], each["what"], each["table"], each["players"])
        for each in log["actions"]["items"]
    ]
    assert sorted(told, key=str) == [
        ("Ann Helper", "check_in", None, [1, 2, 3, 4]),
        ("Ann Helper", "enter", None, [3, 4]),
        ("Ann Helper", "enter_result", 2, []),
        ("Ann Helper", "replace_card", None, [1]),
        ("Bob Judge", "answer_appeal", None, [1]),
        ("Bob Judge", "ruled", 1, seated),
        ("Bob Judge", "stopped_by", 1, seated),
    ]
    public = json.dumps([await cup.get("/events", None), await first.records()])
    assert ann["nickname"] in public and bob["nickname"] in public
    assert "Ann Helper" not in public and "Bob Judge" not in public
    sheet = f"/tournaments/{cup.id}/sheets/protocol?public="
    for is_public, typist in (("false", "Ann Helper"), ("true", ann["nickname"])):
        protocol = (await client.call("GET", sheet + is_public, token=ORGANISER_TOKEN)).content.decode()
        assert f"Typed in by {typist}." in protocol and "by the organiser" not in protocol
    await cup.verified()


@pytest.mark.slow
async def test_no_answer_tells_a_link_what_lies_outside_its_reach(client):
    """Every GET route, about the link's own event and about another."""
    events = []
    for word in ("Ownword", "Otherword"):
        cup = await Cup.create(client, players=0)
        await cup.enter({"name": f"{word} Name"}, {"name": f"{word} Child"})
        (game,) = await cup.start(1)
        await flagged(game)
        await game.call("POST", "/flags", {"note": f"{word} flag"}, seat=1)
        await first_seat_wins(game)
        await cup.finished(1)
        await cup.do("enter_result", round=1, table=1, places=[1, 1], note=f"{word} reason")
        await cup.do("announce", note=f"{word} message")
        await cup.do("lodge_appeal", player=1, round=1, note=f"{word} appeal")
        events.append((await Requests.about(cup), game, cup))
    own, other = events[0][2], events[1][2]
    queries = {
        "GET /api/tournaments/{id}/screen": "desk=true&players=0&appeals=0&standings=0&all_names=true",
        "GET /audit/{id}": "tab=disputes",
        "GET /tournaments/{id}/sheets/take-home": "player=1",
    }

    async def both_appeals_wait():
        return len((await client.call("GET", "/api/disputes", token=ORGANISER_TOKEN)).json["appeals"]) == 2

    await eventually(both_appeals_wait)
    seen = {}
    for role in ("assistant", "arbiter"):
        token = (await own.appoint(role))["token"]
        replies = [
            await requests.send(route, token, game, queries.get(route, ""))
            for requests, game, _ in events
            for route in routes_of(client.app)
            if route.startswith("GET") and "{id}" in route and "/watch/" not in route
        ]
        lists = [await client.call("GET", path, token=token) for path in ("/arbiter", "/api/disputes")]
        assert not any(other.id.encode() in reply.content for reply in lists)
        assert (b"Ownword Name (" in lists[0].content) == (role == "arbiter")
        seen[role] = b"".join(reply.content for reply in replies + lists).decode(errors="replace")
    secrets = [
        card[part] for cup in (own, other) for card in cup.cards.values() for part in ("token", "code")
    ]
    assert not [each for each in (*secrets, "Otherword") for text in seen.values() if each in text]
    assert "Ownword" not in seen["assistant"]
    for typed in ("Name", "flag", "reason", "message", "appeal"):
        assert f"Ownword {typed}" in seen["arbiter"]


async def test_a_link_is_for_one_section_or_for_all_of_them(client):
    championship = await Championship.create(client, check_in=True)
    await championship.enter(ROSTER)
    one = await championship.sections[0].appoint("assistant", "One")
    every = (await championship.call("POST", "/staff", {"name": "All", "role": "assistant"})).json
    added = (await championship.call("POST", "/sections", {"name": "Guests"})).json["sections"][-1]
    sections = [*championship.sections, Cup(client, added["id"])]
    for staff, statuses in ((one, [201, 403, 403]), (every, [201, 201, 201])):
        entry = {"players": [{"name": "Late"}]}
        assert [
            (await cup.call("POST", "/players", entry, staff["token"])).status for cup in sections
        ] == statuses
    listed = [await each.call("GET", "/staff") for each in (*sections[:2], championship)]
    names = [sorted(staff["name"] for staff in each.json["staff"]) for each in listed]
    assert names == [["All", "One"], ["All"], ["All", "One"]]
    log = (await championship.call("GET", "/staff/actions")).json
    told = [log["names"][each["tournament"]][str(*each["players"])] for each in log["actions"]["items"]]
    assert told == ["Late"] * 4


async def test_an_assistant_learns_no_name_or_card_from_an_answer(client):
    cup = await Cup.create(client)
    token, entry = (await cup.appoint("assistant"))["token"], {"players": [{"name": "Cy"}]}
    replaced = (await cup.call("POST", "/players/1/card", token=token)).json
    assert replaced["name"] == replaced["nickname"] != NAMES[0]
    (organisers,) = (await cup.call("POST", "/players", entry, key="same")).json["cards"]
    (assistants,) = (await cup.call("POST", "/players", entry, token, key="same")).json["cards"]
    assert assistants["token"] != organisers["token"]


async def test_a_revoked_link_dies_on_its_socket_and_its_waiting_page(client):
    cup = await Cup.create(client)
    (game,) = await cup.start(1)
    staff = await cup.appoint("arbiter")
    socket = await game.socket(token=staff["token"])
    assert (await socket.receive_json())["type"] == "update"
    seq = (await cup.get())["seq"]
    waiting = asyncio.create_task(cup.call("GET", f"/screen?desk=true&after={seq}", token=staff["token"]))
    for _ in range(3):
        await client.call("GET", "/healthz")
    await client.call("DELETE", f"/api/arbiters/{staff['id']}", token=ORGANISER_TOKEN)
    assert (await waiting).refusal == (401, "bad_token")
    assert (await socket.receive_json())["code"] == "bad_token"
    assert [each["revoked"] for each in (await cup.get("/staff"))["staff"]] == [True]
    assert (await client.call("GET", "/api/arbiters", token=ORGANISER_TOKEN)).json == {"arbiters": []}


async def test_a_socket_takes_no_stop_from_outside_the_links_reach(client):
    cup, other = await Cup.create(client), await Cup.create(client)
    (game,) = await cup.start(1)
    for staff in (await other.appoint("arbiter"), await cup.appoint("assistant")):
        socket = await game.socket(token=staff["token"])
        await socket.receive_json()
        await socket.send_json({"type": "command", "id": "a", "command": {"type": "stop"}})
        assert (await socket.receive_json())["code"] == "forbidden"
        await socket.close()


def test_verify_holds_the_staff_to_their_commands_and_to_their_name():
    def check(*events):
        return check_stream(seal([create("cup", "seed", False, PRESETS["lesson"]), *events], EMPTY_CHAIN, 0))

    owl, entries = Official("id", "Owl"), (do.Entry("Fox"),)
    entered = PlayersEntered(1, entries, True)
    assert len(check(TournamentCommand("assistant", do.Enter(entries), owl), entered).state.players) == 1
    with pytest.raises(CheckFailed, match="names who gave it"):
        check(TournamentCommand("assistant", do.Enter(entries)), entered)
    with pytest.raises(CheckFailed, match="the arbiter cannot give it"):
        check(TournamentCommand("arbiter", do.Pause(), owl), PauseSet(True))
