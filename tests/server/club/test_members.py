import asyncio

import pytest

from server.club.matching import Suggestions, matches
from server.club.schemas import NewMember
from server.identity.members import Member
from server.identity.people import REAL_NAMES
from tests.server.erasing.test_erasing import files_with
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.server.tournaments.test_championships import Championship
from tests.support.client import server_here
from tests.support.club import add_members, ask, closed_week, new_season, type_round, week
from tests.support.process import ORGANISER_TOKEN

CLASS = ("Иванова Аня", "Петров Боря", "Сидорова Вера", "Ёлкин Гена")


def members_named(*lines):
    parts = (line.partition("/") for line in lines)
    return [Member(str(n), n, f"Nick {n}", name, group=group) for n, (name, _, group) in enumerate(parts, 1)]


async def card_of(client, member, query=""):
    return await client.call("GET", f"/api/card{query}", token=member["token"])


@pytest.mark.parametrize(
    ("known", "listed", "found"),
    [
        (["Ёлкин Гена/5А"], ["гена  елкин/6А"], [1]),
        (["Ким Ян/5А", "Ким Ян/5Б"], ["Ким Ян/5 б", "Ким Ян/5a", "Ким Ян/5В"], [2, 1, None]),
        (["Ким Ян/5А", "Ким Ян/5Б"], ["Ким Ян/6А", "Ким Ян/6Б"], [1, 2]),
        (["Ким Ян/5А", "Ким Ян/5Б"], ["Ким Ян/6Б"], [2]),
        (["Ким Ян/5А"], ["Ким Ян/5Б", "Ким Ян/5А"], [None, 1]),
        (["Ким Ян", "Ли Ян Ильич"], ["Ли Ян", "Ким Ян Петрович"], [2, 1]),
        (["Ли Ян Ильич"], ["Ли Ян Петрович", "Ли Яна"], [None, None]),
        (["?", "!"], ["!"], [2]),
    ],
)
def test_whom_a_list_updates(known, listed, found):
    lines = [NewMember(each.name, group=each.group) for each in members_named(*listed)]
    assert [each and each.number for each in matches(lines, members_named(*known))] == found


@pytest.mark.parametrize(
    ("name", "group", "suggested", "sure"),
    [
        ("аня иванова", "", [1], True),
        ("Иванова Анна", "", [1], False),
        ("Петров Б.", "", [2], False),
        ("Ким Ян", "5Б", [4, 3], True),
        ("Ким Ян", "", [3, 4], False),
        ("Шац Аня", "", [], False),
    ],
)
def test_suggestions(name, group, suggested, sure):
    members = members_named("Иванова Аня", "Петров Боря", "Ким Ян/5А", "Ким Ян/5Б")
    like, is_sure = Suggestions(members).of(name, group)
    assert ([each.number for each in like], is_sure) == (suggested, sure)


async def test_a_list_that_is_imported_again_doubles_nobody(client):
    first, again = await asyncio.gather(add_members(client, *CLASS), add_members(client, *CLASS))
    assert first == again
    assert len({member["nickname"] for member in first}) == len({member["code"] for member in first}) == 4

    lines = [
        {"name": "Боря Петров", "group": "6А"},
        {"name": "Новый Дима"},
        {"name": CLASS[0], "namesake": True},
    ]
    preview = await ask(client, "POST", "/api/members/matches", {"members": lines})
    assert preview["matches"] == [
        {"member": first[1]["id"], "club": "", "group": "", "changes": True},
        None,
        None,
    ]
    boris, *_ = await add_members(client, *lines)
    assert boris == first[1] | {"group": "6А"} == (await add_members(client, CLASS[1]))[0]
    assert len((await ask(client, "GET", "/api/members"))["members"]) == 6

    for line, code in (
        ({"name": " "}, "malformed"),
        ({"name": "Ева", "nickname": boris["nickname"]}, "nickname_taken"),
    ):
        assert (await client.call("POST", "/api/members", {"members": [line]}, ORGANISER_TOKEN)).json[
            "code"
        ] == code


