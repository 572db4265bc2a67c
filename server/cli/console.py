"""What all commands share: reading a FILE, writing the output, and saying what went wrong."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from domain.limits import MAX_FILE_BYTES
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


def read_replay(file: str, encoding: Encoding | None) -> list[Record]:
    """The records of a replay, or of a scoresheet."""
    with naming(file):
        return read_game(read_bytes(file), encoding)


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
