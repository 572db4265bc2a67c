"""Turns a text file's bytes into text."""

import re

from domain.messages import said
from projections.language import N_
from projections.phrases import Phrases
from replays.encodings import ENCODINGS, Encoding, TextFormat, decode, encoding_label
from replays.errors import Unreadable
from server.tournaments.roster.notes import Notes

_ = Phrases(__name__)

CLASS_LIST = TextFormat(ENCODINGS)
# What Excel writes on a Russian Windows, so it deserves a note only in a file too short to be sure of.
USUAL_CODE_PAGE = "cp1251"
SHORT_FILE_BYTES = 200
OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|[\[{]\s*[\[{\"])", re.IGNORECASE)
CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
NOT_A_LIST = _(
    "This is neither a spreadsheet nor plain text. Save the list as XLSX or CSV, or paste the names."
)
UNKNOWN_ENCODING = _(
    "This is neither a spreadsheet nor text in an encoding that can be recognised. "
    "Name the encoding, or save the list as XLSX."
)


def list_text(content: bytes, encoding: Encoding | None, notes: Notes) -> str:
    decoded = decode(content, CLASS_LIST, encoding)
    if decoded is None and encoding:
        raise Unreadable(
            _(
                "The file is not in the encoding “{encoding}”. Choose another.",
                encoding=encoding_label(encoding),
            )
        )
    if decoded is None:
        raise Unreadable(UNKNOWN_ENCODING)
    text = decoded.text.rstrip("\x00\x1a").replace("\ufeff", "")
    if CONTROL.search(text) or OTHER_DOCUMENT.match(text):
        raise Unreadable(NOT_A_LIST)
    if decoded.guessed and (decoded.encoding != USUAL_CODE_PAGE or len(content) < SHORT_FILE_BYTES):
        message = N_("The file's encoding was taken to be “{encoding}”. Check that the names look right.")
        notes.add(
            "encoding_guessed",
            message,
            encoding=said(encoding_label(decoded.encoding), notes.translate.language),
        )
    return text
