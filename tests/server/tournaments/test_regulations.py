"""The server asks a tournament's own format, regulations and ruleset."""

from domain.rulesets import Ruleset, registered
from domain.tournament.formats import FORMATS
from tests.domain.tournament.ladder import Ladder
from tests.domain.tournament.second_regulations import make_current
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import server_here


async def test_a_fourth_format_is_offered_run_and_listed(client, monkeypatch):
    monkeypatch.setitem(FORMATS, "ladder", Ladder())
    offered = (await client.call("GET", "/api/tournament-presets")).json["formats"]
    assert offered["knockout"]["title"] == {"en": "Knockout", "ru": "На выбывание"}
    cup = await Cup.create(client, 3, format="ladder")
    for round in (1, 2, 3):
        (game,) = await cup.start(round)
        await first_seat_wins(game)
        await cup.finished(round)
    await cup.do("close")

    assert (await cup.get())["format"] == offered["ladder"]
    assert (await cup.verified()).games == 3
    assert b"Ladder" in (await client.call("GET", "/tournaments")).content


async def test_an_unknown_format_is_malformed(client):
    cup = await Cup.create(client)
    reply = await cup.call("PATCH", "/settings", {"settings": {"format": "ladder"}})
    assert reply.refusal == (400, "malformed")
    assert "'ladder' is not one of swiss" in reply.json["detail"]


async def test_each_tournament_plays_on_under_what_it_began_with(client, monkeypatch):
    class Later(Ruleset):
        name = "knights-later"

    async def first_round(cup):
        """The second seat never comes, and is withdrawn."""
        await cup.start(1)
        await cup.do("withdraw", player=(await cup.tables())[0]["players"][1])
        (table,) = await cup.finished(1)
        assert (await cup.verified()).games == 1
        view = await cup.get()
        return view["regulations"], view["ruleset"], table["result"]["absent"]

    old = await Cup.create(client)
    version = make_current(monkeypatch)
    with registered(Later()):
        new = await Cup.create(client)
        assert await first_round(old) == (version - 1, "knights-1", [2])
        assert await first_round(new) == (version, "knights-later", [])


async def test_a_tournament_of_an_unknown_version_is_refused_and_hides_no_other(tmp_path, monkeypatch):
    async with server_here(tmp_path / "db") as client:
        known = await Cup.create(client)
        with monkeypatch.context() as patch:
            version = make_current(patch)
            newer = await Cup.create(client)
    async with server_here(tmp_path / "db") as client:
        newer.client = client
        for reply in (await newer.call("GET"), await newer.ask("start_round", round=1)):
            assert reply.refusal == (409, "unknown_regulations")
            assert f"Version {version} of the regulations is unknown" in reply.json["detail"]
        assert b"Upgrade the server" in (await client.call("GET", f"/tournaments/{newer.id}")).content
        listed = (await client.call("GET", "/api/tournaments")).json["tournaments"]
        assert known.id in [each["id"] for each in listed]
