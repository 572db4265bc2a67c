"""The search, against a scan of the log that shares no code with the index."""

import asyncio
from collections import defaultdict
from itertools import combinations_with_replacement

import pytest

from projections.read_models.library import MODEL
from server.store import open_store
from server.store.keys import FOLLOWERS
from server.store.read_models import ReadModels
from server.viewer.library import catching_up
from server.viewer.library.filters import RECORD_TYPES
from server.viewer.library.wording import RECORD_KINDS
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.server.viewer.library.stock import STRIKE_THE_KNIGHT, bots_game, found, one_round, search
from tests.support.client import eventually, server_here
from tests.support.games import CORRIDOR, MEET_THE_KNIGHT, STAND_STILL, program
from tests.support.process import ORGANISER_TOKEN


async def scanned(games):
    """For each search that finds anything, the `seq`s in each game."""
    hits = defaultdict(lambda: defaultdict(list))
    for game in games:
        view = await game.view()
        standing = [(each["damage"], each["seat"]) for each in view["players"] if not each["out"]]
        places = view["places"] or [None] * 4
        parted = any(a == b and places[i - 1] != places[j - 1] for a, i in standing for b, j in standing)
        for record in await game.records():
            event, data = ("event", record["type"]), record["data"]
            rules = [("rule", data["rule"])] if "rule" in data else []
            rules += [("rule", "G3")] if record["type"] == "game_ended" and parted else []
            searches = [(event,), *((rule,) for rule in rules), *((rule, event) for rule in rules)]
            if record["type"] == "card_drawn":
                searches += [(("card", data["card"]), *others) for others in [(), *searches]]
            for each in searches:
                hits[each][game.id].append(record["seq"])
    return hits


async def assert_finds(client, hits):
    for filters, wanted in hits.items():
        games = (await search(client, **dict(filters)))["games"]
        assert {game["id"]: game["matches"] for game in games} == wanted, filters


async def is_free(store):
    return not (store.shared and await store.is_served())


@pytest.mark.slow
async def test_results_equal_a_scan_of_the_log_before_and_after_a_rebuild(location):
    async with server_here(location, rates_on=False) as client:
        games = [await bots_game(client, seed, players=2 + seed % 3) for seed in range(3)]
        games += [await one_round(client, MEET_THE_KNIGHT, card=card) for card in ("dragon", "thief")]
        games += [await one_round(client, STRIKE_THE_KNIGHT, rule) for rule in ("knights", "none")]
        await games[-1].call("POST", "/flags", {}, 1)
        hits = await scanned(games)
        assert (await games[4].view())["status"] == "playing"
        assert list(hits[(("rule", "G3"),)]) == [games[5].id]
        assert len(hits) > 80
        await assert_finds(client, hits)
        assert await found(client, card="dragon", event="golem_moved") == set()
    async with open_store(location, "write") as store:
        await eventually(lambda: is_free(store))
        await ReadModels(store).rebuild()
    async with server_here(location, rates_on=False) as client:
        await assert_finds(client, hits)


async def test_two_running_games_that_differ_only_in_secrets_are_found_alike(client):
    games = []
    for seed, later, barrel, unrun in (
        ("one", "rock", "bomb", "back"),
        ("other", "dragon", "tools", "attack"),
    ):
        decks = {"event": ["market", later], "luck": ["none"], "barrel": [barrel]}
        games.append(game := await client.new_game(seed=seed, decks=decks, position=CORRIDOR))
        await game.give(1, program("forward", "left", "right", unrun))
        await game.give(2, "default" if seed == "one" else program("wait", "left", "attack", "back"))
        assert (await game.view())["waiting"] == [{"seat": 1, "ask": "market"}]
    searches = [*await scanned(games), (("card", "rock"),), (("card", "dragon"),), (("rule", "D3"),)]
    for filters in searches:
        answer = await search(client, details="true", **dict(filters))
        seen = {game["id"]: (game["matches"], answer["details"][game["id"]]) for game in answer["games"]}
        assert seen.get(games[0].id) == seen.get(games[1].id), filters
    assert await found(client, card="market") == {game.id for game in games}


async def test_older_games_are_indexed_and_a_search_says_while_that_lasts(tmp_path, monkeypatch):
    async with server_here(tmp_path / "db") as client:
        game = await one_round(client, MEET_THE_KNIGHT)
    async with open_store(str(tmp_path / "db"), "write") as store:
        await store.forget_progress(MODEL.name)
    may_fold, fold = asyncio.Event(), ReadModels._build_on

    async def held(self, model, *others):
        if model is MODEL:
            await may_fold.wait()
        await fold(self, model, *others)

    monkeypatch.setattr(ReadModels, "_build_on", held)
    async with server_here(tmp_path / "db") as client:
        with monkeypatch.context() as impatient:
            impatient.setattr(catching_up, "MAX_SECONDS_FOR_THE_INDEX", 0.01)
            early = await client.call("GET", "/api/games?card=rock")
            assert early.json == {"games": [], "next": None, "indexing": True}
            assert (await client.call("GET", "/api/statistics")).refusal == (409, "indexing")
        assert await found(client) == {game.id}
        may_fold.set()
        await client.app[FOLLOWERS].catch_up(MODEL)
        assert await found(client, card="rock") == {game.id}


