import json
import re
import subprocess
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.process import PAROBOTS, environment, parobots


@pytest.mark.slow
def test_the_demos_archive_verifies_and_follows_from_its_seed(tmp_path):
    assert parobots("demo", "--players", 3, "-o", tmp_path / "cup.zip").returncode == 0
    assert parobots("demo", "--players", 3, "-o", "-").stdout == (tmp_path / "cup.zip").read_bytes()
    checked = parobots("verify", tmp_path / "cup.zip")
    assert checked.returncode == 0
    assert b"3 players, 2 rounds, 2 games; the standings are final" in checked.stdout


@pytest.mark.slow
def test_the_demo_serves_a_tournament_under_way():
    command = [*PAROBOTS, "demo", "--players", "4", "--port", "0", "--no-browser", "--lang", "ru"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(), text=True) as demo:
        try:
            line = next(line for line in demo.stdout if line.startswith("The tournament"))
            address = re.search(r"http://[^/]+", line).group()
            with build_opener(ProxyHandler({})).open(f"{address}/api/tournaments") as reply:
                (listed,) = json.load(reply)["tournaments"]
            assert (listed["title"], listed["phase"]) == ("Кубок Пароботов", "playing")
        finally:
            demo.terminate()
