"""`impact`, as a user calls it."""

import asyncio
import json

import pytest
from click.testing import CliRunner

from replays.files import write_records
from server.cli import parobots
from tests.domain.random_games import random_game
from tests.server.tournaments.cup import first_seat_wins
from tests.server.tournaments.test_championships import ROSTER, Championship
from tests.support.client import server_here


def call(*arguments):
    return CliRunner().invoke(parobots, list(map(str, arguments)), catch_exceptions=False)


def games_of(*arguments):
    result = call("impact", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["games"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("impact") / f"{seed}.jsonl" for seed in range(12)]
    for seed, path in enumerate(paths):
        path.write_bytes(write_records(random_game(seed).records()))
    return list(map(str, paths))


def test_it_agrees_with_whatif_game_by_game(files):
    results = set()
    for change in (("--option", "rounds=1"), ("--option", "knights_at_start=all"), ("--rules", "balanced")):
        for file, game in zip(files, games_of(*files, *change), strict=True):
            told = json.loads(call("whatif", file, *change, "--json").stdout)
            played, imagined = told["played"], told["imagined"]
            assert (game["source"], game["parts_at"]) == (file, played["event"] and played["event"]["seq"])
            assert (game["result"] == "unknown") == (imagined["places"] is None)
            assert (game["result"] == "same") == (imagined["places"] == played["places"])
            results.add(game["result"])
    assert results == {"same", "changed", "unknown"}


def test_no_change_reports_no_game(files):
    assert (
        call("impact", *files).stdout == "0 of 12 games part. Results: 12 the same, 0 changed, 0 unknown.\n"
    )


def test_a_file_that_cannot_be_read_is_named_and_the_rest_go_on(files, tmp_path):
    result = call("impact", tmp_path / "lost.jsonl", files[0])
    assert result.exit_code == 2 and "lost.jsonl" in result.stderr and "of 1 games" in result.stdout


def test_an_archive_and_its_database_give_the_same_games_by_id(tmp_path):
    database, archive, whole = str(tmp_path / "club.db"), tmp_path / "cup.zip", tmp_path / "sections.zip"

    async def play():
        async with server_here(database) as client:
            championship = await Championship.create(client, rounds=1)
            await championship.enter(ROSTER)
            cup = championship.sections[1]
            [game] = await cup.start(1)
            await first_seat_wins(game)
            await cup.finished(1)
            archive.write_bytes((await cup.call("GET", "/archive")).content)
            whole.write_bytes((await championship.call("GET", "/archive")).content)
            return game.id

    id = asyncio.run(play())
    [game] = games_of(archive, "--option", "knights_at_start=all")
    assert game["source"] == id and game["parts_at"]
    assert games_of(whole, "--option", "knights_at_start=all") == [game]
    assert games_of("--db", database, "--option", "knights_at_start=all") == [game]
