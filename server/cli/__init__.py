"""The `parobots` command."""

import io
import os
import sys
from importlib import import_module

import click

from domain.refusal import Refusal
from replays.errors import CheckFailed, Unreadable
from server.cli.console import FAILED, UNREADABLE, complain

# Each command's module is imported only when it is called, so that `verify` does not wait for aiohttp.
COMMANDS = {
    "start": "server.cli.start",
    "serve": "server.cli.serve",
    "demo": "server.cli.demo",
    "play": "server.cli.play",
    "match": "server.cli.match",
    "run": "server.cli.run",
    "show": "server.cli.show",
    "verify": "server.cli.verify",
    "explain": "server.cli.explain",
    "review": "server.cli.review",
    "whatif": "server.cli.whatif",
    "impact": "server.cli.impact",
    "balance": "server.cli.balance",
    "view": "server.cli.view",
    "export": "server.cli.export",
    "scoresheet": "server.cli.scoresheet",
    "roster": "server.cli.roster",
    "schema": "server.cli.schema",
    "stats": "server.cli.stats",
    "backup": "server.cli.database",
    "move": "server.cli.database",
    "rebuild": "server.cli.database",
    "token": "server.cli.database",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(COMMANDS[cmd_name]), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="parobots")
def parobots() -> None:
    """Knights vs Parobots: the server, and tools for its replays.

    Exit status 0: done. 1: the input breaks the rules or fails the check.
    2: the input cannot be read, or the call is wrong.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        parobots(prog_name="parobots")
    except (Refusal, CheckFailed) as error:
        complain(error)
        sys.exit(FAILED)
    except (Unreadable, OSError) as error:
        complain(error)
        # Output that could not be written would otherwise fail again, with a traceback, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(UNREADABLE)
