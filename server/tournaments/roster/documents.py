"""Reads the lists in Word and Writer documents, and in the HTML and XML that school journals call XLS.

All of them are rows of cells, or paragraphs, under different tags. The parser is HTML's, which forgives
bad markup and defines no entities.
"""

import io
import re
import zipfile
import zlib
from html.parser import HTMLParser

from domain.limits import MAX_ROSTER_COLUMNS, MAX_ROSTER_MARKUP_BYTES, MAX_ROSTER_ROWS
from server.tournaments.roster.cells import Row, tidy_rows, too_big
from server.tournaments.roster.delimited import rows_of_text

TABLE_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)", re.IGNORECASE)
WRITER = b"application/vnd.oasis.opendocument.text"
ROWS = {"tr", "row", "ss:row", "w:tr", "table:table-row"}
CELLS = {"td", "th", "cell", "ss:cell", "w:tc", "table:table-cell", "table:covered-table-cell"}
PARAGRAPHS = {"p", "li", "h1", "h2", "h3", "caption", "w:p", "text:p", "text:h"}
SPACING = {"br": "\n", "w:br": "\n", "text:line-break": "\n", "w:tab": "\t", "text:tab": "\t", "text:s": " "}
UNSEEN = {"script", "style", "w:deltext", "w:instrtext", "comment", "office:annotation"}


def document_markup(content: bytes) -> str | None:
    """The body of a DOCX or ODT file, and None for anything else."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            name = "content.xml" if WRITER in content[:100] else "word/document.xml"
            with archive.open(name) as body:
                markup = body.read(MAX_ROSTER_MARKUP_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, OSError):
        return None
    if len(markup) > MAX_ROSTER_MARKUP_BYTES:
        raise too_big()
    return markup.decode(errors="replace")


def rows_of_markup(markup: str) -> list[Row]:
    reader = _Reader()
    reader.feed(markup)
    reader.end_row()
    if not reader.has_table:
        return rows_of_text("\n".join(row[0] for row in reader.rows))
    return tidy_rows(enumerate(reader.rows, 1))


def _number(attributes: dict[str, str | None], name: str) -> int:
    text = attributes.get(name) or ""
    return min(int(text), MAX_ROSTER_COLUMNS) if text.isdecimal() and len(text) < 9 else 0


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.has_table = False
        self._in_table = False
        self._unseen = False
        self._row: list[str] = []
        # The open cell's or paragraph's text, and how many columns and rows it spans.
        self._text: list[str] | None = None
        self._span = (1, 1)
        # By column: the text of a cell merged downwards, and the last row that it covers.
        self._merged: dict[int, tuple[str, int]] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in ROWS:
            self.end_row()
            self.has_table = self._in_table = True
        elif tag in CELLS:
            self._start_cell(attributes)
        elif tag in PARAGRAPHS and not self._in_table:
            self.end_row()
            self._text = []
        elif tag == "w:gridspan":
            self._span = (_number(attributes, "w:val"), 1)
        elif tag in UNSEEN:
            self._unseen = True
        # With a position, Word's tag only sets a tab stop.
        elif tag in SPACING and "w:pos" not in attributes:
            self.handle_data(SPACING[tag])

    def handle_endtag(self, tag: str) -> None:
        if tag in ROWS or tag == "table" or (tag in PARAGRAPHS and not self._in_table):
            self.end_row()
        elif tag in CELLS:
            self._end_cell()
        elif tag in PARAGRAPHS:
            self.handle_data(" ")
        elif tag in UNSEEN:
            self._unseen = False

    def handle_data(self, data: str) -> None:
        if self._text is not None and not self._unseen:
            self._text.append(data)

    def end_row(self) -> None:
        self._end_cell()
        if self._row:
            self.rows.append(self._row)
        self._row, self._in_table = [], False
        if len(self.rows) > MAX_ROSTER_ROWS:
            raise too_big()

    def _start_cell(self, attributes: dict[str, str | None]) -> None:
        self._end_cell()
        self._row += [""] * (_number(attributes, "ss:index") - 1 - len(self._row))
        width = _number(attributes, "colspan") or 1 + _number(attributes, "ss:mergeacross")
        self._text, self._span = [], (width, _number(attributes, "rowspan"))
        self._fill_from_above()

    def _end_cell(self) -> None:
        if self._text is None:
            return
        text, (width, height) = "".join(self._text), self._span
        for cell in [text] + [""] * (width - 1):
            self._merged[len(self._row)] = (cell, len(self.rows) + height - 1)
            self._row.append(cell)
        self._text, self._span = None, (1, 1)
        self._fill_from_above()
        if len(self._row) > 2 * MAX_ROSTER_COLUMNS:
            raise too_big()

    def _fill_from_above(self) -> None:
        while (above := self._merged.get(len(self._row))) and above[1] >= len(self.rows):
            self._row.append(above[0])
