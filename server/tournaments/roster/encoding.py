"""Turns a text file's bytes into text."""

import codecs
import re
from contextlib import suppress

import charset_normalizer

from projections.language import N_
from projections.phrases import Phrases
from replays.errors import Unreadable
from server.tournaments.roster.notes import Notes

_ = Phrases(__name__)

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The likeliest first, since it wins a tie.
CODE_PAGES = ("cp1251", "cp1252", "cp866", "koi8-r", "mac-cyrillic", "mac-roman")
SAMPLE_BYTES = 20_000
CONVINCING = 0.7
WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
TYPOGRAPHY = re.compile("[\xa0«»№–—“”’…]")
RUSSIAN_WORD = re.compile("[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+")
ACCENTED_WORD = re.compile("(?=.*[A-Za-z])(?:[A-ZÀ-ÞŠŽ]?[a-zß-ÿšž]+|[A-ZÀ-ÞŠŽ]+)")
OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|[\[{]\s*[\[{\"])", re.IGNORECASE)
CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
NOT_A_LIST = _(
    "This is neither a spreadsheet nor plain text. Save the list as XLSX or CSV, or paste the names."
)


def decode(content: bytes, notes: Notes) -> str:
    text = _decode(content, notes).rstrip("\x00\x1a").replace("\ufeff", "")
    if CONTROL.search(text) or OTHER_DOCUMENT.match(text):
        raise Unreadable(NOT_A_LIST)
    return text


def _decode(content: bytes, notes: Notes) -> str:
    if wide := _wide_encoding(content):
        return content.decode(wide, errors="replace")
    with suppress(UnicodeDecodeError):
        return content.decode()
    # Lists get glued together from several files, so each line that is UTF-8 is read as that.
    lines = content.splitlines(keepends=True)
    code_page = _code_page(b"".join(line for line in lines if not _is_utf8(line))[:SAMPLE_BYTES])
    if code_page != CODE_PAGES[0]:
        message = N_("The file's encoding was taken to be {encoding}. Check that the names look right.")
        notes.add("encoding_guessed", message, encoding=code_page)
    return "".join(line.decode("utf-8" if _is_utf8(line) else code_page, errors="replace") for line in lines)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in its high bytes: 0 for Latin letters and 4 for Cyrillic.
    for encoding, high_bytes in (("utf-16-le", content[1::2]), ("utf-16-be", content[::2])):
        if high_bytes.count(0) + high_bytes.count(4) > CONVINCING * len(high_bytes):
            return encoding
    return None


def _is_utf8(line: bytes) -> bool:
    return "\ufffd" not in line.decode(errors="replace")


def _code_page(sample: bytes) -> str:
    """A list is too short for a general detector, but only the right code page spells it like names."""
    scores = {page: _share_of_proper_words(sample.decode(page, errors="replace")) for page in CODE_PAGES}
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= CONVINCING:
        return best
    guess = charset_normalizer.from_bytes(sample).best()
    return guess.encoding if guess else best


def _share_of_proper_words(text: str) -> float:
    words = [word for word in WORD.findall(TYPOGRAPHY.sub(" ", text)) if not word.isascii()]
    proper = [word for word in words if RUSSIAN_WORD.fullmatch(word) or ACCENTED_WORD.fullmatch(word)]
    return len(proper) / len(words) if words else 1


def unscrambled(text: str) -> str:
    """Undoes the "РРІР°РЅ" that Excel makes of UTF-8 when it takes it for a Windows code page."""
    for code_page in CODE_PAGES[:2]:
        with suppress(UnicodeError):
            # Windows passes the few bytes that a code page lacks through as control characters.
            original = b"".join(
                char.encode("latin-1" if char < "\xa0" else code_page) for char in text
            ).decode()
            if _share_of_proper_words(original) > _share_of_proper_words(text):
                return original
    return text
