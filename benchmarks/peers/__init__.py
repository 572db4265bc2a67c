"""Runs the peers. They are installed on first use, in the user's cache folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from benchmarks.measuring import NotMeasured, Plan

HERE = Path(__file__).parent
CACHE = platformdirs.user_cache_path("parobots", appauthor=False) / "peers"
EVENTSOURCING = "eventsourcing==9.5.6"

# node-persist 4, the other file store, holds writes back for a second.
FILE_STORE = "flatfile-np3"
NO_STORE = "memory"


def boardgame_io(plan: Plan, store: str, matches: int, warm_up: float) -> dict[str, float]:
    node, npm, folder = shutil.which("node"), shutil.which("npm"), CACHE / "boardgame.io"
    if not node or not npm:
        raise NotMeasured("boardgame.io needs Node.js and npm; --no-peers runs without it")
    installed = folder / "node_modules" / "installed.json"
    shutil.copytree(HERE / "boardgame.io", folder, dirs_exist_ok=True)
    if not installed.exists() or installed.read_bytes() != (folder / "package.json").read_bytes():
        _run([npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"], folder)
        shutil.copy(folder / "package.json", installed)
    sizes = {"MATCHES": str(matches), "WARMUP": str(warm_up), "SECS": str(plan.seconds)}
    output = _run([node, "bench.js", "load", store, "1"], folder, **sizes, **_scratch_in(plan))
    figures: dict[str, float] = json.loads(output.rpartition("MEDIAN:")[2])
    return figures


def eventsourcing_events_a_second(plan: Plan) -> float:
    folder = CACHE / EVENTSOURCING.replace("==", "-")
    if not folder.exists():
        _run([sys.executable, "-m", "pip", "install", "--target", str(folder), EVENTSOURCING], HERE)
    command = [sys.executable, "eventsourcing_bench.py", "rebuild"]
    return float(_run(command, HERE, PYTHONPATH=str(folder), **_scratch_in(plan)).rpartition(":")[2])


def _scratch_in(plan: Plan) -> dict[str, str]:
    """So that the peers write to the same disk."""
    return dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(plan.folder))


def _run(command: list[str], folder: Path, **variables: str) -> str:
    done = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise NotMeasured(f"`{' '.join(command)}` failed: {done.stderr.strip()[-500:]}")
    return done.stdout