async def test_a_line_with_a_like_name_can_be_said_to_be_that_member(client):
    _, boris = await add_members(client, *CLASS[:2])
    lines = [{"name": name} for name in (CLASS[0], "Иванова Анна", "Петров Борис", "Петров Б.", "Шац Ия")]
    preview = await ask(client, "POST", "/api/members/matches", {"members": lines})
    assert preview["similar"] == [None, None, boris["id"], None, None]
    line = {"name": "Петров Борис", "group": "6А", "member": boris["id"]}
    assert await add_members(client, line) == [boris | {"group": "6А"}]
    for wrong, status in (([line, line], 400), ([line | {"member": "m-0"}], 404)):
        reply = await client.call("POST", "/api/members", {"members": wrong}, ORGANISER_TOKEN)
        assert reply.status == status


async def test_a_duplicate_is_merged_and_later_erased_with_the_member(client, tmp_path):
    ann, boris, double = await add_members(client, CLASS[0], "Жмыхов Борис", "Жмыхов Боря")
    season = await new_season(client)

    async def merge(kept, gone):
        path = f"/api/members/{kept['id']}/merge"
        return await client.call("POST", path, {"duplicate": gone["id"]}, ORGANISER_TOKEN)

    await closed_week(client, [boris, ann], season)
    await closed_week(client, [double, ann], season)
    # Both are entered, and the child comes with the second card.
    both = await week(client, [double, ann, boris], season, cardboard=True)
    await both.do("withdraw", player=3)
    await both.start(1)
    assert (await merge(boris, double)).refusal == (409, "player_at_table")
    await both.do("enter_result", round=1, table=1, places=[1, 2])
    await both.do("close")
    assert (await merge(boris, ann)).refusal == (409, "both_played")
    assert (await merge(boris, boris)).status == 400
    await ask(client, "POST", "/api/backups")

    assert (await merge(boris, double)).status == 204
    assert (await merge(boris, double)).status == 404
    rows = (await ask(client, "GET", f"/api/seasons/{season}/standings"))["rows"]
    assert [(row["member"], row["points"]) for row in rows] == [(boris["id"], 3), (ann["id"], 0)]
    assert (await card_of(client, double)).status == 401
    assert (await card_of(client, boris)).json["player"]["nickname"] == double["nickname"]
    await both.verified()

    erasure = await ask(client, "POST", "/api/erasures", {"member": boris["id"]})
    await ask(client, "POST", f"/api/erasures/{erasure['id']}/replace-backups")
    assert files_with(tmp_path, "жмыхов") == [] != files_with(tmp_path, "иванова")


@pytest.mark.slow
async def test_a_duplicate_in_another_section_is_merged_on_either_database(location):
    async with server_here(location) as client:
        ann, boris, vera, gena, double = await add_members(client, *CLASS, "Петров Борис")
        season = await new_season(client)
        await closed_week(client, [double, ann], season)
        young, old = (await Championship.create(client, rounds=1, cardboard=True)).sections
        await young.enter(*({"member": each["id"]} for each in (ann, vera, boris)))
        await old.enter(*({"member": each["id"]} for each in (double, gena)))
        await young.do("withdraw", player=3)
        for section in (young, old):
            await type_round(section, 1)
        assert (await card_of(client, boris)).json["tournament"] == young.id

        path = f"/api/members/{ann['id']}/merge"
        reply = await client.call("POST", path, {"duplicate": gena["id"]}, ORGANISER_TOKEN)
        assert reply.refusal == (409, "both_played")
        await ask(client, "POST", f"/api/members/{boris['id']}/merge", {"duplicate": double["id"]})
        card = (await card_of(client, boris)).json
        assert (card["tournament"], card["player"]["number"]) == (old.id, 1)
        assert (await card_of(client, double)).status == 401
        again = await young.call("POST", "/players", {"players": [{"member": boris["id"]}]})
        assert again.refusal == (409, "member_entered")
        rows = (await ask(client, "GET", f"/api/seasons/{season}/standings"))["rows"]
        assert [(row["member"], row["points"]) for row in rows] == [(boris["id"], 1), (ann["id"], 0)]
        await ask(client, "POST", "/api/erasures", {"member": boris["id"]})
        assert not [name for name in (await REAL_NAMES.list(client.store)).values() if "Петров" in name]


