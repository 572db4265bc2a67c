from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from aiohttp import web

from replays.archive.games import is_tournament_archive
from replays.encodings import Encoding
from replays.game_file import read_game
from replays.record import Record
from server.cli.archived_game import open_archive
from server.cli.console import complain, encoding_option, game_option, naming, one_game, read_file_or_archive
from server.cli.own_browser import open_in_browser
from server.runtime.context import Config
from server.runtime.event_loop import run_loop
from server.runtime.logs import configure_logs
from server.serve import local_url, serving, stop_requested
from server.viewer.prepared_replay import ReplayInput, prepare
from server.viewer.uploaded_files import UPLOADED_FILES, UploadedArchive

# Hands the file to the server, and gives the path of its page.
Keep = Callable[[web.Application], str]


@click.command()
@click.argument("file")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--browser/--no-browser", default=True, help="Open the browser, or only print the address.")
@encoding_option
@game_option
def view(file: str, port: int, browser: bool, encoding: Encoding | None, game: str | None) -> None:
    """Open a replay in the viewer, until Ctrl-C.

    Given a tournament's archive, it lists the games to choose from.
    It serves this machine alone, and leaves your database untouched.
    """
    with naming(file):
        content = read_file_or_archive(file)
        whole_archive = is_tournament_archive(content) and not game
        keep = (
            _archive(content) if whole_archive else _game(file, read_game(one_game(content, game), encoding))
        )
    configure_logs()
    with TemporaryDirectory(prefix="parobots-view-") as folder, suppress(KeyboardInterrupt):
        run_loop(_serve(keep, Path(folder, "scratch.db"), port, browser))


def _archive(content: bytes) -> Keep:
    archive = UploadedArchive(content, open_archive(content)[1])
    return lambda app: f"/watch?archive={app[UPLOADED_FILES].put_archive(archive)}"


def _game(file: str, records: Sequence[Record]) -> Keep:
    if failure := prepare(ReplayInput(records), "en").heading.failure:
        complain(f"{file}: {failure}; the viewer stops there and says so")
    return lambda app: f"/watch/file/{app[UPLOADED_FILES].put(records)}"


async def _serve(keep: Keep, database: Path, port: int, browser: bool) -> None:
    stop = stop_requested()
    async with serving(str(database), "127.0.0.1", port, Config()) as app:
        address = local_url(app) + keep(app)
        click.echo(f"The replay is at {address}  (Ctrl-C closes it)")
        if browser:
            open_in_browser(address)
        await stop.wait()
