"""Replay files: JSON Lines, read as people really save them."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from domain.limits import MAX_FILE_BYTES, MAX_INTEGER, MAX_JSON_DEPTH
from replays import strict_json
from replays.encodings import UNICODE, TextFormat, decode
from replays.errors import Unreadable
from replays.record import Record

# Only the opening is judged. It is plain ASCII, so no hash or name further on can pass for another encoding.
_JSON = TextFormat(UNICODE, samples=1, sample_bytes=8)
_END_OF_DOS_FILE = "\x1a"
# Makes every digit a zero and every opening bracket a brace, so that plain searches find these.
_SHAPE = bytes.maketrans(b"123456789[", b"000000000{")
_LONG_NUMBER = b"0" * 16


class _WrittenRecord(Struct, forbid_unknown_fields=True):
    seq: int
    time: int
    type: str
    data: dict[str, Any]
    hash: str


def _no_float(digits: str) -> float:
    raise ValueError(digits)


_decode_record = msgspec.json.Decoder(Record).decode
_decode_records = msgspec.json.Decoder(Record).decode_lines
_decode_data = msgspec.json.Decoder(dict, float_hook=_no_float).decode
_encoder = msgspec.json.Encoder()
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def write_records(records: Iterable[Record]) -> bytes:
    return _encoder.encode_lines(records)


def read_records(content: bytes) -> list[Record]:
    records = []
    for number, line in enumerate(as_text(content).encode().splitlines(), start=1):
        if line.strip():
            try:
                records.append(_as_we_wrote_it(line) or _reformatted(line))
            except Unreadable as error:
                if b'"players"' in content and b'"seq"' not in content:
                    raise Unreadable("this is a scenario; `parobots run` makes a replay of it") from None
                raise Unreadable(str(error), line=number) from None
    return records


def read_as_written(content: bytes) -> list[Record] | None:
    """The records of a file that looks untouched, with `data` taken on trust to be canonical. Only for
    `verify`, which compares it byte for byte anyway."""
    try:
        records = _decode_records(content) if len(content) <= MAX_FILE_BYTES else []
    except (ValueError, RecursionError):
        return None
    times_fit = all(abs(time) <= MAX_INTEGER for time in {record.time for record in records})
    return records if records and times_fit and write_records(records) == content else None


def as_text(content: bytes) -> str:
    """A JSON file's text, whichever Unicode encoding an editor or a shell gave it."""
    if len(content) > MAX_FILE_BYTES:
        raise Unreadable(f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB")
    decoded = decode(content, _JSON)
    # Almost any bytes are UTF-16 of some sort, but JSON has ASCII in it.
    if decoded is None or (decoded.guessed and not re.search("[!-~]", decoded.text)):
        raise Unreadable("the file is not UTF-8 or UTF-16 text; if it is text, save it as UTF-8")
    text = decoded.text.rstrip(_END_OF_DOS_FILE)
    if "\0" in text:
        raise Unreadable("the file is binary, not text")
    if not text.strip():
        raise Unreadable("the file is empty")
    return text


def _as_we_wrote_it(line: bytes) -> Record | None:
    """The quick way, for a line that is plainly canonical already. All others take the strict one."""
    shape = line.translate(_SHAPE)
    if not line.isascii() or shape.count(b"{") > MAX_JSON_DEPTH or _LONG_NUMBER in shape:
        return None
    try:
        record = _decode_record(line)
        canonical = _encode_sorted(_decode_data(record.data)) == bytes(record.data)
    except ValueError:
        return None
    return record if canonical and _encoder.encode(record) == line else None


def _reformatted(line: bytes) -> Record:
    written = strict_json.convert(strict_json.parse(line), _WrittenRecord)
    return Record(
        written.seq, written.time, written.type, Raw(strict_json.canonical(written.data)), written.hash
    )
