import glob
import json
import os
import shutil
import subprocess
import sys

import pytest

from server.cli.verify import FILES_WORTH_A_PROCESS
from tests.support.games import CORRIDOR, MEET_THE_KNIGHT, STAND_STILL, dumped, parsed, random_replay
from tests.support.process import ROOT, environment, parobots

SCENARIO = {
    "seed": "cli",
    "players": [{"name": "Лиса\x1b[2J"}, {"name": "Otter"}],
    "decks": {"event": ["thief"], "luck": ["none"], "barrel": ["bomb"]},
    "position": CORRIDOR,
    "commands": [{"seat": 1, **MEET_THE_KNIGHT}, {"seat": 2, **STAND_STILL}],
}


def run(**changes):
    return parobots("run", "-", stdin=json.dumps(SCENARIO | changes).encode())


@pytest.fixture(scope="module")
def at_the_thief():
    return run().stdout


def test_play_gives_the_same_bytes_whatever_the_hash_seed(tmp_path):
    first = parobots("play", "--seed", "зерно", "--players", 3, PYTHONHASHSEED="1")
    parobots("play", "--seed", "зерно", "--players", 3, "-o", tmp_path / "game.jsonl", PYTHONHASHSEED="2")
    assert first.stdout == (tmp_path / "game.jsonl").read_bytes()
    assert parsed(first.stdout)[-1]["type"] == "game_ended"
    assert {record["time"] for record in parsed(first.stdout)} == {0}


def test_run_without_a_seed_derives_one_that_more_commands_do_not_change():
    players = {"players": SCENARIO["players"]}
    short = parobots("run", "-", stdin=json.dumps(players).encode("utf-16")).stdout
    longer = parobots(
        "run", "-", stdin=json.dumps(players | {"commands": [{"type": "stop"}]}).encode()
    ).stdout
    assert longer.startswith(short)
    assert parsed(short)[0]["data"]["scenario"] == players


def test_a_refusal_names_the_command_and_the_rule_and_writes_nothing(tmp_path):
    (tmp_path / "in.json").write_text(
        json.dumps(SCENARIO | {"commands": [*SCENARIO["commands"], {"seat": 1, "type": "pass"}]})
    )
    done = parobots("run", tmp_path / "in.json", "-o", tmp_path / "out.jsonl")
    assert (done.returncode, done.stdout) == (1, b"")
    assert "command 3" in done.error and "E5" in done.error
    assert not (tmp_path / "out.jsonl").exists()


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"options": {"ronuds": 3}}, 2, "ronuds"),
        ({"commands": [{"type": "default"}]}, 2, "command 1: the command needs its `seat`"),
        (
            {"position": CORRIDOR | {"knights": [[x, 0] for x in range(5)]}},
            1,
            "Knights must be 0 to 4, not 5",
        ),
    ],
)
def test_a_bad_scenario_is_refused_by_name(changes, status, cause):
    done = run(**changes)
    assert (done.returncode, done.stdout, done.error.count("\n")) == (status, b"", 1)
    assert cause in done.error


def test_show_draws_walls_passages_and_pieces(at_the_thief):
    drawn = parobots("show", "-", stdin=at_the_thief, PYTHONIOENCODING="ascii").stdout.decode()
    assert "0 |        1> K           B      2v  |" in drawn
    assert "program: forward / ? / ? / ?" in drawn
    assert "Лиса" in drawn and "\x1b" not in drawn and "bomb" not in drawn


def test_show_prints_what_a_seat_knew(at_the_thief):
    view = json.loads(parobots("show", "-", "--as", 2, "--json", stdin=at_the_thief).stdout)
    assert [player["program"][1] for player in view["players"]] == [["?"], ["right"]]
    assert parobots("show", "-", "--as", 3, stdin=at_the_thief).returncode == 2
    assert parobots("show", "-", "--at", 999, stdin=at_the_thief).returncode == 2


def test_show_draws_a_forged_file_only_as_far_as_it_is_sound(at_the_thief):
    records = parsed(at_the_thief)
    records[10]["time"] = 1
    assert parobots("show", "-", "--at", 10, stdin=dumped(records)).returncode == 0
    assert parobots("show", "-", stdin=dumped(records)).returncode == 1


