"""A program: a workbook on standard input, its visible sheets as JSON on standard output.

A failed allocation in calamine ends the process, and nothing else can stop it. Here that is not the server.
"""

import datetime
import io
import json
import sys

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.strftime("%Y-%m-%d") if isinstance(value, datetime.date) else str(value)


def _rows(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    # A class is often written once, in a cell merged down beside its pupils.
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]
    return [(number, row) for number, row in enumerate(rows, 1) if any(row)]


def main() -> None:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    sys.stdout.write(json.dumps({name: _rows(workbook.get_sheet_by_name(name)) for name in names}))


if __name__ == "__main__":
    main()
