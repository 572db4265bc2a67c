import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click

from domain.refusal import Refusal
from domain.rulings import is_ranking
from projections.official_result import official_result
from projections.text_board import plain
from replays import verify as checker
from replays.encodings import Encoding
from replays.errors import CheckFailed, Unreadable
from replays.game_file import verify_game
from replays.notes import BadSignature, VerifierKey
from replays.receipts import Receipt
from replays.vouching import open_receipts, read_key, read_notes
from server.cli.console import (
    FAILED,
    UNREADABLE,
    complain,
    encoding_option,
    naming,
    read_bytes,
    read_file_or_archive,
)
from server.cli.proof import Logs, leading_with, proof_of

SUFFIXES = (".jsonl", ".zip")
# Below this, starting other processes costs more than it saves.
FILES_WORTH_A_PROCESS = 50
FILES_IN_A_BATCH = 10
MAX_PROCESSES = 32


class Evidence(NamedTuple):
    """What the server's word is checked with."""

    key: VerifierKey | None = None
    receipts: Sequence[Receipt] = ()


NO_EVIDENCE = Evidence()


class Outcome(NamedTuple):
    status: int
    message: str


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@click.option("--key", metavar="K", help="The server's public key, or a file that holds it.")
@click.option(
    "--receipt", "receipt_files", multiple=True, metavar="R", help="A file of one or more receipts."
)
@click.option(
    "--db",
    "database",
    metavar="PATH_OR_URL",
    help="Audit a whole database, even while it serves. With FILEs, hold them against its log.",
)
@encoding_option
def verify(
    paths: tuple[str, ...],
    key: str | None,
    receipt_files: tuple[str, ...],
    database: str | None,
    encoding: Encoding | None,
) -> None:
    """Check replays: the hash chain, the seed, and every rule.

    A FILE may be a scoresheet, or a tournament's archive. A folder stands for the
    .jsonl and .zip files in it and below it. With --key and --receipt, each replay
    must also be the history that the server signed for. With --db, it must be the
    one in the server's log. With --key, a closed event's archive must be the one
    that the server signed. Whatever stays unproven is said first.
    """
    if not paths and database is None:
        raise click.UsageError("Give FILEs to check, or --db, or both.")
    if key is not None and not paths and not receipt_files:
        raise click.UsageError("--key needs an archive to check, or --receipt.")
    evidence = _read_evidence(key, receipt_files)
    if database is not None and not paths:
        # Imported here, since the store would slow down the start of every plain check.
        from server.cli.verify_database import verify_database

        raise SystemExit(verify_database(database, evidence.receipts))
    files = [file for path in paths for file in _files_at(path)]
    outcomes = (
        _outcomes(files, evidence, encoding)
        if database is None
        else _outcomes_beside(database, files, evidence, encoding)
    )
    statuses = []
    for file, outcome in zip(files, outcomes, strict=True):
        statuses.append(outcome.status)
        if outcome.status:
            complain(f"{file}: {outcome.message}")
        else:
            click.echo(plain(f"{file}: {outcome.message}"))
    if len(files) > 1:
        click.echo(f"{statuses.count(0)} of {len(files)} files are sound")
    raise SystemExit(max(statuses))


def _read_evidence(key: str | None, files: Sequence[str]) -> Evidence:
    if key is None:
        if files:
            raise click.UsageError("--receipt needs --key.")
        return NO_EVIDENCE
    with naming("--key"):
        is_file = key == "-" or os.path.exists(key)
        verifier = read_key(read_bytes(key) if is_file else key.encode(errors="replace"))
    receipts = []
    for file in files:
        try:
            with naming(file):
                receipts += open_receipts(read_notes(read_bytes(file)), verifier)
        except BadSignature as error:
            complain(f"{file}: {error}")
            raise SystemExit(FAILED) from None
    return Evidence(verifier, receipts)


def _files_at(path: str) -> list[str]:
    if path == "-" or not os.path.isdir(path):
        return [path]
    found = [file for file in Path(path).rglob("*") if file.suffix.lower() in SUFFIXES and file.is_file()]
    # macOS leaves a "._name" beside each file that it copies to a memory stick.
    return sorted(str(file) for file in found if not file.name.startswith("._")) or [path]


