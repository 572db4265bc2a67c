"""What all commands share: reading a FILE, writing the output, and saying what went wrong."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from domain.limits import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES
from projections.text_board import plain
from replays.encodings import ENCODINGS, Encoding
from replays.errors import Unreadable
from replays.game_file import read_game
from replays.record import Record

FAILED = 1
UNREADABLE = 2

output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
encoding_option = click.option(
    "--encoding",
    type=click.Choice(ENCODINGS, case_sensitive=False),
    metavar="NAME",
    help=f"Of a scoresheet or a class list, if it is guessed wrong: {', '.join(ENCODINGS)}.",
)
game_option = click.option(
    "--game", metavar="ROUND.TABLE", help="Which game, if FILE is a tournament's archive. An id will do too."
)


def unicode_text(_context: click.Context, _option: click.Parameter, text: str) -> str:
    """An option's callback. A shell can pass bytes that are no text."""
    if text.encode(errors="replace").decode() != text:
        raise click.BadParameter("it is not Unicode text")
    return text


def complain(message: object) -> None:
    click.echo(f"parobots: {plain(str(message))}", err=True)


def read_bytes(file: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """At most one byte over the limit, which is enough for the reader to refuse the file."""
    if file == "-" and sys.stdin is None:
        raise Unreadable("standard input is closed")
    try:
        with click.open_file(file, "rb") as stream:
            content: bytes = stream.read(limit + 1)
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None
    return content


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Puts the file's name before the reason that it is unreadable."""
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{file}: {error}") from None


def read_file_or_archive(file: str) -> bytes:
    """An archive may be larger than any other file."""
    content = read_bytes(file, MAX_ARCHIVE_BYTES if file == "-" else MAX_FILE_BYTES)
    if len(content) > MAX_FILE_BYTES and content.startswith(b"PK") and file != "-":
        return read_bytes(file, MAX_ARCHIVE_BYTES)
    return content


def one_game(content: bytes, game: str | None) -> bytes:
    """The file itself, or the replay of one game from a tournament's archive."""
    if content.startswith(b"PK"):
        # Imported here, since the pairing code would slow down the start of every command.
        from replays.archive.games import is_tournament_archive
        from server.cli.archived_game import replay_in

        if is_tournament_archive(content):
            return replay_in(content, game)
    if game:
        raise Unreadable("--game chooses from a tournament's archive, and this is none")
    return content


def read_replay(file: str, encoding: Encoding | None, game: str | None) -> list[Record]:
    """The records of a replay, of a scoresheet, or of an archive's `game`."""
    with naming(file):
        return read_game(one_game(read_file_or_archive(file), game), encoding)


def write_output(content: bytes, output: str | None) -> None:
    if output is None or output == "-":
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    source = click.get_current_context().params.get("file")
    if source and os.path.isfile(output) and os.path.exists(source) and os.path.samefile(source, output):
        raise Unreadable(f"{output} is the input too; give the output another name")
    try:
        _write_whole(Path(output), content)
    except OSError as error:
        raise Unreadable(f"cannot write {output}: {error.strerror}") from None


def _write_whole(path: Path, content: bytes) -> None:
    """A failed write leaves the old file as it was."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    path = path.resolve()
    partial = path.with_name(f".parobots-{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
