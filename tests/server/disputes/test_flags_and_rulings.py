import asyncio

import pytest

from domain.events import TournamentTable
from domain.limits import MAX_FLAGS_OF_A_SEAT
from replays.files import read_records
from replays.verify import verify
from tests.domain.kit import scenario
from tests.support.client import server_here
from tests.support.process import ORGANISER_TOKEN

QUICK = {"setup": "quick", "rounds": 1}
PROGRAM = {"type": "program", "lines": [["attack"], ["left"], ["right"], ["wait"]]}
SWORDS = [{"name": "Лиса", "golem": "sword"}, {"name": "Otter", "golem": "sword"}]


async def game_with_arbiter(client, **settings):
    game = await client.new_game(**{"options": QUICK, "players": SWORDS, **settings})
    appointed = (await client.call("POST", "/api/arbiters", {"name": "Анна Петровна"}, ORGANISER_TOKEN)).json
    game.tokens["arbiter"], game.arbiter = appointed["token"], appointed["arbiter"]
    return game


async def rule(game, verdict, **details):
    return await game.call("POST", "/rulings", {"verdict": verdict, "reason": "Так.", **details}, "arbiter")


async def page_of(game, path):
    """What follows the page's own header, whose links repeat the address."""
    page = (await game.client.call("GET", path, token=game.tokens["arbiter"])).content.decode()
    return page[page.index("<main") :]


async def queue(game):
    return (await game.client.call("GET", "/api/disputes", token=game.tokens["arbiter"])).json["disputes"]


async def test_a_flag_waits_in_the_queue_until_a_ruling_answers_it(client):
    game = await game_with_arbiter(client)
    await game.play_out()
    before, played = await game.records(), (await game.view())["places"]
    flag = (
        await game.call("POST", "/flags", {"complaint": "move", "at": 5, "note": "Ваня жульничал"}, 2)
    ).json
    assert [(d["game"], d["seq"], d["flag"]["seat"]) for d in await queue(game)] == [
        (game.id, flag["seq"], 2)
    ]

    assert (await rule(game, "changed", flag=flag["seq"], places=[2, 1])).status == 201
    assert await queue(game) == []
    view, replay = await game.view(), (await game.call("GET", "/replay")).content
    assert (view["places"], view["ruling"]["places"]) == (played, [2, 1])
    assert view["ruling"]["by"] == {"id": game.arbiter["id"], "nickname": game.arbiter["nickname"]}
    assert (await game.records())[: len(before)] == before
    assert verify(read_records(replay)).state.ruling.flag == flag["seq"]
    assert not any(typed.encode() in replay for typed in ("Ваня", "Анна", "Так."))


async def test_who_reads_what_was_typed_and_how_it_is_erased(client, tmp_path):
    game = await game_with_arbiter(client)
    flag = (await game.call("POST", "/flags", {"note": "private words"}, 1)).json["seq"]
    await rule(game, "stands", flag=flag)

    async def read_by(seat):
        [seen] = (await game.call("GET", "/flags", seat=seat)).json["flags"]
        page = await client.call("GET", f"/disputes/{game.id}/{flag}", token=game.tokens[seat])
        assert (b"private words" in page.content) == bool(seen["note"])
        return seen["note"], seen["ruling"]["reason"], seen["ruling"]["arbiter_name"]

    assert await read_by(1) == await read_by("arbiter") == ("private words", "Так.", "Анна Петровна")
    assert await read_by(2) == (None, "Так.", "Анна Петровна")
    assert await read_by(None) == (None, "Так.", None)
    assert (await game.call("DELETE", "/notes", seat="arbiter")).refusal == (403, "forbidden")
    await game.call("DELETE", "/notes", seat="organiser")
    await client.call("DELETE", f"/api/arbiters/{game.arbiter['id']}/name", token=ORGANISER_TOKEN)
    assert await read_by("arbiter") == (None, None, None)
    assert not any(b"private words" in file.read_bytes() for file in tmp_path.glob("parobots.db*"))


@pytest.mark.parametrize(
    ("seat", "path", "body", "refusal"),
    [
        (None, "/flags", {}, (401, "no_token")),
        (1, "/flags", {"seat": 2}, (403, "forbidden")),
        (1, "/flags", {"at": 9999}, (404, "not_found")),
        (1, "/flags", {"note": "x" * 1001}, (400, "malformed")),
        ("arbiter", "/flags", {}, (400, "malformed")),
        ("arbiter", "/flags", {"seat": 3}, (400, "malformed")),
        (1, "/rulings", {"verdict": "void", "reason": "mine"}, (403, "forbidden")),
        (1, "/secrets", None, (403, "forbidden")),
        ("arbiter", "/rulings", {"verdict": "void", "reason": " "}, (409, "no_reason")),
        ("arbiter", "/rulings", {"verdict": "stands", "reason": "r", "flag": 1}, (404, "not_found")),
        ("arbiter", "/rulings", {"verdict": "changed", "reason": "r"}, (400, "malformed")),
        ("arbiter", "/rulings", {"verdict": "changed", "reason": "r", "places": [1, 2]}, (409, "not_ended")),
    ],
)
async def test_a_refusal_leaves_no_record(client, seat, path, body, refusal):
    game = await game_with_arbiter(client)
    before = await game.records()
    assert (await game.call("POST", path, body, seat)).refusal == refusal
    assert await game.records() == before


async def test_new_places_must_be_a_ranking_and_the_latest_ruling_holds(client):
    game = await game_with_arbiter(client)
    await game.give("arbiter", "stop")
    for places in ([1], [2, 2], [1, 3], [0, 1], [1, 2, 3]):
        assert (await rule(game, "changed", places=places)).refusal == (422, "illegal")
    await rule(game, "void")
    await rule(game, "stands")
    assert (await game.view())["status"] == "ended"
    assert [r["verdict"] for r in (await game.call("GET", "/rulings")).json["rulings"]] == ["void", "stands"]