async def test_one_card_plays_week_after_week_and_after_a_restart(tmp_path):
    async with server_here(tmp_path / "db") as client:
        ann, boris = members = await add_members(client, *CLASS[:2])
        assert (await card_of(client, ann)).refusal == (409, "no_event")
        signed_in = await ask(client, "POST", "/api/card/sign-in", {"code": ann["code"]}, None)
        assert (signed_in["token"], signed_in["tournament"]) == (ann["token"], None)
        first = await closed_week(client, members)
        seq = (await card_of(client, ann)).json["seq"]
        waiting = asyncio.create_task(card_of(client, ann, f"?after={seq}&tournament={first.id}"))
        await card_of(client, boris)
        second = await week(client, [boris, ann], check_in=True)
        # Well before the 20 s after which it would be answered anyway.
        called = (await asyncio.wait_for(waiting, 15)).json
        assert (called["tournament"], called["member"]) == (second.id, ann["id"])
        assert (called["player"]["name"], called["player"]["nickname"]) == (CLASS[0], ann["nickname"])
        assert [card["token"] for card in second.cards.values()] == [boris["token"], ann["token"]]
        for member in members:
            await ask(client, "POST", "/api/card/check-in", token=member["token"])
        (game,) = await second.start(1)
    async with server_here(tmp_path / "db") as client:
        second.client = game.client = client
        assert (await card_of(client, ann)).json["seat"]["game"] == game.id
        await first_seat_wins(game)
        await second.finished(1)
        await second.verified()
        page = await client.call(
            "GET", f"/tournaments/{second.id}/sheets/take-home?player=2", token=ann["token"]
        )
        assert CLASS[0] in page.content.decode()


async def test_a_card_stays_with_an_event_in_play_while_the_next_is_prepared(client, wall_clock):
    ann, _ = members = await add_members(client, *CLASS[:2])
    today, next_week = await week(client, members, cardboard=True, rounds=2), await week(client, members)

    async def leads_to():
        return (await card_of(client, ann)).json["tournament"]

    assert await leads_to() == next_week.id
    await today.start(1)
    assert await leads_to() == today.id
    await today.do("enter_result", round=1, table=1, places=[1, 2])
    assert await leads_to() == today.id
    wall_clock.move(3 * 3600)
    assert await leads_to() == next_week.id

    # A lesson that was made later keeps the card for a while, and a hidden trial not at all.
    lesson = await closed_week(client, members)
    trial = await closed_week(client, members)
    assert await leads_to() == trial.id
    await trial.call("PUT", "/hidden")
    assert await leads_to() == lesson.id
    wall_clock.move(3 * 3600)
    assert await leads_to() == next_week.id


async def test_a_shared_phone_and_a_lost_card(client):
    ann, boris = members = await add_members(client, *CLASS[:2])
    cup = await week(client, members)
    (game,) = await cup.start(1)
    guest = await ask(
        client, "POST", "/api/card/sign-in", {"code": boris["code"], "shared": True}, ann["token"]
    )
    assert (await card_of(client, guest)).json["member"] is None
    assert (await client.call("GET", game.path, token=guest["token"])).status == 200
    for reader in (guest, ann):
        reply = await client.call("GET", f"/api/members/{boris['id']}", token=reader["token"])
        assert reply.refusal == (403, "forbidden")

    new = (await cup.call("POST", "/players/2/card")).json
    assert new["token"] == (await ask(client, "GET", f"/api/members/{boris['id']}/card"))["token"]
    for old in (boris, guest):
        assert (await client.call("GET", game.path, token=old["token"])).refusal == (401, "bad_token")
    assert (await client.call("POST", "/api/card/sign-in", {"code": boris["code"]})).json[
        "code"
    ] == "wrong_code"
    assert (await card_of(client, new)).json["seat"]["game"] == game.id


