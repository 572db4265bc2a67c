"""A scoresheet's bytes as text, whichever encoding Notepad or a shell gave them."""

import re

from domain.limits import MAX_SHEET_BYTES
from replays.encodings import UNICODE, Decoded, Encoding, TextFormat, decode, encoding_label
from replays.scoresheet.errors import START, Source, UnreadableSheet
from replays.scoresheet.phrase import _

_SHEET = TextFormat((*UNICODE, "cp1251", "cp1252", "cp866", "koi8-r", "mac-cyrillic"))
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1b-\x1f]")
_SAMPLE_LENGTH = 4096


def sheet_text(content: bytes | str, encoding: Encoding | None = None) -> str:
    size = len(content if isinstance(content, bytes) else content.encode(errors="replace"))
    if size > MAX_SHEET_BYTES:
        raise UnreadableSheet(
            START,
            _("The file is larger than {size} KiB, and no scoresheet is.", size=MAX_SHEET_BYTES // 1024),
            _("Check that this is the right file, and that it holds one game."),
        )
    text = (content if isinstance(content, str) else _decoded(content, encoding).text).rstrip("\0")
    if "\0" in text:
        before = text[: text.index("\0") + 1]
        raise _not_text(Source(len(before.splitlines()), ""))
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def is_noise(content: bytes, encoding: Encoding | None = None) -> bool:
    """Bytes that are text in no encoding, and so tell nothing of what the file was meant to be."""
    _refuse_document(content)
    decoded = decode(content, _SHEET, encoding)
    if decoded is None:
        return encoding is None
    text = decoded.text[:_SAMPLE_LENGTH].rstrip("\0")
    return len(_CONTROL.findall(text)) > max(2, len(text) / 30)


def guessed_encoding(content: bytes) -> str | None:
    """What a sheet is read as when no encoding is named, if that is only a guess."""
    decoded = _decoded(content, None)
    return decoded.encoding if decoded.guessed else None


def _not_text(source: Source) -> UnreadableSheet:
    cause = _("This is a document, a picture or a damaged file, not plain text.")
    return UnreadableSheet(source, cause, _("Save the scoresheet as a .txt file."))


def _refuse_document(content: bytes) -> None:
    if content.startswith(_DOCUMENTS):
        raise _not_text(START)


def _decoded(content: bytes, encoding: Encoding | None) -> Decoded:
    _refuse_document(content)
    if decoded := decode(content, _SHEET, encoding):
        return decoded
    if encoding:
        cause = _("The file is not in the encoding “{encoding}”.", encoding=encoding_label(encoding))
    else:
        cause = _("The file is damaged, or its encoding cannot be recognised.")
    raise UnreadableSheet(START, cause, _("Name the right encoding, or save the scoresheet as UTF-8."))
