"""`parobots impact` beside `parobots verify`, on the same files and in one process."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time

from click.testing import CliRunner

from benchmarks.measuring import Figure, Plan, at_most, scratch
from benchmarks.stored_games import DISTINCT_GAMES, played
from replays.files import write_records
from server.cli import parobots
from server.cli.verify import check_file

# It makes no command illegal, so every game is played again to its end: the slowest case.
CHANGE = "tie_break=knights"


def impact(plan: Plan) -> Iterator[Figure]:
    with scratch(plan) as folder:
        files = [
            folder / f"{number}.jsonl" for number in range(min(plan.scaled(DISTINCT_GAMES), DISTINCT_GAMES))
        ]
        for number, file in enumerate(files):
            file.write_bytes(write_records(played(number).records))
        _impact_seconds(files[:1])
        runs = [(_impact_seconds(files), _verify_seconds(files)) for _ in range(plan.runs)]
    yield Figure("games a second, on one core", len(files) / median(ours for ours, _ in runs))
    yield at_most("CPU time against `verify`", median(ours / verify for ours, verify in runs), "×", 3)


def _impact_seconds(files: list[Path]) -> float:
    began = process_time()
    result = CliRunner().invoke(
        parobots, ["impact", *map(str, files), "--option", CHANGE], catch_exceptions=False
    )
    if result.exit_code:
        raise RuntimeError(result.output)
    return process_time() - began


def _verify_seconds(files: list[Path]) -> float:
    began = process_time()
    if any(check_file(str(file)).status for file in files):
        raise RuntimeError("a game fails the check")
    return process_time() - began
