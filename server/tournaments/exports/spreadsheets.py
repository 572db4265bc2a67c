"""Writes tables that a spreadsheet opens as they are meant, with no cell that runs as a formula."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from xlsxwriter import Workbook

from projections.language import Language

Cell = str | int | float | None
FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
# Excel takes the list separator and the decimal sign from the language of Windows.
PUNCTUATION: dict[Language, tuple[str, str]] = {"en": (",", "."), "ru": (";", ",")}
# The age group "10-12" would become the 10th of December.
READS_AS_DATE = re.compile(r"\d+(?: ?[-./:] ?\d+)+")
# The code "012 345 678" would lose its zero where a space parts the thousands, and "1E5" become 100000.
READS_AS_NUMBER: dict[Language, re.Pattern[str]] = {
    language: re.compile(rf" *\(?[.,]?\d[\d.,{thousands}]*+(?:[eE][-+]?\d+)? ?%?\)? *")
    for language, thousands in zip(PUNCTUATION, ("", " "), strict=True)
}
# Such as the class "5". Excel shows it as it was written.
PLAIN_NUMBER = re.compile(r"0|[1-9]\d{0,10}")
WIDEST_COLUMN_PIXELS = 400


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def write_csv(sheet: Sheet, language: Language) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, and a `sep=` line would make it ignore the mark."""
    separator, _ = PUNCTUATION[language]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in (sheet.header, *sheet.rows):
        writer.writerow(_csv_cell(cell, language) for cell in row)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell, language: Language) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        text = _defused(cell)
        changes = READS_AS_DATE.fullmatch(text) or READS_AS_NUMBER[language].fullmatch(text)
        return f"'{text}" if changes and not PLAIN_NUMBER.fullmatch(text) else text
    _, decimal_sign = PUNCTUATION[language]
    return f"{cell:.10g}".replace(".", decimal_sign)


def _defused(text: str) -> str:
    """An apostrophe goes wherever a cell could begin, also in an Excel that splits at the other separator."""
    marked = []
    may_begin_cell = True
    for char in text:
        if may_begin_cell and char in FORMULA_SIGNS:
            marked.append("'")
        marked.append(char if char.isprintable() else " ")
        may_begin_cell = char in ",;" or (may_begin_cell and marked[-1] in ' "')
    return "".join(marked)


def write_xlsx(sheets: Sequence[Sheet]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        for sheet in sheets:
            _add_sheet(workbook, sheet)
    return file.getvalue()


def _add_sheet(workbook: Workbook, sheet: Sheet) -> None:
    page = workbook.add_worksheet(sheet.title)
    bold = workbook.add_format({"bold": True, "bottom": 1})
    # The Text format keeps "=1+1" a name even after someone edits the cell.
    text = workbook.add_format({"num_format": "@"})
    for y, row in enumerate((sheet.header, *sheet.rows)):
        for x, cell in enumerate(row):
            if isinstance(cell, str):
                page.write_string(y, x, cell, text if y else bold)
            elif cell is not None:
                page.write_number(y, x, cell)
    page.freeze_panes(1, 0)
    page.autofit(WIDEST_COLUMN_PIXELS)
    page.set_landscape()
    page.fit_to_pages(1, 0)
