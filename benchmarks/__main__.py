"""The benchmark: `python -m benchmarks`. docs/performance.md has the method."""

import json
import os
import platform
import sqlite3
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO

import click
import psutil

from benchmarks import (
    closed_tournaments,
    club,
    flat_out,
    growth,
    impact,
    indexing,
    open_games,
    reading,
    spectators,
    strangers,
    tournament,
)
from benchmarks.measuring import Figure, NotMeasured, Plan
from server.serve import tune_process

ROWS = {
    "commands": flat_out.flat_out,
    "fold": reading.fold,
    "verify": reading.verify,
    "impact": impact.impact,
    "open-games": open_games.on_sqlite,
    "open-games-postgres": open_games.on_postgres,
    "spectators": spectators.spectators,
    "growth": growth.growth,
    "indexing": indexing.indexing,
    "closed-tournaments": closed_tournaments.closed_tournaments,
    "club": club.club,
    "tournament": tournament.whole,
    "standings-page": tournament.standings_page,
    "control-page": tournament.control_page,
    "round-start": tournament.round_start,
    "announcement": tournament.announcement,
    "typed-result": tournament.typed_result,
    "strangers": strangers.strangers,
    "idle-clocks": tournament.idle_clocks,
}
FULL = {"scale": 1, "seconds": 3, "runs": 5}
QUICK = {"scale": 0.02, "seconds": 0.5, "runs": 1}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--quick", is_flag=True, help="A small, short run that only shows that the benchmark works.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), help="Multiplies games, sockets and pace.")
@click.option("--seconds", type=click.FloatRange(0.1), help="Of one run; latency rows take 6×.  [default: 3]")
@click.option("--runs", type=click.IntRange(1), help="A rate is the median of this many.  [default: 5]")
@click.option("--peers/--no-peers", default=True, help="Run boardgame.io and eventsourcing too.")
@click.option("--clocks", is_flag=True, help="Give every game a clock, as a tournament does.")
@click.option("--folder", type=click.Path(exists=True, file_okay=False), help="Where SQLite's files go.")
@click.option(
    "--checkout",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Measure the server in this other copy of the project, such as the release.",
)
@click.option("--json", "output", type=click.File("w", "utf-8"), help="Also write the figures to this file.")
def benchmark(
    rows: tuple[str, ...],
    quick: bool,
    peers: bool,
    clocks: bool,
    folder: str | None,
    checkout: Path | None,
    output: TextIO | None,
    **sizes: float | None,
) -> None:
    """Measure the rows named, or all of them. Exit status 1: a row could not be measured."""
    size = (QUICK if quick else FULL) | {name: value for name, value in sizes.items() if value}
    tune_process()
    click.echo(f"{_machine()}\n{', '.join(f'{name} {value:g}' for name, value in size.items())}")
    with tempfile.TemporaryDirectory(prefix="parobots-benchmark-", dir=folder) as scratch:
        plan = Plan(
            size["scale"],
            size["seconds"],
            int(size["runs"]),
            peers,
            clocks,
            Path(scratch).resolve(),
            checkout,
        )
        results = {row: _measure(row, plan) for row in rows or ROWS}
    if output:
        figures = {row: [figure._asdict() for figure in found or ()] for row, found in results.items()}
        json.dump({"machine": _machine(), **size, "rows": figures}, output, indent=1)
    raise SystemExit(None in results.values())


def _measure(row: str, plan: Plan) -> list[Figure] | None:
    click.echo(f"\n{row}  (the machine was {psutil.cpu_percent(0.5):.0f}% busy beforehand)")
    figures = []
    try:
        for figure in ROWS[row](plan):
            figures.append(figure)
            click.echo(_line(figure))
    except NotMeasured as why:
        click.echo(f"  not measured: {why}")
        return None
    return figures


def _line(figure: Figure) -> str:
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    verdict = {None: "", True: f"met: {figure.target}", False: f"MISSED: {figure.target}"}[figure.met]
    return f"  {figure.name:<58}{value:>9} {figure.unit:<6}{verdict}".rstrip()


def _interpreter() -> str:
    optimised = "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")
    build = "with" if optimised else "without"
    loop = "uvloop" if find_spec("uvloop") else "asyncio's own loop"
    return f"{platform.python_implementation()} {platform.python_version()} {build} PGO, {loop}"


def _machine() -> str:
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{_interpreter()}, SQLite {sqlite3.sqlite_version}"
    )


if __name__ == "__main__":
    benchmark()
