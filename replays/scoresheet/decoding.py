"""A scoresheet's bytes as text, whichever encoding Notepad or a shell gave them."""

import re
from contextlib import suppress

from domain.limits import MAX_SHEET_BYTES
from replays.errors import Unreadable
from replays.files import as_text
from replays.scoresheet.errors import START, Source, UnreadableSheet
from replays.scoresheet.phrase import _
from replays.scoresheet.words import KEYWORDS

_CODE_PAGES = ("cp1251", "cp1252", "cp866", "koi8-r", "mac-cyrillic")
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_UNICODE_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")
_RUSSIAN_WORD = re.compile(r"[А-ЯЁ]?[а-яё]{2,}|[А-ЯЁ]{3,}")
_WESTERN_WORD = re.compile(r"(?=.*[A-Za-z])[A-Za-zÀ-ÿ]+")
_KEYWORD_WEIGHT = 100
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1b-\x1f]")
_SAMPLE_BYTES = 4096


def sheet_text(content: bytes | str) -> str:
    size = len(content if isinstance(content, bytes) else content.encode(errors="replace"))
    if size > MAX_SHEET_BYTES:
        raise UnreadableSheet(
            START,
            _("The file is larger than {size} KiB, and no scoresheet is.", size=MAX_SHEET_BYTES // 1024),
            _("Check that this is the right file, and that it holds one game."),
        )
    text = (content if isinstance(content, str) else _decoded(content)).rstrip("\0")
    if "\0" in text:
        before = text[: text.index("\0") + 1]
        raise _not_text(Source(len(before.splitlines()), ""))
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def is_noise(content: bytes) -> bool:
    """Bytes that are text in no encoding, and so tell nothing of what the file was meant to be."""
    text = _decoded(content[:_SAMPLE_BYTES]).rstrip("\0")
    return len(_CONTROL.findall(text)) > max(2, len(text) / 30)


def _not_text(source: Source) -> UnreadableSheet:
    cause = _("This is a document, a picture or a damaged file, not plain text.")
    return UnreadableSheet(source, cause, _("Save the scoresheet as a .txt file."))


def _decoded(content: bytes) -> str:
    if content.startswith(_DOCUMENTS):
        raise _not_text(START)
    # Unmarked UTF-16: spaces, digits and line ends have a zero for their high byte.
    even, odd = content[::2].count(0), content[1::2].count(0)
    if abs(even - odd) > len(content) / 20 and not content.startswith(_UNICODE_MARKS):
        content = (b"\xff\xfe" if odd > even else b"\xfe\xff") + content
    with suppress(UnicodeDecodeError, Unreadable):
        return as_text(content) if content.startswith(_UNICODE_MARKS) else content.decode("utf-8-sig")
    return max((content.decode(page, "replace") for page in _CODE_PAGES), key=_likeness_to_a_sheet)


def _likeness_to_a_sheet(text: str) -> int:
    """Keywords tell the Russian code pages apart. In an English sheet, only the names can."""
    words = set(re.findall(r"[^\W\d_]+", text))
    keywords = sum(KEYWORDS.exactly(word) is not None for word in words)
    sound = [word for word in words if _RUSSIAN_WORD.fullmatch(word) or _WESTERN_WORD.fullmatch(word)]
    return keywords * _KEYWORD_WEIGHT + sum(map(len, sound))