async def test_a_running_game_that_is_made_void_stays_so(client):
    game = await game_with_arbiter(client)
    await rule(game, "void")
    assert (await game.give(1, "default")).refusal == (409, "game_over")
    assert (await rule(game, "stands")).refusal == (409, "no_result")


async def test_flags_are_counted_and_repeated_safely_across_a_restart(tmp_path):
    async with server_here(tmp_path / "db") as client:
        game = await game_with_arbiter(client)
        first = (await game.call("POST", "/flags", {"complaint": "time"}, 1, "key")).json
    async with server_here(tmp_path / "db") as game.client:
        assert (await game.call("POST", "/flags", {"complaint": "time"}, 1, "key")).json == first
        assert (await game.call("POST", "/flags", {"complaint": "move"}, 1, "key")).refusal == (
            409,
            "key_reused",
        )
        await asyncio.gather(*(game.call("POST", "/flags", {}, 1) for _ in range(2 * MAX_FLAGS_OF_A_SEAT)))
        assert len(await queue(game)) == MAX_FLAGS_OF_A_SEAT
        assert (await game.call("POST", "/flags", {"seat": 1}, "arbiter")).status == 201


async def test_a_revoked_link_stops_working_and_only_the_organiser_hands_them_out(client):
    game = await game_with_arbiter(client)
    another = await client.call("POST", "/api/arbiters", {"name": "Me"}, game.tokens["arbiter"])
    assert another.refusal == (403, "forbidden")
    await client.call("DELETE", f"/api/arbiters/{game.arbiter['id']}", token=ORGANISER_TOKEN)
    assert (await rule(game, "void")).refusal == (401, "bad_token")
    [listed] = (await client.call("GET", "/api/arbiters", token=ORGANISER_TOKEN)).json["arbiters"]
    assert listed["revoked"]


async def test_a_look_at_the_secrets_is_on_the_record_and_shows_nothing_later(client):
    game = await game_with_arbiter(client, seed="the hidden seed")
    await game.give(1, PROGRAM)

    async def audit(seat, query="seq=0&secrets"):
        return (
            await client.call("GET", f"/audit/{game.id}?{query}", token=game.tokens[seat])
        ).content.decode()

    for seat in (None, 2, "arbiter", "organiser"):
        page = await audit(seat)
        assert "the hidden seed" not in page and "1) “Attack”" not in page
        assert 'id="outcome"' not in await audit(seat, "tab=whatif&run=1&rounds=2&secrets")
    opened = (await game.call("POST", "/secrets", seat="arbiter")).json
    assert opened["view"]["players"][0]["program"] == PROGRAM["lines"]
    assert (await game.records())[-1]["data"]["kind"] == "secrets_opened"

    await game.call("POST", "/flags", {"complaint": "knight"}, 2)
    page = await audit("arbiter")
    assert "1) “Attack”" in page and "disputed record" not in page
    assert "1) “Attack”" not in await audit("organiser") + await audit("arbiter", "seq=0")


async def test_a_look_gives_no_means_to_work_out_what_comes_later(client):
    game = await game_with_arbiter(client, seed="the hidden seed")
    await game.give(1, PROGRAM)
    opened = (await game.call("POST", "/secrets", seat="arbiter")).content.decode()
    page = await page_of(game, f"/audit/{game.id}?seq=0&secrets")
    assert "attack" in opened and "1) “Attack”" in page
    for giveaway in ("the hidden seed", '"salt"', '"rock#', "sha256("):
        assert giveaway not in opened + page
    assert 'id="outcome"' not in await page_of(game, f"/audit/{game.id}?tab=whatif&run=1&rounds=2&secrets")


async def test_an_old_look_does_not_answer_a_later_flag(client):
    game = await game_with_arbiter(client, options={"setup": "quick", "rounds": 2})
    await game.call("POST", "/secrets", seat="arbiter")
    await game.give(1, PROGRAM)
    flag = (await game.call("POST", "/flags", {"complaint": "program"}, 1)).json["seq"]
    report = f"/disputes/{game.id}/{flag}"
    assert await page_of(game, f"{report}?secrets") == await page_of(game, report)


async def test_a_sealed_event_lets_nobody_look(client):
    game = await client.games.create(scenario(), ["a", "b"], None, TournamentTable("t", 1, 1, sealed=True))
    reply = await client.call("POST", f"/api/games/{game.id}/secrets", token=ORGANISER_TOKEN)
    assert reply.refusal == (403, "forbidden")


async def test_odd_addresses_get_a_page_and_no_failure(client):
    game = await game_with_arbiter(client)
    await game.play_out()
    command = next(r["seq"] for r in await game.records() if r["type"] == "command_accepted")
    for path, status in [
        ("/audit/none", 404),
        ("/audit/file/none", 404),
        (f"/disputes/{game.id}/1", 404),
        (f"/audit/{game.id}?seq=999999&seat=9&rule=%00&kind=<b>", 200),
        (f"/audit/{game.id}?seq=-1&tab=nothing", 200),
        (f"/audit/{game.id}?tab=whatif&run=1&replace=2", 200),
        (f"/audit/{game.id}?tab=whatif&run=1&rounds=99", 400),
        (f"/audit/{game.id}?tab=whatif&run=1&replace={command}&edited={command}&card-1-1=joker", 400),
    ]:
        reply = await client.call("GET", path)
        assert (reply.status, reply.headers["Content-Type"]) == (status, "text/html; charset=utf-8"), path
