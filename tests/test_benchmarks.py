import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from benchmarks import fit_chances, review
from server.bots.engine.chances import WEIGHTS_FILE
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
    assert len(rows) == 19
    assert all(figures[0]["value"] > 0 for figures in rows.values())
    # Two players and ten spectators.
    assert rows["spectators"][-1]["name"].startswith("encodings per command")
    assert rows["spectators"][-1]["value"] == 3


@pytest.mark.slow
def test_the_reviews_benchmark_and_its_fitting_script_run(tmp_path):
    tiny = ["--games", "2", "--reviews", "1", "--trials", "1"]
    printed = CliRunner().invoke(review.main, tiny, catch_exceptions=False).stdout
    assert "Brier" in printed and "better programs" in printed
    output = tmp_path / "weights.json"
    CliRunner().invoke(fit_chances.main, ["--games", "3", "-o", str(output)], catch_exceptions=False)
    fitted, shipped = (json.loads(path.read_bytes()) for path in (output, WEIGHTS_FILE))
    assert list(fitted) == list(shipped) and min(fitted.values()) >= 0 < max(fitted.values())
