from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from aiohttp import web
from rich.console import Console
from rich.progress import track

from domain.limits import MAX_DEMO_PLAYERS, MAX_TOURNAMENT_SEED_LENGTH
from projections.language import LANGUAGES, Language
from server.cli.console import write_output
from server.cli.language import system_language
from server.cli.own_browser import open_in_browser, sign_in
from server.cli.serve import DEFAULT_PORT, announce, run_server
from server.runtime.logs import configure_logs
from server.serve import local_url
from server.tournaments.demo import enter_bots, play_games, round_count, start_live
from server.tournaments.service import TOURNAMENTS


@click.command()
@click.option("--players", type=click.IntRange(2, MAX_DEMO_PLAYERS), default=8, show_default=True)
@click.option("-o", "--output", metavar="FILE", help="Play to the end with no server, and write the archive.")
@click.option(
    "--seed", default="demo", show_default=True, help="With -o, the same seed gives the same bytes."
)
@click.option("--db", "database", metavar="PATH_OR_URL", help="Keep the demo here.  [default: thrown away]")
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the tournament's page.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), help="Of the names.  [default: this computer's; with -o, en]"
)
def demo(
    players: int,
    output: str | None,
    seed: str,
    database: str | None,
    host: str,
    port: int,
    browser: bool,
    lang: Language | None,
) -> None:
    """Serve a tournament of bots, or play one to its archive."""
    if not (seed.isprintable() and 1 <= len(seed) <= MAX_TOURNAMENT_SEED_LENGTH):
        raise click.BadParameter(
            f"give 1 to {MAX_TOURNAMENT_SEED_LENGTH} printable characters", param_hint="--seed"
        )
    if output is not None:
        write_output(_archive(players, seed, lang or "en"), output)
        return

    async def started(app: web.Application) -> None:
        await announce(app)
        id = await start_live(app[TOURNAMENTS], players, seed, lang or system_language())
        control = (await sign_in(app)).link(f"/tournaments/{id}/control")
        page = f"{local_url(app)}/tournaments/{id}"
        click.echo(f"The tournament:  {page}\nThe projector:   {page}/projector")
        click.echo(f"Run it yourself: {control}")
        if browser:
            open_in_browser(f"{page}/projector")

    configure_logs()
    with ExitStack() as stack:
        if database is None:
            folder = stack.enter_context(TemporaryDirectory(prefix="parobots-", ignore_cleanup_errors=True))
            database = str(Path(folder) / "demo.db")
        run_server(database, host, port, started)


def _archive(players: int, seed: str, language: Language) -> bytes:
    event, console = enter_bots(players, seed, language), Console(stderr=True)
    total = players // 2 * round_count(players)
    for _ in track(play_games(event), "Playing", total, console=console, disable=not console.is_terminal):
        pass
    return event.archive()