def _outcomes(files: list[str], evidence: Evidence, encoding: Encoding | None) -> Iterator[Outcome]:
    processes = min(os.cpu_count() or 1, len(files) // FILES_WORTH_A_PROCESS, MAX_PROCESSES)
    if processes < 2 or "-" in files:
        yield from (check_file(file, evidence, encoding) for file in files)
        return
    # Imported here, since they would slow down the start of every small check.
    import asyncio

    from server.runtime.fair_queue import Priority, Ticket
    from server.runtime.workers import Workers

    with asyncio.Runner() as runner, closing(Workers(processes, alone=True)) as workers:
        batches = (files[at : at + FILES_IN_A_BATCH] for at in range(0, len(files), FILES_IN_A_BATCH))
        jobs = (
            workers.in_process(Ticket(Priority.OFFICIAL), _check_files, each, evidence, encoding)
            for each in batches
        )
        for task in [runner.get_loop().create_task(job) for job in jobs]:
            yield from runner.get_loop().run_until_complete(task)


def _outcomes_beside(
    database: str, files: list[str], evidence: Evidence, encoding: Encoding | None
) -> list[Outcome]:
    from server.cli.verify_database import with_logs

    return with_logs(database, lambda logs: [check_file(file, evidence, encoding, logs) for file in files])


def _check_files(files: Sequence[str], evidence: Evidence, encoding: Encoding | None) -> list[Outcome]:
    return [check_file(file, evidence, encoding) for file in files]


def check_file(
    file: str, evidence: Evidence = NO_EVIDENCE, encoding: Encoding | None = None, logs: Logs | None = None
) -> Outcome:
    if file != "-" and os.path.isdir(file):
        return Outcome(UNREADABLE, f"the folder holds no {' or '.join(SUFFIXES)} file")
    try:
        content = read_file_or_archive(file)
        if content.startswith(b"PK"):
            return Outcome(0, _check_archive(content, evidence, logs))
        return Outcome(0, _check_replay(content, evidence, encoding, logs))
    except Unreadable as error:
        return Outcome(UNREADABLE, f"unreadable: {error}")
    except (CheckFailed, Refusal) as failure:
        return Outcome(FAILED, str(failure))


def _check_replay(content: bytes, evidence: Evidence, encoding: Encoding | None, logs: Logs | None) -> str:
    receipts = evidence.receipts
    if evidence.key and not receipts:
        raise Unreadable("a single game has no signature of its own, so --key and --receipt go together")
    records, game = verify_game(content, encoding)
    vouched, unproven = proof_of(game.created.game or None, records, receipts, logs)
    facts = [describe(game)]
    if receipts:
        facts.append(
            f"the server signed for {'all of it' if vouched == len(records) else f'it up to seq {vouched}'}"
        )
    if logs:
        facts.append("every record is in the server's log")
    elif not receipts and (game.state.ruling or game.state.void):
        facts.append("anyone can add a ruling to a replay, so check it with a receipt or --db")
    return leading_with(unproven, facts)


def _check_archive(content: bytes, evidence: Evidence, logs: Logs | None) -> str:
    # Imported here, since the pairing code would slow down the start of every plain check.
    from server.cli.verify_archives import check_archive

    return check_archive(content, evidence.key, evidence.receipts, logs)


def describe(game: checker.Verified) -> str:
    state = game.state
    if state.places:
        facts = [f"sound, {state.seq} records; the game ended with places {list(state.places)}"]
    else:
        moment = f"round {state.round}" if state.round else "set-up"
        facts = [f"sound, {state.seq} records, but the game is unfinished: it stops in {moment}"]
    result = official_result(state)
    if result and result.source == "pairing":
        facts.append("its tournament does not count it")
    elif result and result.source != "game":
        who = "an arbiter" if result.source == "ruling" else "the organiser"
        facts.append(
            f"{who} changed the places to {list(result.places)}" if result.places else f"{who} made it void"
        )
    if result and result.absent:
        facts.append(
            f"seats {list(result.absent)} were absent, and the places that count are {list(result.places)}"
        )
    if result and "held" in result.why:
        facts.append("the final standings do not count that ruling until the organiser decides")
    ruled = state.ruling and state.ruling.places
    if ruled and not (state.places and is_ranking(ruled, len(state.players))):
        facts.append("its last ruling gives places that this game cannot have")
    if game.created.origin == "cardboard":
        facts.append("played on cardboard, so it is legal but its draws are unchecked")
    if game.created.origin == "whatif":
        facts.append("this is a what-if, not a game that was played")
    return "; ".join(facts)
