import os
from collections.abc import Awaitable, Callable
from contextlib import suppress

import click
from aiohttp import web

from server.cli.database import database_option
from server.cli.own_browser import open_in_browser, sign_in
from server.http.web.program import program
from server.identity.keys import PEOPLE
from server.identity.people import ORGANISER
from server.runtime.context import RUNTIME, Config
from server.runtime.event_loop import run_loop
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

    async def started(app: web.Application) -> None:
        await announce(app)
        if room:
            open_in_browser((await sign_in(app)).link())

    configure_logs()
    run_server(database, host, port, started, behind_proxy)


def run_server(
    database: str | None,
    host: str,
    port: int,
    started: Callable[[web.Application], Awaitable[None]],
    behind_proxy: bool = False,
) -> None:
    """Serves until Ctrl-C, or Stop on the organiser's page. `started` runs once the port is open."""

    async def begin(app: web.Application) -> None:
        tune_process()
        await started(app)

    with suppress(KeyboardInterrupt):
        run_loop(serve_until_stopped(database, host, port, _config(behind_proxy), begin))


def given_token() -> str | None:
    return os.environ.get("PAROBOTS_ADMIN_TOKEN", "").strip() or None


def _config(behind_proxy: bool) -> Config:
    return Config(
        organiser_token=given_token(),
        limits=Limits(rates_on=os.environ.get("PAROBOTS_RATE_LIMITS") != "off"),
        bot_pace=0 if os.environ.get("PAROBOTS_BOT_PAUSES") == "off" else 1,
        behind_proxy=behind_proxy,
    )


async def announce(app: web.Application) -> None:
    lines = [f"Database: {app[STORE].location}"]
    if not app[RUNTIME].config.organiser_token and not await app[PEOPLE].has_token(ORGANISER.id):
        token = await app[PEOPLE].issue(ORGANISER)
        lines += [
            f"Organiser's token: {token}",
            f"  It is shown only this once. `{program()} token` replaces a lost one.",
            f"  Organiser's page: {local_url(app)}/organiser#token={token}",
        ]
    click.echo("\n".join([*lines, f"Parobots is serving at {local_url(app)}  (Ctrl-C stops it)"]))
