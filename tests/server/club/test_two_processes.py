"""Another process writes between a change's reading and its commit."""

import asyncio
from functools import partial

from server.club.schemas import NewMember
from server.club.service import Club
from server.games.keys import GAMES
from server.identity.members import MEMBERS, Holder, entries_of, link, members_in
from server.identity.people import REAL_NAMES
from server.identity.seasons import delete_season
from server.runtime.context import RUNTIME
from server.store.base import Write
from server.store.keys import FOLLOWERS
from server.tournaments.service import TOURNAMENTS
from tests.server.tournaments.cup import Cup
from tests.server.tournaments.test_championships import Championship
from tests.support.club import add_members, ask, closed_week, new_season
from tests.support.process import ORGANISER_TOKEN


def before_the_next_write(client, monkeypatch, other):
    """`other` gets a club that shares the store and no lock of the club's."""
    app, write = client.app, client.store.write

    async def overtaken(changes):
        monkeypatch.setattr(client.store, "write", write)
        await other(Club(app[GAMES], app[TOURNAMENTS], app[RUNTIME].workers, app[FOLLOWERS]))
        await write(changes)

    monkeypatch.setattr(client.store, "write", overtaken)


async def test_two_imports_add_a_child_once(client, monkeypatch):
    before_the_next_write(
        client, monkeypatch, lambda club: club.members.take_list([NewMember("Ким Ян")], "en")
    )
    (member,) = await add_members(client, "Ким Ян")
    assert list(await MEMBERS.list(client.store)) == [member["id"]]


async def test_a_correction_does_not_bring_an_erased_member_back(client, monkeypatch):
    id = (await add_members(client, "Ким Ян"))[0]["id"]
    before_the_next_write(
        client, monkeypatch, lambda club: club.members.revise(partial(club.members.erase, id, Write()))
    )
    reply = await client.call("PATCH", f"/api/members/{id}", {"group": "6А"}, ORGANISER_TOKEN)
    assert reply.refusal == (404, "not_found")
    assert (await MEMBERS.get(client.store, id)).name == ""


async def test_a_member_who_has_just_been_entered_is_not_linked_as_well(client, monkeypatch):
    cup, id = await Cup.create(client), (await add_members(client, "Ким Ян"))[0]["id"]
    entry = Write(claims=link(id, Holder(cup.id, 2), 0, entered=True))
    before_the_next_write(client, monkeypatch, lambda _: client.store.write(entry))
    reply = await cup.call("PATCH", "/members", {"links": [{"player": 1, "member": id}]})
    assert reply.refusal == (409, "member_entered")
    assert await members_in(client.store, cup.id) == {2: id}
    assert await entries_of(client.store, id) == [(cup.id, 2)]


async def test_a_member_who_is_entered_in_two_sections_at_once_is_in_one(client):
    championship, id = await Championship.create(client), (await add_members(client, "Ким Ян"))[0]["id"]
    body = {"players": [{"member": id}]}
    replies = await asyncio.gather(*(cup.call("POST", "/players", body) for cup in championship.sections))
    assert sorted(reply.status for reply in replies) == [201, 409]
    assert len(await entries_of(client.store, id)) == 1


async def test_a_member_who_is_erased_as_they_are_entered_stays_out(client, monkeypatch):
    cup, id = await Cup.create(client, 0), (await add_members(client, "Ким Ян"))[0]["id"]
    before_the_next_write(client, monkeypatch, lambda _: ask(client, "POST", "/api/erasures", {"member": id}))
    assert (await cup.call("POST", "/players", {"players": [{"member": id}]})).refusal == (404, "not_found")
    assert await REAL_NAMES.list(client.store) == {}


async def test_a_member_who_is_entered_as_they_are_erased_loses_that_name_too(client, monkeypatch):
    cup, id = await Cup.create(client, 0), (await add_members(client, "Ким Ян"))[0]["id"]
    before_the_next_write(client, monkeypatch, lambda _: cup.enter({"member": id}))
    await ask(client, "POST", "/api/erasures", {"member": id})
    assert await entries_of(client.store, id) == [(cup.id, 1)]
    assert await REAL_NAMES.list(client.store) == {}


async def test_an_event_that_joins_a_season_as_it_is_deleted_is_in_none(client, monkeypatch):
    members, season = await add_members(client, "Ким Ян", "Ли Яна"), await new_season(client)
    before_the_next_write(client, monkeypatch, lambda _: delete_season(client.store, season))
    cup = await closed_week(client, members, season)
    progress = await ask(client, "GET", f"/api/members/{members[0]['id']}/progress")
    assert (progress["season"], [each["tournament"] for each in progress["events"]]) == (None, [cup.id])
