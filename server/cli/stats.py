"""`stats`: the finished games, as a file that is safe to share."""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from projections.read_models.game_facts import GameFacts
from projections.read_models.library import MODEL
from replays.streams import rows_of
from server.cli.console import FAILED, complain, output_option, write_output
from server.cli.database import database_option, with_store
from server.store.base import GAME_STREAMS, CannotOpen, Damaged, NewerDatabase, Store
from server.store.damage import sound_records
from server.store.sqlite_files import connect
from server.store.sqlite_schema import check_is_ours
from server.viewer.library.statistics_file import statistics_file


@click.command()
@database_option
@output_option
def stats(database: str | None, output: str | None) -> None:
    """Write the finished games to a SQLite file, as plain tables and views.

    The file holds no name, token, key or running game. The database is only read, so its server may run.
    """
    if output is None and sys.stdout.isatty():
        raise click.UsageError("name the file to write with -o")
    if output and _is_a_servers_database(Path(output)):
        raise OSError(f"{output} is a server's database; give the statistics another name")
    games, damaged = with_store(database, "read", _finished_games)
    write_output(statistics_file(games), output)
    if output not in (None, "-"):
        click.echo(f"Wrote {output}. Finished games: {len(games)}.")
    for stream, cause in damaged.items():
        complain(f"{stream} was left out: {cause}")
    if damaged:
        raise SystemExit(FAILED)


async def _finished_games(store: Store) -> tuple[list[GameFacts], dict[str, str]]:
    """From the log, since a database that is only read may have no index, or one that is behind."""
    streams = [stream async for stream in store.streams(GAME_STREAMS)]
    games, console = [], Console(stderr=True)
    for stream in track(streams, "Games", console=console, disable=not console.is_terminal):
        with suppress(Damaged):
            rows = rows_of(MODEL, await sound_records(store, stream))
            games += [row for row in rows if isinstance(row, GameFacts) and row.status != "playing"]
    return games, store.damaged


def _is_a_servers_database(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with closing(connect(path.resolve(), "ro")) as db:
            check_is_ours(db, str(path), may_be_empty=False)
    except NewerDatabase:
        return True
    except (CannotOpen, sqlite3.Error):
        return False
    return True
