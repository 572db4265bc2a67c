"""A game from whichever file a user has: a replay, or a scoresheet."""

from contextlib import suppress

from replays.encodings import Encoding
from replays.errors import CheckFailed, Unreadable
from replays.files import read_as_written, read_records
from replays.record import Record
from replays.verify import Verified, verify

_OPENING_BYTES = 4096
# Byte-order marks, the zeros of UTF-16 and UTF-32, and white space.
_PADDING = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"


def read_game(content: bytes, encoding: Encoding | None = None) -> list[Record]:
    """Raises Unreadable, or for a scoresheet that breaks the rules a Refusal. `encoding` is a sheet's."""
    if content.startswith(b"SQLite format 3"):
        raise Unreadable("this is a database, not a replay; `parobots verify --db` checks one")
    if not is_scoresheet(content) and b'"type":"tournament_created"' not in _opening(content):
        return read_records(content)
    # Imported late, so that checking replays does not wait for the translations.
    from replays.archive.games import is_tournament_archive
    from replays.other_files import what_else
    from replays.scoresheet import read_scoresheet
    from replays.scoresheet.decoding import is_noise, sheet_text

    if is_tournament_archive(content):
        raise Unreadable("this is a tournament's archive, not one game")
    if other := what_else(_opening(content)):
        raise Unreadable(other)
    if is_noise(content, encoding):
        raise Unreadable(
            "this is not a game: it is not text, or it is badly damaged, or its encoding must be named"
        )
    return read_scoresheet(sheet_text(content, encoding)).records()


def verify_game(content: bytes, encoding: Encoding | None = None) -> tuple[list[Record], Verified]:
    """`read_game` and `verify`, with a short cut for a sound file that is as we wrote it."""
    if records := read_as_written(content):
        with suppress(CheckFailed, Unreadable, ValueError, RecursionError):
            return records, verify(records)
    records = read_game(content, encoding)
    return records, verify(records)


def is_scoresheet(content: bytes) -> bool:
    """Whatever is not JSON. A replay whose first line is damaged is still known by its records."""
    opening = _opening(content)
    is_json = opening.startswith((b"{", b"[{", b"[[")) and not opening.startswith(b"{\\rtf")
    return bool(opening) and not is_json and b'"seq":' not in opening


def _opening(content: bytes) -> bytes:
    return content[:_OPENING_BYTES].translate(None, _PADDING)