def test_verify_says_when_a_sound_game_is_unfinished(at_the_thief):
    done = parobots("verify", "-", stdin=at_the_thief)
    assert done.returncode == 0 and b"unfinished" in done.stdout


def test_verify_takes_a_folder_and_the_highest_status_wins(tmp_path):
    replay = random_replay("folder", options={"rounds": 1})
    for number in range(100):
        (tmp_path / f"{number}.jsonl").write_bytes(replay)
    (tmp_path / "forged.jsonl").write_bytes(replay.replace(b'"seq":9,"time":0', b'"seq":9,"time":1'))
    done = parobots("verify", tmp_path)
    assert done.returncode == 1 and b"100 of 101" in done.stdout
    assert "forged.jsonl: fails at seq 9" in done.error
    assert parobots("verify", tmp_path / "missing", tmp_path / "forged.jsonl").returncode == 2


def test_an_output_that_cannot_be_written_is_one_line(tmp_path):
    done = parobots("play", "--seed", 1, "-o", tmp_path / "no" / "game.jsonl")
    assert done.returncode == 2 and done.error.count("\n") == 1


def other_pythons():
    pyenv = os.environ.get("PYENV_ROOT", os.path.expanduser("~/.pyenv"))
    for minor in {11, 12, 13} - {sys.version_info.minor}:
        found = glob.glob(f"{pyenv}/versions/3.{minor}.*/bin/python") or [shutil.which(f"python3.{minor}")]
        yield pytest.param(found[0], id=f"3.{minor}")


@pytest.mark.slow
@pytest.mark.parametrize("python", sorted(other_pythons(), key=lambda case: case.id))
def test_play_gives_the_same_bytes_on_other_pythons(python, tmp_path):
    if python is None or subprocess.run([python, "-m", "pip", "-V"], capture_output=True).returncode:
        pytest.skip("that Python is not installed")
    needed = ["click", "msgspec", "babel", "charset-normalizer"]
    install = [
        python,
        "-m",
        "pip",
        "install",
        "-q",
        "-c",
        ROOT / "constraints.txt",
        "--target",
        tmp_path,
        *needed,
    ]
    subprocess.run(install, check=True)
    arguments = ["play", "--seed", "портал", "--players", "4"]
    there = subprocess.run(
        [python, "-m", "server", *arguments],
        env=environment(PYTHONPATH=f"{ROOT}{os.pathsep}{tmp_path}"),
        capture_output=True,
    )
    assert there.stdout == parobots(*arguments).stdout != b"", there.stderr


def test_an_output_never_replaces_its_input(tmp_path):
    (tmp_path / "in.json").write_text(json.dumps(SCENARIO))
    assert parobots("run", tmp_path / "in.json", "-o", f"{tmp_path}/./in.json").returncode == 2
    assert json.loads((tmp_path / "in.json").read_text()) == SCENARIO


def test_the_wrong_kind_of_file_is_told_which_command_takes_it(at_the_thief):
    assert "parobots show" in parobots("run", "-", stdin=at_the_thief).error
    assert "parobots run" in parobots("verify", "-", stdin=json.dumps(SCENARIO, indent=1).encode()).error
    assert "verify --db" in parobots("verify", "-", stdin=b"SQLite format 3\0\x10\0").error


def test_files_checked_by_the_workers_are_reported_in_order(tmp_path):
    replay = random_replay("folder", options={"rounds": 1})
    files = [tmp_path / f"{number:03}.jsonl" for number in range(2 * FILES_WORTH_A_PROCESS + 1)]
    for file in files:
        file.write_bytes(b"{" if file is files[57] else replay)
    done = parobots("verify", tmp_path)
    *lines, total = done.stdout.decode().splitlines()
    assert [line.partition(": sound")[0] for line in lines] == [str(file) for file in files[:57] + files[58:]]
    assert (done.returncode, total) == (2, f"{len(files) - 1} of {len(files)} files are sound")
    assert b"057.jsonl: unreadable" in done.stderr
