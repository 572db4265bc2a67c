"""`explain`, `whatif`, and `verify` with receipts or a database, as a user calls them."""

import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from click.testing import CliRunner

from domain.annotations import Official, Ruled, VaultRef
from replays.files import read_records, write_records
from replays.game_records import seal_game
from replays.record import Head
from replays.scoresheet import write_scoresheet
from server.cli import parobots as commands
from server.cli import verify_database
from tests.domain.kit import given
from tests.support.process import ORGANISER_TOKEN, parobots


def call(*arguments):
    """In this process, for speed. `parobots` starts a real one."""
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture
def game():
    return given("| 1>   K  | <2 |", rounds=1).when(seat1="attack / forward / forward")


@pytest.fixture
def replay(game, tmp_path):
    (tmp_path / "game.jsonl").write_bytes(write_records(game.records()))
    return tmp_path / "game.jsonl"


def test_explain_gives_the_chain_and_the_rules_in_both_languages(replay):
    status, listed = call("explain", replay, "--kind", "golem_blocked", "--seat", 1)
    assert status == 0 and len(listed.splitlines()) == 1
    _, english = call("explain", replay, "--seq", listed.split()[0])
    assert "a wall was in the way. [M2]" in english and "(printed rules) A Golem cannot walk" in english
    russian = parobots("explain", "-", "--round", 1, "--line", 3, "--lang", "ru", stdin=replay.read_bytes())
    assert "на пути стена. [M2]" in russian.stdout.decode()
    _, as_json = call("explain", replay, "--rule", "f3", "--json")
    assert [why["kind"] for why in json.loads(as_json)["explanations"]] == ["knight_stunned"]


@pytest.mark.parametrize(
    "arguments",
    [
        "--seq 999",
        "--seq 0",
        "--round 2",
        "--round 1 --line 5",
        "--seat 3",
        "--rule Z9",
        "--kind x",
        "--lang fr",
    ],
)
def test_explain_refuses_a_moment_that_is_not_there(replay, arguments):
    assert call("explain", replay, *arguments.split())[0] == 2


def test_a_changed_replay_is_not_explained_or_played_again(replay):
    replay.write_bytes(replay.read_bytes().replace(b'"to_supply":false', b'"to_supply":true'))
    for arguments in (["explain", "--round", 1, "--line", 1], ["whatif", "--option", "rounds=2"]):
        done = parobots(*arguments, replay)
        assert (done.returncode, done.stdout) == (1, b"") and "fails at seq" in done.error


def test_a_what_if_says_what_it_is_everywhere(replay, tmp_path):
    status, shown = call(
        "whatif", replay, "--option", "stunned_knights=supply", "-o", tmp_path / "other.jsonl"
    )
    assert status == 0 and shown.startswith("WHAT IF: nobody played this game.")
    assert "Knights in the supply: 3." in shown and "Knights in the supply: 4." in shown
    for command in ("verify", "show"):
        assert "not a game that was played" in call(command, tmp_path / "other.jsonl")[1]
    assert call("explain", tmp_path / "other.jsonl", "--seq", 9)[1].startswith("WHAT IF")
    assert (
        json.loads(call("explain", tmp_path / "other.jsonl", "--json")[1].split("\n")[1])["origin"]
        == "whatif"
    )
    again = parobots("whatif", tmp_path / "other.jsonl", "--option", "rounds=2")
    assert again.returncode == 2 and "a what-if already" in again.error
    assert parobots("whatif", replay, "--option", "colour=red").returncode == 2


def test_a_cardboard_game_is_legal_with_its_draws_unchecked(game, tmp_path):
    sheet = tmp_path / "sheet.txt"
    sheet.write_text(write_scoresheet(game.events, "ru"), encoding="utf-8")
    status, said = call("verify", sheet)
    assert status == 0 and "draws are unchecked" in said
    assert "cannot be checked" in call("explain", sheet, "--kind", "round_started", "--full")[1]


@pytest.mark.parametrize("size", [200, 300_000])
def test_random_bytes_are_not_taken_for_a_scoresheet(tmp_path, size):
    (tmp_path / "noise").write_bytes(Random(size).randbytes(size))
    status, said = call("verify", tmp_path / "noise")
    assert status == 2 and "not a game" in said and "scoresheet" not in said.replace(str(tmp_path), "")


def test_a_ruling_chained_on_afterwards_is_not_stated_as_fact(server, tmp_path):
    _game, replay, receipts = finished_game(server)
    records = read_records(replay)
    forged = Ruled(Official("a", "A"), "changed", VaultRef("r", "0"), places=(0, -3))
    records += seal_game([forged], Head(records[-1].seq, records[-1].hash), 0, None)
    (tmp_path / "game.jsonl").write_bytes(write_records(records))
    (tmp_path / "receipt").write_text(receipts[-1], encoding="utf-8")
    key = server.call("GET", "/api/key")[1]["key"]
    _, said = call("verify", tmp_path / "game.jsonl", "--key", key, "--receipt", tmp_path / "receipt")
    assert "places that this game cannot have" in said and f"ruling at seq {len(records)} is unproven" in said


def finished_game(server):
    scenario = {"players": [{"name": "A"}, {"name": "B"}], "options": {"setup": "quick", "rounds": 1}}
    _, game = server.call("POST", "/api/games", scenario, ORGANISER_TOKEN)
    path = f"/api/games/{game['id']}"
    answers = [
        server.call("POST", f"{path}/commands", {"type": "default"}, s["token"])[1] for s in game["seats"]
    ]
    return game["id"], server.call("GET", f"{path}/replay")[1], [answer["receipt"] for answer in answers]


@pytest.mark.slow
def test_a_real_servers_receipts_and_database(server, tmp_path, monkeypatch):
    (game, replay, receipts), (lost, other_replay, _) = finished_game(server), finished_game(server)
    key, file, kept = (
        server.call("GET", "/api/key")[1]["key"],
        tmp_path / "game.jsonl",
        tmp_path / "receipts.txt",
    )
    file.write_bytes(replay)
    kept.write_text("\n".join(receipts), encoding="utf-8")
    (tmp_path / "key.txt").write_text(key + "\n")
    for given_key in (key, tmp_path / "key.txt"):
        assert "signed for all of it" in call("verify", file, "--key", given_key, "--receipt", kept)[1]
    assert call("verify", file, "--receipt", kept)[0] == 2
    file.write_bytes(other_replay)
    assert call("verify", file, "--key", key, "--receipt", kept)[0] == 1

    audit = parobots("verify", "--db", server.database, "--key", key, "--receipt", kept)
    assert audit.returncode == 0 and b"2 of 2 games" in audit.stdout and "100%" in audit.error
    kept.write_text(receipts[0].replace("seat 1", "seat 2"), encoding="utf-8")
    assert call("verify", file, "--key", key, "--receipt", kept)[0] == 1

    server.stop()
    with closing(sqlite3.connect(server.database)) as database, database:
        for (trigger,) in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("UPDATE records SET time = 1 WHERE stream = ? AND seq = 7", [f"game/{game}"])
        database.execute("DELETE FROM records WHERE stream = ?", [f"game/{lost}"])
    audit = parobots("verify", "--db", server.database)
    assert audit.returncode == 1
    assert f"game/{game}: fails at seq 7" in audit.error and f"game/{lost}: it is in the list" in audit.error
    monkeypatch.setattr(verify_database, "STREAMS_WORTH_A_PROCESS", 0)
    assert f"game/{game}: fails at seq 7" in call("verify", "--db", server.database)[1]
    assert parobots("verify", "--db", tmp_path / "none.db").returncode == 2
