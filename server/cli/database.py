"""The commands that work on a server's database."""

import asyncio
import os
import shutil
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import click

from projections.read_models.disputes import DISPUTES
from projections.read_models.games import GAME_LIST
from projections.read_models.tournaments import TOURNAMENT_LIST
from server.cli.console import FAILED, complain
from server.identity.people import ORGANISER, People
from server.runtime.logs import configure_logs
from server.store import Access, open_store
from server.store.backup_folder import written_whole
from server.store.base import SharedStore, Store, Unavailable
from server.store.postgres_url import is_url
from server.store.read_models import ReadModels

T = TypeVar("T")

database_option = click.option(
    "--db",
    "database",
    metavar="PATH_OR_URL",
    envvar="PAROBOTS_DB",
    help="A SQLite file, or a postgresql:// URL.  [default: parobots.db in your data folder]",
)


def with_store(database: str | None, access: Access, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        async with open_store(database, access) as store:
            return await work(store)

    # Unconfigured, a warning would go to standard output, among the command's results.
    configure_logs()
    try:
        return asyncio.run(run())
    except Unavailable as error:
        raise OSError(f"the database failed: {error}") from None


@click.command()
@database_option
def rebuild(database: str | None) -> None:
    """Drop the derived tables, and make them again from the log."""

    async def remake(store: Store) -> dict[str, str]:
        models = ReadModels(store)
        await models.rebuild()
        tables = {"Games": GAME_LIST.name, "Flags": DISPUTES.name, "Tournaments": TOURNAMENT_LIST.name}
        counts = {name: await store.query(f"SELECT count(*) FROM {each}") for name, each in tables.items()}
        click.echo(
            "Rebuilt the derived tables. " + ". ".join(f"{name}: {n}" for name, [(n,)] in counts.items())
        )
        return models.left_out

    left_out = with_store(database, "write", remake)
    for stream, cause in left_out.items():
        complain(f"{stream} was left out: {cause}")
    if left_out:
        raise SystemExit(FAILED)


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="The same as FILE.")
@database_option
def backup(file: Path | None, output: Path | None, database: str | None) -> None:
    """Copy the database to a new SQLite FILE, even while games run.

    The copy holds the signing key, typed names and running games' secrets, so keep it private.
    """
    target = file or output
    if target is None or (file and output):
        raise click.UsageError("name one FILE to write the copy to")
    if str(target).startswith(("postgres:", "postgresql:")):
        raise click.UsageError("a backup goes to a file; name the database to copy with --db")
    if str(target) == "-":
        with tempfile.TemporaryDirectory() as folder:
            with_store(database, "read", lambda store: store.backup(Path(folder, "copy")))
            with Path(folder, "copy").open("rb") as whole:
                shutil.copyfileobj(whole, sys.stdout.buffer)
        return
    if target.exists():
        raise OSError(f"{target} exists already, and a backup never overwrites a file")
    if not target.parent.is_dir():
        raise OSError(f"there is no folder {target.parent}")

    async def copy(store: Store) -> str:
        with written_whole(target) as partial:
            await store.backup(partial)
        return store.location

    source = with_store(database, "read", copy)
    click.echo(f"Backed up {source} to {target}")


@click.command()
@click.argument("file")
@click.argument("url")
def move(file: str, url: str) -> None:
    """Copy a SQLite FILE, or a backup, into the empty PostgreSQL database at URL.

    Hashes, idempotency keys, tokens and the signing key stay as they are. Stop the file's server first.
    """
    if is_url(file) or not is_url(url):
        raise click.UsageError("give the SQLite file first, and then a postgresql:// URL")

    async def copy(source: Store) -> str:
        async with open_store(url) as target:
            assert isinstance(target, SharedStore)
            rows = await target.restore(Path(source.location))
        return (
            f"Moved to {target.location} and compared row by row. "
            f"Games: {rows['games']}. Records: {rows['records']}. Vault entries: {rows['vault']}.\n"
            f"{source.location} is kept. Do not serve it again, or the two will part ways."
        )

    # Opening it to write keeps its server out meanwhile.
    click.echo(with_store(file, "write", copy))


@click.command()
@database_option
def token(database: str | None) -> None:
    """Replace the organiser's token, and show the new one."""

    async def replace(store: Store) -> str:
        people = People(store, None)
        await people.revoke(ORGANISER.id)
        return await people.issue(ORGANISER)

    click.echo(with_store(database, "write", replace))
    if os.environ.get("PAROBOTS_ADMIN_TOKEN"):
        complain("a server started with PAROBOTS_ADMIN_TOKEN set takes that token, and not this one")
