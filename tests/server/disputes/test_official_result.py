"""A game has one official result, wherever it is read."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from domain.tournament.regulations import VERSIONS
from replays.files import read_records
from replays.verify import verify
from server.cli.verify import describe
from server.tournaments.reconciler import Reconciler
from server.tournaments.scheduler import Scheduler
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually, server_here
from tests.support.process import ORGANISER_TOKEN

AS_PLAYED, REVERSED = [1, 2], [2, 1]


@pytest.fixture
def first_regulations(monkeypatch):
    monkeypatch.delitem(VERSIONS, 2)


async def played(client, **settings):
    cup = await Cup.create(client, 2, rounds=1, **settings)
    [game] = await cup.start(1)
    await first_seat_wins(game)
    await cup.finished(1)
    return cup, game


async def rule(game, verdict, places=None, reason="A wall was missed", **more):
    body = {"verdict": verdict, "places": places, "reason": reason, **more}
    reply = await game.call("POST", "/rulings", body, "organiser")
    assert reply.status == 201, reply.content
    return reply.json


async def now(game, who=None):
    return (await game.call("GET", "/result", None, who)).json


async def card(cup, seat=1):
    return (await cup.as_player((await cup.tables())[0]["players"][seat - 1])).json


async def page(game, path):
    return (await game.client.call("GET", path)).content.decode()


async def notes(game):
    records = map(json.loads, (await game.call("GET", "/replay")).content.splitlines())
    return [each["data"]["kind"] for each in records if each["type"] == "annotation"]


async def waiting_appeals(client):
    return (await client.call("GET", "/api/disputes", None, ORGANISER_TOKEN)).json["appeals"]


async def everywhere(cup, game):
    """The places by the table, the standings, the view, the official result and the list of games."""
    (table,), points = await cup.tables(), await cup.points()
    (listing,) = (await cup.client.call("GET", "/api/games")).json["games"]
    places = [
        table["result"]["places"],
        [1 if points[player] else 2 for player in table["players"]],
        (await game.call("GET", "")).json["result"]["places"],
        (await now(game))["result"]["places"],
        listing["result"]["places"],
    ]
    assert places == places[:1] * 5
    await cup.verified()
    return places[0]


async def test_a_ruling_on_a_closed_lesson_counts_once_it_is_opened_again(client):
    cup, game = await played(client)
    await cup.do("close")
    answer = await rule(game, "changed", REVERSED)
    assert (answer["applied"], answer["now"]["uncounted"]) == (False, "held")
    assert answer["now"]["result"]["places"] == AS_PLAYED
    await cup.do("reopen")
    assert await everywhere(cup, game) == REVERSED
    assert (await rule(game, "changed", REVERSED))["applied"]
    assert await everywhere(cup, game) == REVERSED


async def test_a_ruling_back_to_the_boards_result_replaces_a_typed_one(client):
    cup, game = await played(client)
    await cup.do("enter_result", round=1, table=1, places=REVERSED, note="Told by both")
    assert await everywhere(cup, game) == REVERSED
    assert [(await now(game, who))["reason"] for who in (1, None)] == ["Told by both", None]
    assert (await card(cup))["results"][0]["reason"] == "Told by both"
    assert "The places 2 1 were typed in." in await page(game, f"/api/games/{game.id}/scoresheet")
    replay = read_records((await game.call("GET", "/replay")).content)
    assert describe(verify(replay)).endswith("places [1, 2]; the organiser changed the places to [2, 1]")

    answer = await rule(game, "stands")
    assert (answer["applied"], answer["now"]["uncounted"]) == (False, "typed")
    assert "was typed in still counts" in answer["now"]["words"]["en"]["warning"]
    assert await everywhere(cup, game) == REVERSED
    assert (await rule(game, "changed", AS_PLAYED))["applied"]
    assert await everywhere(cup, game) == AS_PLAYED
    result = (await now(game))["result"]
    assert [each["source"] for each in (*result["earlier"], result)] == ["game", "organiser", "ruling"]
    assert (await notes(game)).count("result_entered") == 1


async def test_a_dismissal_changes_nothing_and_stands_restores_the_board(client):
    cup, game = await played(client)
    first, second = [(await game.call("POST", "/flags", {}, seat)).json["seq"] for seat in (1, 2)]
    await rule(game, "changed", REVERSED, flag=first)
    await rule(game, "dismissed", reason="Nothing in it", flag=second)
    assert await everywhere(cup, game) == REVERSED
    assert (await cup.get())["flagged_games"] == []
    assert (await game.call("GET", "")).json["ruling"]["places"] == REVERSED
    told = (await card(cup))["results"][0]
    winner, loser = [each["nickname"] for each in (await cup.get("/standings", None))["rows"]]
    assert told["changed_at"] and told["replaced"] and told["reason"] == "A wall was missed"
    assert told["text"]["en"].startswith(f"{winner} wins. An arbiter ruled so. Before that:")
    for path in (f"/audit/{game.id}", f"/disputes/{game.id}/{second}"):
        assert f"Places: 1 — {winner}, 2 — {loser}" in await page(game, path)

    await rule(game, "stands")
    assert await everywhere(cup, game) == AS_PLAYED


@pytest.mark.parametrize("version", [1, 2])
async def test_a_win_typed_over_a_running_game_is_never_shown_as_a_draw(client, monkeypatch, version):
    if version == 1:
        monkeypatch.delitem(VERSIONS, 2)
    cup = await Cup.create(client, 2, rounds=1)
    [game] = await cup.start(1)
    await cup.do("enter_result", round=1, table=1, places=REVERSED)
    assert await everywhere(cup, game) == REVERSED
    *_, ended, noted = map(json.loads, (await game.call("GET", "/replay")).content.splitlines())
    assert (ended["type"], noted["data"]["kind"], ended["time"]) == (
        "game_ended",
        "result_entered",
        noted["time"],
    )
    winner = (await cup.get("/standings", None))["rows"][0]["nickname"]
    assert f'<span class="result">{winner} wins.' in await page(game, f"/watch/{game.id}")
    told = (await card(cup))["results"][0]
    assert told["changed_at"] and not told["replaced"]


async def test_final_standings_are_revised_or_kept_by_the_organiser(client):
    cup, game = await played(client, preset="prize", appeal_seconds=0, check_in=False)
    await cup.do("close")
    assert not (await rule(game, "changed", REVERSED))["applied"]
    assert "so the organiser is asked" in await page(game, f"/audit/{game.id}")
    assert [each["game"] for each in (await cup.get())["held_rulings"]] == [game.id]
    assert (await cup.ask("revise_standings", games=[game.id], note=" ")).refusal == (400, "malformed")
    await cup.do("revise_standings", games=[game.id], note="The ruling in round 1")
    assert await everywhere(cup, game) == REVERSED

    await rule(game, "void", reason="Second thoughts")
    assert (await card(cup))["results"][0]["reason"] == "A wall was missed"
    await cup.do("keep_standings", game=game.id, note="Too late")
    assert await everywhere(cup, game) == REVERSED
    assert (await cup.get())["held_rulings"] == []

    late = await cup.as_player(1, "POST", "/appeals", {"round": 1})
    assert late.json["code"] == "tournament_closed"
    await cup.do("lodge_appeal", player=1, round=1, note="A week later")
    await eventually(lambda: waiting_appeals(client))
    await cup.do("answer_appeal", appeal=1, note="Upheld")
    await cup.do(
        "revise_standings", results=[{"round": 1, "table": 1, "places": AS_PLAYED}], note="An appeal"
    )
    assert await everywhere(cup, game) == AS_PLAYED
    for revisions in ((await cup.get("/standings", None))["revisions"], (await card(cup, 2))["revisions"]):
        assert [(each["number"], each["reason"]) for each in revisions] == [
            (1, "The ruling in round 1"),
            (2, "An appeal"),
        ]
    for sheet in ("diplomas", "take-home"):
        printed = await client.call("GET", f"/tournaments/{cup.id}/sheets/{sheet}", None, ORGANISER_TOKEN)
        assert b"Revised standings no. 2" in printed.content
    assert "revisions of the final standings: 2" in (await cup.verified()).describe()
    assert b"2,An appeal" in (await cup.call("GET", "/export/standings.csv")).content
    assert b"This result was typed in." in (await cup.call("GET", "/export/games.csv")).content


async def test_under_the_first_regulations_the_author_is_told_what_was_not_applied(client, first_regulations):
    async def uncounted(places):
        answer = await rule(game, "changed", places)
        assert answer["now"]["result"]["places"] == (await cup.tables())[0]["result"]["places"]
        assert answer["applied"] == (answer["now"]["uncounted"] is None)
        return answer["now"]["uncounted"]

    cup, game = await played(client)
    await cup.do("close")
    assert await uncounted(REVERSED) == "reopen"
    assert (await cup.ask("revise_standings", note="x")).json["code"] == "tournament_closed"
    await cup.do("reopen")
    assert await uncounted(REVERSED) == "type_it"
    await cup.do("enter_result", round=1, table=1, places=REVERSED)
    assert await everywhere(cup, game) == REVERSED
    assert await uncounted(AS_PLAYED) is None

    cup, game = await played(client, preset="prize", appeal_seconds=0, check_in=False)
    await cup.do("enter_result", round=1, table=1, places=REVERSED)
    assert await uncounted(AS_PLAYED) == "type_it"
    await cup.do("close")
    assert await uncounted(AS_PLAYED) == "final"


async def test_a_ruling_that_repeats_the_result_is_no_change_to_tell_of(client):
    cup, game = await played(client)
    assert (await rule(game, "changed", AS_PLAYED))["applied"]
    assert (await card(cup))["results"][0]["changed_at"] is None


async def test_a_ruling_on_a_game_that_was_taken_back_is_not_applied(client):
    cup, game = await played(client)
    await cup.do("take_back_round", round=1)
    answer = await rule(game, "changed", REVERSED)
    assert (answer["applied"], answer["now"]["uncounted"]) == (False, "not_in_event")


@pytest.mark.parametrize(("version", "noted"), [(1, 0), (2, 1)])
async def test_a_typed_result_without_its_note_counts_after_a_restart(tmp_path, monkeypatch, version, noted):
    """The release wrote no such note, and a crash may lose one. Only the second is made up for."""
    if version == 1:
        monkeypatch.delitem(VERSIONS, 2)
    async with server_here(tmp_path / "db") as client:
        cup, game = await played(client)
        with monkeypatch.context() as patch:
            patch.setattr("server.tournaments.reconciler.note_for", lambda state, game: None)
            await cup.do("enter_result", round=1, table=1, places=REVERSED)
    async with server_here(tmp_path / "db") as cup.client:
        game.client = cup.client
        await cup.do("close")
        result = (await now(game))["result"]
        assert (result["places"], result["source"]) == (REVERSED, "organiser")
        assert (await notes(game)).count("result_entered") == noted


async def test_a_level_knockout_game_says_why_the_higher_seed_goes_on(client):
    cup = await Cup.create(client, 2, format="knockout", drawn_game="higher_seed")
    [game] = await cup.start(1)
    await cup.do("stop_games", round=1)
    await cup.finished(1)
    await cup.do("enter_result", round=1, table=1, places=[1, 1])
    (table,) = await cup.tables()
    assert table["result"]["why"] == (await now(game))["result"]["why"] == ["higher_seed"]

    cup, game = await played(client, format="knockout")
    assert (await cup.tables())[0]["result"]["why"] == ["resignation"]
    assert (await card(cup))["results"][0]["text"]["ru"].endswith("Проигравший сдался.")


async def test_under_the_first_regulations_a_result_typed_after_a_ruling_settles_it(
    client, first_regulations, monkeypatch
):
    monkeypatch.setattr("server.tournaments.reconciler.note_for", lambda state, game: None)
    cup, game = await played(client)
    await rule(game, "void")
    await cup.do("enter_result", round=1, table=1, places=REVERSED)
    answer = await now(game)
    assert (answer["uncounted"], answer["result"]["places"]) == (None, REVERSED)


async def test_a_held_ruling_that_changes_only_an_absence_is_not_applied(client):
    cup, game = await played(client)
    await cup.do("enter_result", round=1, table=1, absent=[1, 2])
    await cup.do("close")
    answer = await rule(game, "changed", [1, 1])
    assert (answer["applied"], answer["now"]["uncounted"]) == (False, "held")


async def test_a_game_to_which_nobody_came_has_no_winner_in_its_own_log(client):
    cup = await Cup.create(client, 2, rounds=1)
    [game] = await cup.start(1)
    for player in (1, 2):
        await cup.do("withdraw", player=player)
    assert await cup.points() == {1: 0, 2: 0}
    own = (await game.call("GET", "")).json["result"]
    (listing,) = (await client.call("GET", "/api/games")).json["games"]
    assert own == listing["result"]
    assert (own["places"], own["absent"], own["why"]) == ([1, 1], [1, 2], ["absent"])
    assert "Nobody came, so nobody wins." in await page(game, f"/watch/{game.id}")
    assert "Absent: 1 2." in await page(game, f"/api/games/{game.id}/scoresheet")
    assert "seats [1, 2] were absent" in describe(
        verify(read_records((await game.call("GET", "/replay")).content))
    )
    await cup.verified()


async def test_a_table_that_starts_again_tells_what_came_before(client):
    cup, first = await played(client)
    await cup.do("restart_table", round=1, table=1, note="The wrong children")
    await first_seat_wins(cup.game((await cup.tables())[0]))
    (table,) = await cup.finished(1)
    assert [each["places"] for each in table["result"]["earlier"]] == [AS_PLAYED]
    told = (await card(cup))["results"][0]
    assert told["reason"] == "The wrong children"
    assert told["text"]["en"].endswith("wins. Won by resignation. The table was started again.")
    assert "The tournament does not count this game." in await page(first, f"/watch/{first.id}")


async def test_a_ruling_on_a_closed_event_outlasts_a_crash_before_its_report(tmp_path, monkeypatch):
    async def never(self, id):
        await asyncio.Event().wait()

    async def nothing(self, game):
        pass

    async with server_here(tmp_path / "db") as client:
        cup, game = await played(client)
        await cup.do("close")
        with monkeypatch.context() as patch:
            patch.setattr(Scheduler, "_step", never)
            patch.setattr(Reconciler, "hear", nothing)
            await rule(game, "changed", REVERSED)
            assert (await cup.get())["held_rulings"] == []
    async with server_here(tmp_path / "db") as cup.client:

        async def is_followed_up():
            with closing(sqlite3.connect(tmp_path / "db")) as database:
                return not database.execute("SELECT 1 FROM vault WHERE kind = 'follow_up'").fetchall()

        await eventually(is_followed_up)
        game.client = cup.client
        assert "held" in (await game.call("GET", "")).json["result"]["why"]
        assert [each["game"] for each in (await cup.get())["held_rulings"]] == [game.id]
