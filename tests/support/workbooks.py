"""A one-sheet workbook in each format. `cells` has texts by (row, column); `blank` is styled, but empty."""

import io
import struct
import zipfile

import openpyxl
import xlwt

RELATIONS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    '<Relationship Id="r1" Target="{}" '
    'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}"/></Relationships>'
)


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(cells, blank):
    book = openpyxl.Workbook()
    for (row, column), text in cells.items():
        book.active.cell(row + 1, column + 1, text)
    book.active.cell(blank[0] + 1, blank[1] + 1).number_format = "@"
    return _saved(book)


def xls(cells, blank):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for place, text in {**cells, blank: None}.items():
        sheet.write(*place, text)
    return _saved(book)


def ods(cells, blank):
    rows, next_row = "", 0
    for (row, column), text in sorted({**cells, blank: None}.items()):
        if row > next_row:
            rows += f'<table:table-row table:number-rows-repeated="{row - next_row}"><table:table-cell/>'
            rows += "</table:table-row>"
        gap = f'<table:table-cell table:number-columns-repeated="{column}"/>' if column else ""
        filled = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        cell = filled if text else '<table:table-cell table:style-name="ce1"/>'
        rows, next_row = f"{rows}<table:table-row>{gap}{cell}</table:table-row>", row + 1
    table = f'<office:spreadsheet><table:table table:name="Sheet">{rows}</table:table></office:spreadsheet>'
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def xlsb(cells, blank):
    def record(kind, data=b""):
        head = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*head, len(data)]) + data

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    sheet = record(129) + record(148, bytes(16)) + record(145)
    for (row, column), text in sorted({**cells, blank: None}.items()):
        place = struct.pack("<II", column, 0)
        sheet += record(0, struct.pack("<I", row) + bytes(21))
        sheet += record(6, place + wide(text)) if text else record(1, place)
    sheets = record(143) + record(156, bytes(8) + wide("r1") + wide("Sheet")) + record(144)
    return _zipped(
        {
            "_rels/.rels": RELATIONS.format("xl/workbook.bin", "officeDocument"),
            "xl/workbook.bin": record(131) + sheets + record(157, bytes(26)) + record(132),
            "xl/_rels/workbook.bin.rels": RELATIONS.format("worksheets/sheet1.bin", "worksheet"),
            "xl/worksheets/sheet1.bin": sheet + record(146) + record(130),
        }
    )


FORMATS = (xlsx, xls, ods, xlsb)
