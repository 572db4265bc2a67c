"""After an erasure the name is in no answer, export or file, and all else is as it was."""

import asyncio
import io
import re
import sqlite3
import zipfile
from contextlib import closing
from random import Random

import pytest

from server.maintenance.api import BACKUPS
from server.store import open_store
from server.store.base import Unavailable, VaultEntry, Write
from tests.server.erasing.declined import DECLINED
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually, server_here
from tests.support.club import add_members, ask, closed_week, new_season, week
from tests.support.every_route import REQUIRED_QUERIES, flagged, routes_of
from tests.support.process import ORGANISER_TOKEN

ANYA = "Иванова Аня"
QUERIES = REQUIRED_QUERIES | {
    "GET /api/tournaments/{id}/screen": "desk=true&players=0&appeals=0&standings=0&all_names=true",
    "GET /audit/{id}": "tab=disputes",
    "GET /watch/{id}": "real_names=true",
    "GET /tournaments/{id}/sheets/take-home": "player=1",
}


def readable(content):
    """A ZIP file or a spreadsheet by what it holds, and JSON without its escapes."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            return " ".join(readable(file.read(name)) for name in file.namelist())
    text = re.sub(
        r"\\u(04[0-9a-f]{2})", lambda found: chr(int(found[1], 16)), content.decode(errors="replace")
    )
    return text.casefold().replace("ё", "е")


def files_with(folder, word):
    return sorted(
        path.name for path in folder.rglob("*") if path.is_file() and word in readable(path.read_bytes())
    )


async def answers(client, cups, game, member, season):
    """Of every GET route that takes no id, or one of these."""
    replies = {}
    for route in routes_of(client.app):
        method, path = route.split()
        ids = [game.id] if "{id}" in path else [""]
        if "/tournaments/{id}" in path:
            ids = [cup.id for cup in cups]
        elif "/members/{id}" in path:
            ids = [member]
        elif "/seasons/{id}" in path:
            ids = [season]
        for id in ids if method == "GET" and not path.startswith(("/rules", "/api/openapi")) else ():
            filled = re.sub(r"{\w+}", "1", path.replace("{id}", id).replace("{flag}", str(game.flag)))
            reply = await client.call("GET", f"{filled}?{QUERIES.get(route, '')}", token=ORGANISER_TOKEN)
            assert reply.status < 500, route
            replies[route, id] = readable(reply.content)
    return replies


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_an_erased_name_is_in_no_page_export_or_file(seed, tmp_path):
    random = Random(seed)
    child, other = random.sample(DECLINED[:4], 2)
    stem, others_stem = (readable(each[0].encode())[:5] for each in (child, other))

    def about(cases):
        words = random.choice(cases).split()
        typed = " ".join(random.choice([words, words[::-1], words[:1]]))
        return f"Это {random.choice([str, str.upper, lambda text: text.replace('ё', 'е')])(typed)}."

    async with server_here(tmp_path / "parobots.db", rates_on=False) as client:
        earlier = await Cup.create(client, players=0, cardboard=True)
        await earlier.enter({"name": " ".join(child[0].split()[::-1])}, {"name": other[0]})
        await earlier.do("announce", note=about(child))
        members = await add_members(client, child[0], other[0], *(f"Ученик {n}" for n in range(200)))
        season = await new_season(client)
        cup = await week(client, members[:2], season, public_names=["real", "nicknames"][seed % 2])
        (game,) = await cup.start(1)
        await flagged(game)
        for cases in (child, other):
            await game.call("POST", "/flags", {"note": about(cases)}, seat=1)
            await cup.do("announce", note=about(cases))
        await first_seat_wins(game)
        await cup.finished(1)
        await ask(client, "POST", game.path + "/rulings", {"verdict": "stands", "reason": about(child)})
        await cup.do("enter_result", round=1, table=1, places=[2, 1], note=about(child))
        await cup.do("lodge_appeal", player=2, round=1, note=about(child))
        await cup.do("answer_appeal", appeal=1, note=about(child))
        await cup.call("PUT", "/rounds/1/tables/1/scoresheet", {"text": f"# {about(child)}"})
        await cup.call("PUT", "/protocol", {"officials": [{"role": "Секретарь", "name": child[0]}]})
        await cup.appoint("assistant", child[0])
        await ask(client, "PUT", game.path + "/pins/1", {"text": about(child)})
        casual = await client.new_game()
        await ask(client, "PUT", casual.path + "/seats/1/name", {"name": child[0]})
        await cup.do("close")
        await ask(client, "POST", "/api/backups")

        async def naming(words):
            replies = await answers(client, [earlier, cup], game, members[0]["id"], season)
            replies["casual"] = readable((await casual.call("GET")).content)
            return [{route for route, text in replies.items() if each in text} for each in words]

        async def results():
            table = await ask(client, "GET", f"/api/seasons/{season}/standings")
            return await cup.points(), [(row["member"], row["place"], row["points"]) for row in table["rows"]]

        before, (named, others_named) = await results(), await naming([stem, others_stem])
        assert len(named) > 20 and "casual" in named and files_with(tmp_path, stem)

        erased = await client.call("DELETE", f"/api/members/{members[0]['id']}", token=ORGANISER_TOKEN)
        assert erased.status == 204
        (line,) = (await ask(client, "GET", "/api/erasures"))["erasures"]
        confirmation = await ask(client, "GET", f"/api/erasures/{line['id']}")
        assert files_with(tmp_path, stem) == sorted(each["name"] for each in confirmation["backups"]) != []
        replaced = await ask(client, "POST", f"/api/erasures/{line['id']}/replace-backups")
        assert (replaced["backups"], replaced["scrubbed"]) == ([], True)
        assert files_with(tmp_path, stem) == []

        named, still_named = await naming([stem, others_stem])
        assert named == set()
        assert still_named >= {each for each in others_named if each[1] != members[0]["id"]}
        assert await results() == before
        assert (await cup.get())["players"][0]["name"] == members[0]["nickname"]
        assert len((await cup.get("/events"))["notes"]) == 1
        await cup.verified()
        assert (await client.call("GET", "/api/card", token=members[0]["token"])).status == 401
        for method in ("GET", "DELETE"):
            again = await client.call(method, f"/api/members/{members[0]['id']}", token=ORGANISER_TOKEN)
            assert again.refusal == (404, "not_found")
        backup = client.app[BACKUPS].folder.path / confirmation["backups"][0]["name"]

    async with server_here(backup) as restored:
        assert [each["name"] for each in (await Cup(restored, cup.id).get())["players"]] == [
            members[0]["nickname"],
            other[0],
        ]
        assert (await restored.call("GET", "/api/card", token=members[0]["token"])).status == 401
        await Cup(restored, cup.id).verified()


async def test_scrubbing_clears_a_stray_copy_of_a_row_and_waits_for_no_reader(tmp_path, monkeypatch):
    """SQLite leaves one now and then, when it moves rows between pages. Here one is left on purpose."""
    monkeypatch.setattr("server.store.sqlite.LOCKED_SECONDS", 0)
    path = tmp_path / "parobots.db"
    async with open_store(str(path)) as store:
        await store.write(
            Write(entries=[VaultEntry("name", key, f'"{key}!"') for key in ("ann", "bob", "cy")])
        )
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("PRAGMA secure_delete = OFF")
            other.execute("DELETE FROM vault WHERE key = 'bob'")
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            assert files_with(tmp_path, "bob!") == ["parobots.db"]
            other.execute("BEGIN")
            other.execute("SELECT * FROM vault").fetchall()
            assert not await store.scrub()
        assert await store.scrub()
        assert files_with(tmp_path, "bob!") == []
        assert await store.vault_list("name") == {"ann": '"ann!"', "cy": '"cy!"'}


async def names_in(cup):
    return [each["name"] == each["nickname"] or each["name"] for each in (await cup.get())["players"]]


async def test_a_child_who_is_no_member_is_erased_as_the_organiser_chooses(client):
    own, same, twins, elsewhere = cups = [await Cup.create(client, players=0) for _ in range(4)]
    await own.enter({"name": ANYA, "club": "Лицей"}, {"name": "Петрова Аня"}, {"name": ANYA, "group": "9Б"})
    await same.enter({"name": "аня иванова", "nickname": "Аня Иванова"})
    await twins.enter({"name": ANYA}, {"name": ANYA})
    await elsewhere.enter({"name": ANYA, "club": "Гимназия"})
    for note in ("Аня, к столу", "Нюша опоздала", "Аню Петрову ждут"):
        await own.do("announce", note=note)
    await elsewhere.do("announce", note="Иванова Аня, к столу")
    wanted = {"tournament": own.id, "player": 1, "also": ["Нюша"]}

    preview = await ask(client, "POST", "/api/erasures/preview", wanted)
    chosen = {each["entry"]["id"]: each["chosen"] for each in preview["namesakes"]}
    assert len(chosen) == 5 and [id for id in chosen if chosen[id]] == [f"{same.id}-p1"]
    texts = {tuple(each["pieces"]): each["id"] for each in preview["texts"]}
    assert texts.keys() == {("", "Аня", ", к столу"), ("", "Нюша", " опоздала")}
    assert preview["public"] == [{"what": "nickname", "text": "Аня Иванова"}]
    assert (await names_in(own))[0] == ANYA

    wanted |= {"namesakes": [f"{same.id}-p1", f"{twins.id}-p2", f"{own.id}-p2"]}
    done = await ask(client, "POST", "/api/erasures", wanted | {"keep": [texts["", "Аня", ", к столу"]]})
    assert (done["texts"], done["texts_kept"], done["public"]) == ({"event": 1}, 1, ["nickname"])
    assert [await names_in(cup) for cup in cups] == [
        [True, "Петрова Аня", ANYA],
        [True],
        [ANYA, True],
        [ANYA],
    ]
    assert sorted((await own.get("/events"))["notes"].values()) == ["Аню Петрову ждут", "Аня, к столу"]
    assert (await own.as_player(1)).status == 200


async def test_a_member_of_the_same_name_loses_nothing(client):
    members = await add_members(
        client, {"name": ANYA, "group": "5А"}, {"name": ANYA, "group": "7Б"}, "Шац Ян"
    )
    hers, either = await closed_week(client, members[1:]), await Cup.create(client, players=1)
    await ask(client, "DELETE", f"/api/members/{members[0]['id']}")
    assert [await names_in(cup) for cup in (hers, either)] == [[ANYA, "Шац Ян"], [ANYA]]
    assert (await client.call("GET", "/api/card", token=members[1]["token"])).status == 200


async def test_pages_that_wait_hear_of_it_and_the_child_can_play_on(client):
    members = await add_members(client, ANYA, "Шац Ян")
    cup = await week(client, members, public_names="real")
    (game,) = await cup.start(1)
    socket = await game.socket()
    assert ANYA in str(await socket.receive_json())
    screen = await cup.get("/screen?all_names=true", None)
    assert ANYA in screen["names"].values()
    await ask(client, "POST", "/api/erasures", {"tournament": cup.id, "player": 1})
    assert ANYA not in str(await socket.receive_json())
    # This page was between two requests. Its next one would otherwise wait for 20 seconds.
    async with asyncio.timeout(15):
        assert (
            ANYA
            not in (await cup.get(f"/screen?all_names=true&after={screen['seq']}", None))["names"].values()
        )
    cup.cards[1] = (await cup.call("POST", "/players/1/card")).json
    await first_seat_wins(cup.game((await cup.tables())[0]))
    await socket.close()


async def test_a_failure_erases_all_or_nothing_and_the_confirmation_says_what_is_left(client, monkeypatch):
    async def fail(*_):
        raise Unavailable("the disk is full")

    cup = await Cup.create(client)
    await cup.do("announce", note="Аня Иванова, к столу")
    wanted, folder = {"tournament": cup.id, "player": 1}, client.app[BACKUPS].folder.path
    sound, damaged = [(await ask(client, "POST", "/api/backups"))["name"] for _ in range(2)]
    (folder / damaged).write_bytes(b"no database" * 100)
    with monkeypatch.context() as patch:
        patch.setattr(client.store, "write", fail)
        assert (await client.call("POST", "/api/erasures", wanted, ORGANISER_TOKEN)).status == 503
    assert (await names_in(cup))[0] == ANYA and (await cup.get("/events"))["notes"]
    with monkeypatch.context() as patch:
        patch.setattr(client.store, "scrub", fail)
        done = await ask(client, "POST", "/api/erasures", wanted)
    assert not done["scrubbed"] and {sound, damaged} <= {each["name"] for each in done["backups"]}
    done = await ask(client, "POST", f"/api/erasures/{done['id']}/replace-backups")
    assert done["scrubbed"] and [each["name"] for each in done["backups"]] == [damaged]
    with closing(sqlite3.connect(folder / sound)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_backup_loses_the_names_and_texts_that_the_server_had_already_lost(client, tmp_path):
    cup = await Cup.create(client)
    await cup.do("announce", note="Ивановой Ане подойти")
    await ask(client, "POST", "/api/backups")
    await cup.call("DELETE", "/names")
    (member,) = await add_members(client, ANYA)
    done = await ask(client, "POST", "/api/erasures", {"member": member["id"]})
    await ask(client, "POST", f"/api/erasures/{done['id']}/replace-backups")
    assert files_with(tmp_path, "иванов") == [] and files_with(tmp_path, "петров боря")


@pytest.mark.parametrize(
    ("wanted", "status"),
    [
        ({}, 400),
        ({"member": "a", "player": 1}, 400),
        ({"member": "a/b"}, 404),
        ({"tournament": "a", "player": 1}, 404),
    ],
)
async def test_a_request_must_name_one_child(client, wanted, status):
    assert (await client.call("POST", "/api/erasures", wanted, ORGANISER_TOKEN)).status == status


@pytest.mark.slow
async def test_on_postgresql_another_process_forgets_the_name(postgres_url):
    async with server_here(postgres_url) as one, server_here(postgres_url) as other:
        members = await add_members(one, ANYA, "Шац Ян")
        cup = await week(one, members)

        async def shown():
            return (await Cup(other, cup.id).get("/screen?all_names=true"))["names"].values()

        async def is_forgotten():
            return ANYA not in await shown()

        assert ANYA in await shown()
        done = await ask(one, "POST", "/api/erasures", {"member": members[0]["id"]})
        assert (done["backups"], done["scrubbed"]) == (None, False)
        await eventually(is_forgotten)
