import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from projections.text_board import plain
from replays import verify as checker
from replays.errors import CheckFailed, Unreadable
from replays.files import read_records
from server.cli.console import FAILED, UNREADABLE, complain, read_bytes

SUFFIXES = (".jsonl",)
# Below this, starting other processes costs more than it saves.
FILES_WORTH_A_PROCESS = 50
MAX_PROCESSES = 32


class Outcome(NamedTuple):
    status: int
    message: str


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
def verify(paths: tuple[str, ...]) -> None:
    """Check replays: the hash chain, the seed, and every rule.

    A folder stands for the .jsonl files in it and below it.
    """
    files = [file for path in paths for file in _files_at(path)]
    statuses = []
    for file, outcome in zip(files, _outcomes(files), strict=True):
        statuses.append(outcome.status)
        if outcome.status:
            complain(f"{file}: {outcome.message}")
        else:
            click.echo(plain(f"{file}: {outcome.message}"))
    if len(files) > 1:
        click.echo(f"{statuses.count(0)} of {len(files)} files are sound")
    raise SystemExit(max(statuses))


def _files_at(path: str) -> list[str]:
    if path == "-" or not os.path.isdir(path):
        return [path]
    found = [file for file in Path(path).rglob("*") if file.suffix.lower() in SUFFIXES and file.is_file()]
    # macOS leaves a "._name" beside each file that it copies to a memory stick.
    return sorted(str(file) for file in found if not file.name.startswith("._")) or [path]


def _outcomes(files: list[str]) -> Iterator[Outcome]:
    processes = min(os.cpu_count() or 1, len(files) // FILES_WORTH_A_PROCESS, MAX_PROCESSES)
    if processes < 2 or "-" in files:
        yield from map(check_file, files)
        return
    with ProcessPoolExecutor(processes) as pool:
        yield from pool.map(check_file, files, chunksize=10)


def check_file(file: str) -> Outcome:
    if file != "-" and os.path.isdir(file):
        return Outcome(UNREADABLE, f"the folder holds no {' or '.join(SUFFIXES)} file")
    try:
        return Outcome(0, describe(checker.verify(read_records(read_bytes(file)))))
    except Unreadable as error:
        return Outcome(UNREADABLE, f"unreadable: {error}")
    except CheckFailed as failure:
        return Outcome(FAILED, str(failure))


def describe(game: checker.Verified) -> str:
    state = game.state
    if state.places:
        facts = [f"sound, {state.seq} records; the game ended with places {list(state.places)}"]
    else:
        moment = f"round {state.round}" if state.round else "set-up"
        facts = [f"sound, {state.seq} records, but the game is unfinished: it stops in {moment}"]
    if state.void:
        facts.append("an arbiter made it void")
    elif state.ruling and state.ruling.places:
        facts.append(f"an arbiter changed the places to {list(state.ruling.places)}")
    if game.created.origin == "cardboard":
        facts.append("played on cardboard, so it is legal but its draws are unchecked")
    if game.created.origin == "whatif":
        facts.append("this is a what-if, not a game that was played")
    return "; ".join(facts)
