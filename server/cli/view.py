from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from replays.encodings import Encoding
from replays.record import Record
from server.cli.console import complain, encoding_option, naming, read_replay
from server.cli.own_browser import open_in_browser
from server.runtime.context import Config
from server.runtime.event_loop import run_loop
from server.runtime.logs import configure_logs
from server.serve import local_url, serving, stop_requested
from server.viewer.prepared_replay import ReplayInput, prepare
from server.viewer.uploaded_files import UPLOADED_FILES


@click.command()
@click.argument("file")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--browser/--no-browser", default=True, help="Open the browser, or only print the address.")
@encoding_option
def view(file: str, port: int, browser: bool, encoding: Encoding | None) -> None:
    """Open a replay in the viewer, until Ctrl-C.

    It serves this machine alone, and leaves your database untouched.
    """
    records = read_replay(file, encoding)
    with naming(file):
        failure = prepare(ReplayInput(records), "en").heading.failure
    if failure:
        complain(f"{file}: {failure}; the viewer stops there and says so")
    configure_logs()
    with TemporaryDirectory(prefix="parobots-view-") as folder, suppress(KeyboardInterrupt):
        run_loop(_serve(records, Path(folder, "scratch.db"), port, browser))


async def _serve(records: Sequence[Record], database: Path, port: int, browser: bool) -> None:
    stop = stop_requested()
    async with serving(str(database), "127.0.0.1", port, Config()) as app:
        address = f"{local_url(app)}/watch/file/{app[UPLOADED_FILES].put(records)}"
        click.echo(f"The replay is at {address}  (Ctrl-C closes it)")
        if browser:
            open_in_browser(address)
        await stop.wait()