async def test_the_filters_on_whole_games_combine_and_page(location):
    async with server_here(location) as client:
        cup = await Cup.create(client, players=4)
        resigned, running = await cup.start(1)
        await first_seat_wins(resigned)
        level = await one_round(client, STAND_STILL)
        ruled = await one_round(client, MEET_THE_KNIGHT)
        await level.call("POST", "/flags", {"at": 3}, 1)
        ruling = await ruled.call("POST", "/rulings", {"verdict": "void", "reason": "So."}, "organiser")
        everything = (await search(client))["games"]
        assert all("matches" not in game for game in everything)
        middle = everything[1]["created_at"]
        for filters, games in (
            ({"tournament": cup.id}, [resigned, running]),
            ({"tournament": cup.id, "status": "playing"}, [running]),
            ({"tournament": cup.id, "event": "player_resigned"}, [resigned]),
            ({"tournament": cup.id, "card": "rock"}, []),
            ({"tournament": "unknown"}, []),
            ({"ending": "resignation"}, [resigned]),
            ({"ending": "level", "golem": "spear", "player": "лиса"}, [level]),
            ({"golem": "armoured", "player": "лиса"}, []),
            ({"dispute": "any"}, [level, ruled]),
            ({"dispute": "waiting"}, [level]),
            ({"dispute": "ruled"}, [ruled]),
        ):
            assert await found(client, **filters) == {game.id for game in games}, filters
        assert await found(client, since=middle) == {g["id"] for g in everything if g["created_at"] >= middle}
        assert await found(client, until=middle) == {g["id"] for g in everything if g["created_at"] < middle}
        disputed = {game["id"]: game["matches"] for game in (await search(client, dispute="any"))["games"]}
        assert disputed == {level.id: [3], ruled.id: [ruling.json["seq"]]}

        paged, cursor = [], {}
        while cursor.get("cursor", True):
            page = await search(client, event="game_created", limit=3, **cursor)
            paged, cursor = paged + page["games"], {"cursor": page["next"]}
        assert paged == [game | {"matches": [1]} for game in everything]


async def test_only_the_organiser_finds_real_names_and_private_games(client):
    cup = await Cup.create(client, players=4, public_names="nicknames")
    tables = await cup.start(1)
    private = await one_round(client, MEET_THE_KNIGHT, private=True)
    assert await found(client, card="rock") == set()
    assert await found(client, ORGANISER_TOKEN, card="rock", private="true") == {private.id}

    assert await found(client, player="елкин") == set()
    [game] = (await search(client, ORGANISER_TOKEN, player="гена  елкин", real_names="true"))["games"]
    assert "Ёлкин Гена" in game["players"]
    assert game["id"] in {table.id for table in tables}
    [public] = [each for each in (await search(client))["games"] if each["id"] == game["id"]]
    assert "Ёлкин Гена" not in public["players"]
    assert await found(client, player=public["players"][0].upper()) == {game["id"]}

    assert (await cup.call("DELETE", "/players/4/name")).status == 204
    assert await found(client, ORGANISER_TOKEN, player="елкин", real_names="true") == set()


async def test_a_typed_name_is_found_in_every_seat(location):
    async with server_here(location) as client:
        names = ['Аня "А"', "Боря\\", "Вера", "Гоша"]
        game = await client.new_game(players=[{"name": f"Seat {seat}"} for seat in "1234"])
        for person, name in zip((await client.games.get(game.id)).persons, names, strict=True):
            await client.games.rename(person, name)
        await one_round(client, STAND_STILL)
        for name in names:
            assert await found(client, player=name) == {game.id}, name
            assert await found(client, player=name, nicknames="true") == set(), name


async def test_a_slip_is_named_and_typed_text_stays_text(location):
    async with server_here(location) as client:
        await one_round(client, STAND_STILL)
        for field, value in (
            ("card", "Dargon"),
            ("rule", "Z9"),
            ("event", "moved"),
            ("tournament", "' OR 1"),
        ):
            reply = await client.call("GET", "/api/games", params={field: value})
            assert reply.refusal == (400, "malformed")
            assert field in reply.json["detail"]
        for typed in ("%", "_", "' OR 1=1 --", "\0", "?"):
            assert await found(client, player=typed) == set(), typed


async def test_no_search_reads_a_whole_table(client, monkeypatch):
    await one_round(client, MEET_THE_KNIGHT)
    await (await Cup.create(client, players=4)).start(1)
    asked, query = [], client.store.query
    monkeypatch.setattr(client.store, "query", lambda *each: asked.append(each) or query(*each))
    filters = {"card": "rock", "rule": "G1", "event": "card_drawn", "tournament": "t", "player": "otter"}
    filters |= {"golem": "spear", "ending": "level", "dispute": "any"}
    for chosen in combinations_with_replacement(filters.items(), 2):
        await search(client, details="true", **dict(chosen))
    assert await found(client, ORGANISER_TOKEN, player="а", real_names="true")
    steps = {
        step for sql, *values in list(asked) for *_, step in await query(f"EXPLAIN QUERY PLAN {sql}", *values)
    }
    assert {step for step in steps if step.startswith("SCAN") and "json_each" not in step} == {"SCAN seen"}
    assert not [step for step in steps if step.endswith("(kind=?)")]


def test_every_type_of_record_can_be_chosen_on_the_page():
    assert sorted(RECORD_KINDS) == sorted(RECORD_TYPES)
