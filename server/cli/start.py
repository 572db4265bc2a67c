"""What a double click runs: the room's server, for someone who types no commands."""

import asyncio
import sys
import time
from contextlib import suppress

import click
from aiohttp import web

from projections.language import Translator, translator
from server.cli.console import UNREADABLE, complain
from server.cli.database import database_option
from server.cli.language import system_language
from server.cli.own_browser import open_in_browser, running_server, sign_in
from server.cli.serve import DEFAULT_PORT, given_token, run_server
from server.http.addresses import LISTENING
from server.runtime.logs import configure_logs
from server.serve import PortInUse
from server.store import file_beside
from server.store.base import InUse
from server.store.keys import STORE

PORTS_TRIED = 10
# An impatient second click comes while the first server is still starting, and perhaps migrating.
OTHER_SERVER_SECONDS = 30
RETRY_SECONDS = 0.5
BROWSER_SECONDS = 5


@click.command()
@database_option
@click.option(
    "--port",
    type=click.IntRange(0, 65536 - PORTS_TRIED),
    default=DEFAULT_PORT,
    envvar="PAROBOTS_PORT",
    show_default=True,
    help="If it is in use, the next free one is taken.",
)
def start(database: str | None, port: int) -> None:
    """Serve the room and open the organiser's page, as a double click does.

    If the server is running already, this only opens its page. The log goes to a file beside the database.
    """
    _ = translator(system_language(), __name__)
    click.echo(_("Parobots is starting…"))
    try:
        configure_logs(file_beside(database, ".log"))
        _serve_or_open(database, port, _)
    except OSError as error:
        click.echo(_advice(error, _))
        # That error tells an operator to stop the other server, which may be in the middle of a migration.
        if not isinstance(error, InUse):
            complain(error)
        sys.exit(UNREADABLE)


def _serve_or_open(database: str | None, port: int, _: Translator) -> None:
    deadline = time.monotonic() + OTHER_SERVER_SECONDS
    while True:
        try:
            return _serve(database, port, _)
        except InUse:
            if running := asyncio.run(running_server(database, given_token())):
                click.echo(_("Parobots is running already, in another window. Opening its page."))
                return open_in_browser(running.link()).join(BROWSER_SECONDS)
            if time.monotonic() > deadline:
                raise
            time.sleep(RETRY_SECONDS)


def _serve(database: str | None, usual_port: int, _: Translator) -> None:
    async def started(app: web.Application) -> None:
        signed_in = await sign_in(app)
        lines = [
            "",
            _("Parobots is running. KEEP THIS WINDOW OPEN: closing it stops the games."),
            _("You may minimise it. Every move is saved at once."),
            "",
            _("The organiser's page opens in your browser. If not, double-click Parobots again."),
            _("Address on this computer: {url}", url=signed_in.url),
            _("Your data: {path}", path=app[STORE].location),
        ]
        if usual_port not in (0, app[LISTENING][0][1]):
            lines += [
                "",
                _(
                    "Another program has port {port}, so cards printed earlier hold the wrong address.",
                    port=usual_port,
                ),
            ]
        click.echo("\n".join(lines))
        open_in_browser(signed_in.link())

    for port in range(usual_port, usual_port + PORTS_TRIED):
        with suppress(PortInUse):
            return run_server(database, "0.0.0.0", port, started)
    raise PortInUse(usual_port)


def _advice(error: OSError, _: Translator) -> str:
    if isinstance(error, InUse):
        return _(
            "Parobots is open in another window, and may still be starting or upgrading your data. "
            "Leave that window open. Use the address that it shows, or try again in a few minutes."
        )
    if isinstance(error, PortInUse):
        return _("Other programs have taken the network ports. Restart the computer, and try again.")
    return _("Parobots cannot run. Show the line below to whoever looks after this computer.")