async def test_an_assistant_never_gets_a_card_for_the_year(client):
    ann, boris = await add_members(client, *CLASS[:2])
    cup = await week(client, [ann])
    assistant, path = (await cup.appoint("assistant"))["token"], f"/api/tournaments/{cup.id}/players"
    entry = await client.call("POST", path, {"players": [{"member": boris["id"]}]}, assistant)
    assert entry.refusal == (403, "forbidden")
    spare = await ask(client, "POST", f"{path}/1/card", token=assistant)
    assert [(await card_of(client, each)).json["member"] for each in (spare, ann)] == [None, ann["id"]]
    assert (await client.call("GET", f"/api/members/{ann['id']}", token=spare["token"])).status == 403


async def test_which_cards_are_printed(client):
    lines = [{"name": name, "group": group} for name, group in zip(CLASS, "AABB", strict=True)]
    ann, boris, vera, gena = members = await add_members(client, *lines)
    await ask(client, "PATCH", f"/api/members/{gena['id']}", {"left": True})

    async def printed(query=""):
        sheet = (
            await client.call("GET", f"/club/sheets/cards{query}", token=ORGANISER_TOKEN)
        ).content.decode()
        return [each for each in members if each["name"] in sheet]

    assert await printed() == [ann, boris, vera]
    assert await printed("?group=B") == [vera]
    assert await printed(f"?player={ann['id']},{gena['id']}") == [ann, gena]


async def test_who_may_be_entered(client):
    cup = await Cup.create(client, players=0)
    (ann,) = await add_members(client, {"name": CLASS[0], "nickname": "Лиса", "group": "5А"})
    await cup.enter({"nickname": "Лиса"})
    entry = {"players": [{"member": ann["id"]}]}
    once, twice = [await cup.call("POST", "/players", entry, key="k") for _ in range(2)]
    assert once.json == twice.json
    assert [(card["nickname"], card["group"]) for card in once.json["cards"]] == [("Лиса 2", "5А")]
    for player, refusal in (
        ({"member": ann["id"]}, (409, "member_entered")),
        ({"member": "m-unknown"}, (404, "not_found")),
        ({"member": ann["id"], "name": "Other"}, (400, "malformed")),
    ):
        assert (await cup.call("POST", "/players", {"players": [player]})).refusal == refusal


async def test_a_corrected_name_reaches_events_but_not_those_where_it_was_erased(client):
    ann, _ = members = await add_members(client, *CLASS[:2])
    kept, erased = await closed_week(client, members), await closed_week(client, members)
    await erased.call("DELETE", "/names")
    await ask(client, "PATCH", f"/api/members/{ann['id']}", {"name": "Иванова Анна"})
    assert [(await cup.get())["players"][0]["name"] for cup in (kept, erased)] == [
        "Иванова Анна",
        ann["nickname"],
    ]


async def test_linking_a_player_gives_the_member_their_seat(client):
    cup = await Cup.create(client)
    (game,) = await cup.start(1)
    ann, boris = await add_members(client, "Аня Иванова", "Петров Борис")
    rows = (await cup.get("/members"))["players"]
    assert [(row["suggestions"], row["sure"]) for row in rows] == [
        ([ann["id"]], True),
        ([boris["id"]], False),
    ]

    async def link(cup, *pairs):
        links = [{"player": player, "member": member and member["id"]} for player, member in pairs]
        return await cup.call("PATCH", "/members", {"links": links})

    assert (await link(cup, (1, ann), (2, ann))).refusal == (409, "member_entered")
    assert (await link(cup, (1, boris), (2, ann))).status == 204
    assert (await client.call("GET", game.path, token=ann["token"])).status == 200
    assert (await link(cup, (2, None))).refusal == (409, "player_at_table")
    await first_seat_wins(game)
    await cup.finished(1)
    assert (await link(cup, (1, ann), (2, None))).status == 204
    assert (await card_of(client, ann)).json["player"]["number"] == 1
    assert (await card_of(client, boris)).refusal == (409, "no_event")
    assert (await client.call("GET", game.path, token=boris["token"])).refusal == (403, "forbidden")
    assert not (await ask(client, "GET", "/api/club"))["cards_in_use"]
    assert (await link(await week(client, [ann]), (1, boris))).refusal == (409, "link_fixed")
    assert (await ask(client, "GET", "/api/club"))["cards_in_use"]
