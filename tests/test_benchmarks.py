import json
import subprocess
import sys

import pytest

from tests.support.process import ROOT, environment
from tests.support.programs import required
from tools.programs import POSTGRES


@pytest.mark.slow
@pytest.mark.postgres
def test_every_row_of_the_benchmark_gives_figures(tmp_path):
    required(POSTGRES)
    tiny = ["--quick", "--no-peers", "--clocks", "--scale", "0.005", "--json", tmp_path / "figures.json"]
    subprocess.run([sys.executable, "-m", "benchmarks", *tiny], cwd=ROOT, env=environment(), check=True)
    rows = json.loads((tmp_path / "figures.json").read_text(encoding="utf-8"))["rows"]
    assert len(rows) == 17
    assert all(figures[0]["value"] > 0 for figures in rows.values())
    # Two players and ten spectators.
    assert rows["spectators"][-1]["name"].startswith("encodings per command")
    assert rows["spectators"][-1]["value"] == 3
