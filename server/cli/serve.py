import asyncio
import os
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import quote

import click
from aiohttp import web

from server.cli.database import database_option
from server.http.web.program import program
from server.identity.keys import PEOPLE
from server.identity.people import ORGANISER
from server.runtime.context import RUNTIME, Config
from server.runtime.limits import Limits
from server.runtime.logs import configure_logs
from server.serve import local_url, serve_until_stopped, tune_process
from server.store.keys import STORE

DEFAULT_PORT = 8080


@click.command()
@database_option
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1, this machine alone]")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--room", is_flag=True, help="Let the room's phones in, and open the organiser's page.")
@click.option(
    "--behind-proxy",
    is_flag=True,
    help="Take the client's address from X-Forwarded-For. Only the proxy may be able to reach the port.",
)
def serve(database: str | None, host: str | None, port: int, room: bool, behind_proxy: bool) -> None:
    """Run the server.

    PAROBOTS_ADMIN_TOKEN sets the organiser's token. PAROBOTS_RATE_LIMITS=off is for benchmarks.
    """
    host = host or ("0.0.0.0" if room else "127.0.0.1")
    run_server(database, host, port, _open_organiser_page if room else None, behind_proxy)


def run_server(
    database: str | None,
    host: str,
    port: int,
    started: Callable[[web.Application], Awaitable[None]] | None = None,
    behind_proxy: bool = False,
) -> None:
    """Serves until Ctrl-C, or Stop on the organiser's page. `started` runs once the port is open."""

    async def begin(app: web.Application) -> None:
        tune_process()
        await _announce(app)
        if started:
            await started(app)

    configure_logs()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve_until_stopped(database, host, port, _config(behind_proxy), begin))


def open_in_browser(url: str) -> None:
    # Some systems' browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _config(behind_proxy: bool) -> Config:
    return Config(
        organiser_token=os.environ.get("PAROBOTS_ADMIN_TOKEN", "").strip() or None,
        limits=Limits(rates_on=os.environ.get("PAROBOTS_RATE_LIMITS") != "off"),
        bot_pace=0 if os.environ.get("PAROBOTS_BOT_PAUSES") == "off" else 1,
        behind_proxy=behind_proxy,
    )


async def _announce(app: web.Application) -> None:
    lines = [f"Database: {app[STORE].location}"]
    if not app[RUNTIME].config.organiser_token and not await app[PEOPLE].has_token(ORGANISER.id):
        token = await app[PEOPLE].issue(ORGANISER)
        lines += [
            f"Organiser's token: {token}",
            f"  It is shown only this once. `{program()} token` replaces a lost one.",
            f"  Organiser's page: {local_url(app)}/organiser#token={token}",
        ]
    click.echo("\n".join([*lines, f"Parobots is serving at {local_url(app)}  (Ctrl-C stops it)"]))


async def _open_organiser_page(app: web.Application) -> None:
    # Only hashes are stored, so the browser is signed in with a token of its own.
    token = app[RUNTIME].config.organiser_token or await app[PEOPLE].issue(ORGANISER)
    open_in_browser(f"{local_url(app)}/organiser#token={quote(token)}")
