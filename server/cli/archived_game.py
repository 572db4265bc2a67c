"""`--game`: which game of a tournament's archive a command is to read."""

import click

from domain.limits import MAX_ARCHIVE_BYTES
from projections.text_board import plain
from replays.archive.files import ArchiveReader, game_path
from replays.archive.games import ArchivedGame, games_in, games_named
from replays.errors import Unreadable

GAMES_LISTED = 40


def open_archive(content: bytes) -> tuple[ArchiveReader, list[ArchivedGame]]:
    if len(content) > MAX_ARCHIVE_BYTES:
        raise Unreadable(f"the archive is larger than {MAX_ARCHIVE_BYTES // 2**20} MiB")
    archive = ArchiveReader(content)
    games = games_in(archive)
    if not games:
        raise Unreadable("this is a tournament's archive, and it holds no finished game of the server")
    return archive, games


def replay_in(content: bytes, name: str | None) -> bytes:
    """Lists the games to choose from, unless `name` leaves just one."""
    archive, games = open_archive(content)
    named = games_named(games, name) if name else games
    if len(named) == 1:
        return archive.read(game_path(named[0].id))
    listed = named or games
    for game in listed[:GAMES_LISTED]:
        click.echo(plain(f"{game.round:>3}.{game.table:<4} {game.id}  {', '.join(game.players)}"), err=True)
    if len(listed) > GAMES_LISTED:
        click.echo(f"and {len(listed) - GAMES_LISTED} more; `parobots view` shows them all", err=True)
    if name and named:
        raise Unreadable(f"table {name} played {len(named)} games; choose one with --game ID")
    lacking = f", and has no game {name}" if name else ""
    raise Unreadable(f"this is a tournament's archive{lacking}; choose a game with --game ROUND.TABLE")
