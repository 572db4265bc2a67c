"""`parobots match`, and the seats of `play`."""

import json
import re
import threading

import pytest
from click.testing import CliRunner

from projections.view import view_of
from replays.files import read_records
from replays.verify import verify
from server.cli import bot_file
from server.cli import parobots as commands
from server.cli.bot_file import BotFault, BotFile, BotStuck, read_bot_file
from tests.support.process import ROOT, parobots
from tests.support.viewing import recording

QUICK = ("--option", "setup=quick", "--option", "rounds=3")


def games_in(folder):
    return [verify(read_records(path.read_bytes())) for path in sorted(folder.iterdir())]


@pytest.mark.slow
def test_the_report_is_that_of_the_replays_however_many_processes_play(tmp_path):
    example = ROOT / "examples" / "bot.py"
    call = ("match", example, "hunter", "--games", 4, "--golems", "spear,sword", "--seed", "урок", *QUICK)
    done = parobots(*call, "--json", "-o", tmp_path / "a", "--processes", 2)
    report, games = json.loads(done.stdout), games_in(tmp_path / "a")
    seated = [[(player.name, player.golem) for player in game.state.players] for game in games]
    assert seated == [[("bot", "spear"), ("hunter", "sword")], [("hunter", "sword"), ("bot", "spear")]] * 2
    places = [game.state.places[:: -1 if index % 2 else 1] for index, game in enumerate(games)]
    won, lost = places.count((1, 2)), places.count((2, 1))
    assert (done.returncode, report["games"], report["level"]) == (0, 4, places.count((1, 1)))
    assert [(bot["name"], bot["won"], bot["lost"]) for bot in report["bots"]] == [
        (str(example), won, lost),
        ("hunter", lost, won),
    ]
    worst = report["bots"][0]["worst"]
    assert worst and all(places[each["game"] - 1] == (2, 1) for each in worst)

    table = parobots(*call, "-o", tmp_path / "b", "--processes", 1).stdout.decode()
    assert "±" in table and str(tmp_path / "b" / f"game-00{worst[0]['game']}.jsonl") in table
    assert all(
        path.read_bytes() == (tmp_path / "b" / path.name).read_bytes() for path in (tmp_path / "a").iterdir()
    )


@pytest.mark.slow
def test_slips_exceptions_and_illegal_answers_are_named(tmp_path):
    clumsy, cheat = tmp_path / "растяпа.py", tmp_path / "cheat.py"
    source = """# Мой первый бот, который умеет только стоять на месте
def play(view):
    print("думаю")
    if view["round"] == 2 and view["seat"] == 1:
        return 1 / 0
    return {"type": "default"}
"""
    clumsy.write_bytes(source.replace("\n", "\r\n").encode("cp1251"))
    cheat.write_text(
        'answer = lambda view: {"type": "default"} if view["round"] < 3 else {"type": "program", "lines": []}'
    )
    done = parobots("match", clumsy, cheat, "--games", 2, "--json", "-o", tmp_path / "games", *QUICK)
    first, second = json.loads(done.stdout)["bots"]
    turns = [game.state.turn for game in games_in(tmp_path / "games")]
    assert (done.returncode, first["lost"], second["lost"], first["slips"]) == (1, 1, 1, {"idle": 3})
    assert (
        f"растяпа.py: game 1, turn {turns[0]}: ZeroDivisionError: division by zero, at line 5" in done.error
    )
    assert re.search(rf"cheat.py: game 2, turn {turns[1]}: .* is illegal: .*rule R2", done.error)
    assert "думаю" in done.error


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def answer(view:\n", "SyntaxError"),
        ("import sys\nsys.exit(3)", "SystemExit: 3, at line 2"),
        ("def one(view): pass\ndef two(view): pass", r"needs a function answer\(view\)"),
        ("def answer(view): pass", "None is not a command"),
        ("def answer(view): return {'type': 'pass', 'why': {1}}", "is not a command"),
    ],
)
def test_a_fault_is_told_in_plain_words(tmp_path, source, words):
    (tmp_path / "bot.py").write_bytes(source.encode("utf-16"))
    view = view_of(recording().state, 1)
    with pytest.raises(BotFault, match=words):
        read_bot_file(str(tmp_path / "bot.py")).start("seed")(view)


def test_a_bot_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr(bot_file, "MAX_BOT_SECONDS", 0.05)
    monkeypatch.setattr(threading, "released", threading.Event(), raising=False)
    with pytest.raises(BotStuck, match="no answer in"):
        BotFile("slow.py", "from threading import released\nreleased.wait()").start("seed")
    threading.released.set()


@pytest.mark.parametrize(
    "call",
    [
        "match hunter nobody",
        "match easy easy --golems sword",
        "play --seed 1 --players 3 --bot easy --bot random",
    ],
)
def test_a_wrong_call_is_refused(call):
    assert CliRunner().invoke(commands, call).exit_code == 2


@pytest.mark.parametrize("bots", [["easy", "random", "easy"], ["random"]])
def test_play_gives_bots_their_seats_in_order(tmp_path, bots):
    call = ["play", "--seed", "1", "-o", str(tmp_path / "game"), *(f"--bot={bot}" for bot in bots)]
    assert CliRunner().invoke(commands, call).exit_code == 0
    (game,) = games_in(tmp_path)
    assert [player.bot for player in game.created.scenario.players] == (bots if bots[1:] else bots * 2)
