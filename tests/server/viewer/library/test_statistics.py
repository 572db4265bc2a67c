import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from projections.shares import share_of
from tests.server.tournaments.cup import NAMES, Cup, first_seat_wins
from tests.server.viewer.library.stock import STRIKE_THE_KNIGHT, bots_game, one_round
from tests.support.client import server_here
from tests.support.games import MEET_THE_KNIGHT
from tests.support.process import ORGANISER_TOKEN, ROOT, parobots


def opened(content):
    db = sqlite3.connect(":memory:")
    db.deserialize(content)
    return closing(db)


async def downloaded(client, query=""):
    return (await client.call("GET", f"/api/statistics/file?{query}", token=ORGANISER_TOKEN)).content


@pytest.mark.slow
async def test_the_command_the_button_and_the_page_agree_with_the_log_and_name_nobody(location, tmp_path):
    async with server_here(location) as client:
        cup = await Cup.create(client, players=4, title="Кубок 5Б", public_names="real")
        resigned, running = await cup.start(1)
        await first_seat_wins(resigned)
        await resigned.call("PUT", "/pins/1", {"text": "Заметка"}, "organiser")
        private = await one_round(client, MEET_THE_KNIGHT, private=True)
        games = [resigned, private, await one_round(client, STRIKE_THE_KNIGHT, "knights")]
        games += [await bots_game(client, seed) for seed in range(3)]
        records = [record for game in games for record in await game.records()]
        views = [await game.view() for game in games]
        sums = (await client.call("GET", "/api/statistics?private=true", token=ORGANISER_TOKEN)).json
        assert (await client.call("GET", "/api/statistics")).json["games"] == len(games) - 1
        assert (await client.call("GET", f"/api/statistics?tournament={cup.id}")).json["games"] == 1
        content = await downloaded(client)
        done = parobots("stats", "--db", location, "-o", tmp_path / "stats.db")
        await first_seat_wins(running)
        assert (await client.call("GET", f"/api/statistics?tournament={cup.id}")).json["games"] == 2
    assert done.returncode == 0, done.error
    written = (tmp_path / "stats.db").read_bytes()

    tokens = [card[field] for card in cup.cards.values() for field in ("token", "code")]
    nicknames = [player["name"] for view in views for player in view["players"]]
    for secret in (*NAMES, *nicknames, *tokens, "Кубок", "Заметка", "corridor", running.id, private.id):
        assert secret.encode() not in content + written, secret

    with opened(content) as db, opened(written) as same:
        assert list(db.iterdump()) == list(same.iterdump())

        def rows(query):
            return db.execute(query).fetchall()

        def data(type):
            return [record["data"] for record in records if record["type"] == type]

        assert rows("SELECT count(*) FROM games") == [(len(games),)]
        seats = [(p["golem"], p["damage"], v["places"][p["seat"] - 1]) for v in views for p in v["players"]]
        assert Counter(rows("SELECT golem, damage, place FROM seats")) == Counter(seats)
        counted = (len(data("round_started")), len(data("golem_moved")), sum(each[1] for each in seats))
        assert rows("SELECT count(*), sum(moves), sum(damage) FROM rounds") == [counted]
        drawn = Counter((each["seat"], each["card"]) for each in data("card_drawn"))
        assert Counter(rows("SELECT seat, card FROM cards")) == drawn != {}
        stuns = Counter((seat,) for each in data("knight_stunned") for seat in each["by"])
        assert Counter(rows("SELECT seat FROM stuns")) == stuns != {}

        won = [(golem, each["of"], each["count"]) for golem, each in sums["golems"].items()]
        assert rows("SELECT golem, games, wins FROM golem_wins") == won != []
        assert rows("SELECT games, wins FROM seat_wins") == [
            (each["of"], each["count"]) for each in sums["seats"]
        ]
        assert dict(rows("SELECT * FROM endings")) == sums["endings"]
        assert dict(rows("SELECT * FROM cards_drawn")) == sums["cards"]
        assert rows("SELECT * FROM round_totals") == [tuple(each.values()) for each in sums["rounds"]]

        queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/statistics.md").read_text("utf-8"), re.DOTALL)
        assert queries
        assert all(map(rows, queries))


@pytest.mark.slow
async def test_the_command_never_writes_over_a_servers_database(tmp_path):
    database = tmp_path / "db"
    async with server_here(database) as client:
        with opened(await downloaded(client)) as db:
            assert db.execute("SELECT count(*) FROM games").fetchall() == [(0,)]
    before = database.read_bytes()
    done = parobots("stats", "--db", database, "-o", database)
    assert (done.returncode, database.read_bytes()) == (2, before)
    assert "is a server's database" in done.error


def test_a_margin_reaches_the_further_end_of_wilsons_interval():
    # That of 5 in 10 is 0.2366 to 0.7634, and that of 0 in 10 ends at 0.2775.
    assert [share_of(count, 10).margin for count in (5, 0)] == [0.2634, 0.2775]
    assert share_of(0, 0).share is None
