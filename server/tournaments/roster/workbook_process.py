"""A program: a workbook on standard input, its visible sheets as JSON on standard output.

calamine lays a sheet out densely, so one cell in a far corner asks for gigabytes, and a failed
allocation ends the process. Here that process is not the server. Its argument limits its memory.
"""

import datetime
import io
import json
import sys
from contextlib import suppress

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
    if sys.platform != "win32":
        import resource

        memory_bytes = int(sys.argv[1])
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    sys.stdout.write(json.dumps({name: _rows(workbook.get_sheet_by_name(name)) for name in names}))


if __name__ == "__main__":
    main()
