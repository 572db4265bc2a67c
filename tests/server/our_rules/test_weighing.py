"""Impact and balance, as the pages ask for them and as the commands print them."""

import asyncio
import json
from html import unescape
from urllib.parse import quote

import aiohttp
import pytest

from domain.club_rules import BALANCED
from domain.rulesets import current_ruleset
from server.bots.balance import BotGame, balance_of
from tests.server.cli.test_impact import call
from tests.server.tournaments.cup import Cup
from tests.support.client import server_here
from tests.support.process import ORGANISER_TOKEN

ONE_ROUND = {"options": {"rounds": 1}}


async def ask(client, path, **body):
    reply = await client.call("POST", path, body, ORGANISER_TOKEN)
    assert reply.status == 200, reply.content
    return reply.json


async def won_in_the_second_round(game):
    """Under ONE_ROUND it is a draw."""
    for seat, command in ((1, "default"), (2, "default"), (2, "resign")):
        assert (await game.give(seat, command)).status == 200


def points_of(standings):
    return sorted((move["points"], move["imagined_points"]) for move in standings["moves"])


@pytest.mark.slow
async def test_the_page_and_the_command_move_the_same_standings_and_a_ruling_stays(tmp_path):
    async with server_here(tmp_path / "db") as client:
        cup = await Cup.create(client, players=6, rounds=1, options={"rounds": 2})
        played, ruled, running = await cup.start(1)
        for game in (played, ruled):
            await won_in_the_second_round(game)
        ruling = {"verdict": "changed", "places": [2, 1], "reason": "A wrong phone."}
        assert (await ruled.call("POST", "/rulings", ruling, "organiser")).status < 300
        assert set((await ask(client, "/impact/games"))["games"]) == {played.id, ruled.id}
        [hidden] = (await ask(client, "/impact/play", rules=ONE_ROUND, games=[running.id]))["games"]
        assert (hidden["impact"], hidden["fault"]) == (None, "The game has not ended yet.")
        await running.give(1, "default")
        await running.give(2, "resign")
        await cup.finished(1)

        archive = tmp_path / "cup.zip"
        archive.write_bytes((await cup.call("GET", "/archive")).content)
        form = aiohttp.FormData()
        form.add_field("file", archive.read_bytes(), filename="cup.zip")
        door = await client.call("POST", "/impact", data=form, allow_redirects=False)
        opened = door.headers["Location"].partition("=")[2]
        for among in ({"tournament": cup.id}, {"archive": opened}):
            ids = (await ask(client, "/impact/games", **among))["games"]
            unchanged = (await ask(client, "/impact/play", rules={}, games=ids, among=among))["games"]
            assert [(each["differs"], each["fault"]) for each in unchanged] == [(False, None)] * 3
            games = (await ask(client, "/impact/play", rules=ONE_ROUND, games=ids, among=among))["games"]
            places = {each["game"]: each["impact"]["imagined"] for each in games if each["differs"]}
            assert places == {played.id: [1, 1], ruled.id: [1, 1]}
            standings = await ask(client, "/impact/standings", among=among, places=places)
            assert {(1, 0.5), (0, 0.5)} == {pair for pair in points_of(standings) if pair[0] != pair[1]}
            assert sum(was != now for was, now in points_of(standings)) == 2
        query = f"archive={opened}&game={played.id}&tab=whatif&run=1&rules={quote(json.dumps(ONE_ROUND))}"
        assert b"data-changes" in (await client.call("GET", f"/audit?{query}")).content

    rules = tmp_path / "rules.json"
    rules.write_text(json.dumps(ONE_ROUND))
    for source in ([archive], ["--db", tmp_path / "db"]):
        told = json.loads(
            (await asyncio.to_thread(call, "impact", *source, "--rules", rules, "--json")).stdout
        )
        assert [each["moves"] for each in told["standings"]] == [standings["moves"]]


async def test_a_dispute_about_a_house_ruling_is_one_link_from_the_other_reading(client):
    tiles = [{"at": [0, 0], "exits": "E"}, {"at": [1, 0], "exits": "W"}]
    golems = [{"at": [x, 0], "facing": facing, "golem": "sword"} for x, facing in enumerate("EW")]
    game = await client.new_game(
        position={"tiles": tiles, "golems": golems},
        options={"rounds": 1},
        box={"golems": {"sword": {"lines": 1}}},
    )
    for seat in (1, 2):
        await game.give(seat, {"type": "program", "lines": [["forward"]]})
    stayed = next(record["seq"] for record in await game.records() if record["data"].get("rule") == "M6")
    flag = (await game.call("POST", "/flags", {"at": stayed}, seat=1)).json["seq"]
    report = (await client.call("GET", f"/disputes/{game.id}/{flag}", token=ORGANISER_TOKEN)).content.decode()
    link = unescape(report.partition('" data-other-reading')[0].rpartition('href="')[2])
    assert "head_on=swap" in link
    page = (await client.call("GET", link)).content.decode()
    assert "Golems that meet head-on — change places" in page and 'id="outcome"' in page


@pytest.mark.slow
async def test_the_page_plays_the_games_that_the_command_does(client, tmp_path):
    played = []
    for _ in range(2):
        answer = await ask(client, "/our-rules/balance", rules={}, bot="easy", played=played)
        played += answer["played"]
    told = await asyncio.to_thread(call, "balance", "--bot", "easy", "--games", 2, "--json")
    assert json.loads(told.stdout) == answer["balance"] and answer["balance"]["games"] == 6


def test_wins_are_counted_by_golem_and_by_seat_among_the_decided_games():
    def game(golems, winner, rounds, event_cards=0):
        return BotGame(golems, winner, rounds, event_cards, 0, 0, 0, 0)

    one_way, other_way = ("sword", "spear"), ("spear", "sword")
    measured = balance_of(
        [game(one_way, 1, 1, 3), game(other_way, 2, 3), game(other_way, 1, 3), game(one_way, 0, 4)]
    )
    pair = measured.pairs[0]
    assert (pair.golem, pair.against, pair.wins.count, pair.wins.of) == ("sword", "spear", 2, 3)
    assert [seat.count for seat in measured.seats] == [2, 1] and measured.pairs[1].wins.share is None
    assert (measured.level.share, measured.median_rounds, measured.rounds) == (0.25, 3, [1, 0, 2, 1])
    cards = measured.in_play["event_cards"]
    assert (cards.per_game, cards.games.share) == (0.75, 0.25)


def test_the_balanced_set_changes_no_printed_rule_and_knights_can_hurt_every_golem():
    BALANCED.check()
    box, options, standard = BALANCED.full_box(), BALANCED.full_options(), current_ruleset().box
    assert BALANCED.trimmed() == BALANCED
    assert (options.stunned_knights, options.tie_break) == ("gone", "knights")
    assert box.event["knight"] == 4 and all(box.event[card] for card in standard.event)
    assert all(any(box.event[card] for card in golem.broken_by) for golem in box.golems.values())
