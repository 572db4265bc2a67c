"""The list of events: its dates, its search, and hiding."""

import re
import time
from datetime import datetime

from server.tournaments.pages import event_list
from tests.server.tournaments.cup import Cup
from tests.server.tournaments.test_championships import Championship
from tests.support.client import server_here
from tests.support.process import ORGANISER_TOKEN


async def titles(client, query="", token=None):
    reply = await client.call("GET", f"/api/tournaments?{query}", token=token)
    return [each["title"] for each in reply.json["tournaments"]]


async def test_an_event_is_shown_and_found_by_the_days_of_its_rounds(client, wall_clock):
    def go_to(*day):
        wall_clock.move(datetime(*day, 12).timestamp() - time.time_ns() / 1e9)

    go_to(2127, 2, 25)
    cup = await Cup.create(client, title="Ёлка: week 2", cardboard=True)
    for round, day in ((1, 14), (2, 21)):
        go_to(2127, 3, day)
        await cup.start(round)
        await cup.do("enter_result", round=round, table=1, places=[1, 2])
    go_to(2127, 5, 3)
    await Cup.create(client, title="Week 12 <b>")

    page = (await client.call("GET", "/tournaments")).content.decode()
    assert "14 March 2127 – 21 March 2127" in page and "3 May 2127" in page and "February" not in page
    for words in ("елка", "WEEK 2", "march", "14 марта", "март 2127", "21.03.2127", "2127-03"):
        assert await titles(client, f"find={words}") == [(await cup.get())["settings"]["title"]], words
    assert len(await titles(client, "find=week&unknown=1")) == 2
    assert await titles(client, "find=week 7") == []
    found = (await client.call("GET", "/tournaments?find=<b>&lang=ru")).content.decode()
    assert "3 мая 2127" in found and "Ёлка" not in found and "<b>" not in found
    assert (await client.call("GET", f"/api/tournaments?find={'a' * 101}")).refusal == (400, "malformed")


async def test_a_hidden_event_stays_off_the_list_and_changes_in_nothing_else(tmp_path):
    async with server_here(tmp_path / "db") as client:
        trial, _ = await Cup.create(client, title="Trial"), await Cup.create(client, title="Cup")
        before = await trial.get("/events")
        for _ in range(2):
            assert (await trial.call("PUT", "/hidden")).status == 204
        assert (await Cup(client, "0" * 12).call("PUT", "/hidden")).refusal == (404, "not_found")
    async with server_here(tmp_path / "db") as client:
        trial.client = client
        assert await titles(client) == await titles(client, token=ORGANISER_TOKEN) == ["Cup"]
        assert await titles(client, "hidden=true", ORGANISER_TOKEN) == ["Trial"]
        assert trial.id.encode() not in (await client.call("GET", "/tournaments?hidden=true")).content
        assert await trial.get("/events") == before and (await trial.as_player(1)).status == 200
        await trial.call("DELETE", "/hidden")
        assert sorted(await titles(client)) == ["Cup", "Trial"]


async def test_a_championship_stands_once_and_is_hidden_whole(client, wall_clock, monkeypatch):
    async def page(query=""):
        text = (await client.call("GET", f"/tournaments?{query}")).content.decode()
        return re.findall(r'<h2><a href="/(\w+)/\w+">(.*?)</a>', text), re.findall(r"start=(\d+)", text)

    await Cup.create(client, title="Lesson")
    wall_clock.move(1)
    championship = await Championship.create(client, ("Juniors", "Seniors"))
    whole, lesson = ("championships", "Cup"), ("tournaments", "Lesson")
    assert await page() == ([whole, lesson], []) and await page("find=seniors") == ([whole], [])
    monkeypatch.setattr(event_list, "EVENTS_ON_A_PAGE", 1)
    assert await page() == ([whole], ["1"]) and await page("start=7") == ([lesson], ["0"])

    await championship.sections[1].call("PUT", "/hidden")
    await championship.call("POST", "/sections", {"name": "Late"})
    assert await titles(client) == ["Lesson"]
    await championship.sections[0].call("DELETE", "/hidden")
    assert await titles(client) == ["Cup · Juniors", "Cup · Seniors", "Cup · Late", "Lesson"]
