"""Keeps what a release makes: `python -m tests.release.make CHECKOUT` writes `kept/COMMIT`."""

import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.release.event_day import Api, fill
from tests.support.process import ServerProcess, environment, parobots

HERE = Path(__file__).resolve().parent

# The data is made in 2020, so every period that runs on the wall clock is over whenever the tests run.
IN_THE_PAST = """
import runpy, sys, time
real = time.time_ns
shift = real() - 1_600_000_000 * 10**9
time.time_ns = lambda: real() - shift
sys.argv = sys.argv[3:]
runpy.run_module("server", run_name="__main__")
"""
SEEDED_COMMANDS = [
    "play --seed 7 -o -",
    "play --seed семь --players 4 --bot easy -o -",
    "play --seed 7 --bot hunter -o -",
    "demo --players 4 -o -",
]


def make(checkout, kept, scratch):
    def run(*arguments):
        done = parobots(*arguments, PYTHONPATH=str(checkout))
        assert done.returncode == 0, done.error
        return done.stdout

    sheets = {path.stem: path for path in checkout.glob("server/**/examples/??.txt")}
    wrapper = [sys.executable, "-c", IN_THE_PAST]
    with ServerProcess(scratch, wrapper=wrapper, PYTHONPATH=str(checkout)) as server:
        api = Api(server)
        made = fill(api, sheets["ru"].read_text(encoding="utf-8")) | {"keyed": api.keyed}
        _keep_downloads(api, made, kept)
    made["organiser"] = run("token", "--db", server.database).decode().strip()
    (kept / "parobots.db.gz").write_bytes(gzip.compress(server.database.read_bytes(), mtime=0))

    with ServerProcess(scratch, PYTHONPATH=str(checkout)) as server:
        api = Api(server)
        answers = [
            {"path": path, "token": token, "answer": _without_the_present(api.get(path, token))}
            for path, token in _questions(api, made)
        ]
    (kept / "answers.json.gz").write_bytes(gzip.compress(_json(answers), mtime=0))

    for language, sheet in sheets.items():
        shutil.copy(sheet, kept / f"sheet-example-{language}.txt")
        written = run("scoresheet", kept / "ruled.jsonl", "--lang", language)
        (kept / f"sheet-ruled-{language}.txt").write_bytes(written)
    for sheet in kept.glob("sheet-*.txt"):
        sheet.with_suffix(".jsonl").write_bytes(run("scoresheet", sheet))
    made["digests"] = {line: digests(run(*line.split())) for line in SEEDED_COMMANDS}
    (kept / "manifest.json").write_bytes(_json(made))


def digests(output):
    """An archive's are of its files, since builds of zlib pack the same bytes differently."""
    if not output.startswith(b"PK"):
        return hashlib.sha256(output).hexdigest()
    with zipfile.ZipFile(io.BytesIO(output)) as archive:
        return {name: digests(archive.read(name)) for name in archive.namelist()}


def _keep_downloads(api, made, kept):
    ruled = made["games"]["ruled"]
    (kept / "key.json").write_bytes(_json(api.get("/api/key")))
    (kept / "ruled.jsonl").write_bytes(api.get(ruled["path"] + "/replay"))
    (kept / "receipts.txt").write_bytes("".join(ruled.pop("receipts")).encode())
    for name, tournament in made["tournaments"].items():
        if name.startswith("closed"):
            (kept / f"{name}.zip").write_bytes(api.get(tournament["path"] + "/archive", None))


def _questions(api, made):
    arbiter = made["arbiter"]
    yield from ((f"/api/{path}", None) for path in ("games", "games?status=playing", "tournaments", "key"))
    yield from ((f"/api/{path}", "organiser") for path in ("games?private=true", "arbiters", "settings"))
    yield from ((f"/api/{path}", arbiter) for path in ("disputes", "me"))
    for name, game in made["games"].items():
        # Reading a timed game restarts its clock, which is a new record.
        if name != "timed":
            for token in (None, arbiter, *game["tokens"]):
                yield from ((game["path"] + part, token) for part in ("", "/events", "/flags", "/rulings"))
            yield game["path"] + "/timeline", arbiter
    yield made["games"]["ruled"]["path"] + "/receipt", None
    for tournament in made["tournaments"].values():
        path = tournament["path"]
        for token in (None, "organiser"):
            yield from ((path + part, token) for part in ("", "/standings", "/events"))
        yield path + "/cards", "organiser"
        yield from (("/api/card", card["token"]) for card in tournament["cards"])
        if api.get(path)["next_round"]:
            yield path + "/pairing", "organiser"
        for game in api.running_games(tournament):
            yield from ((game["path"], token) for token in game["tokens"])
    yield made["tournaments"]["closed_swiss"]["path"] + "/rounds/1/tables/2/scoresheet", arbiter


def _without_the_present(answer):
    return {name: value for name, value in answer.items() if name not in ("now", "estimated_finish")}


def _json(value):
    return json.dumps(value, ensure_ascii=False, indent=1).encode() + b"\n"


def main(checkout):
    # `python -m server` looks in the current folder first.
    os.chdir(checkout)
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    kept = HERE / "kept" / commit
    kept.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        make(checkout, kept, Path(scratch))
    surface = [sys.executable, HERE / "surface.py", kept / "surface.json"]
    subprocess.run(surface, env=environment(PYTHONPATH=str(checkout)), check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
