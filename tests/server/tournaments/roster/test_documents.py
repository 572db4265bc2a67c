import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from domain.limits import MAX_ROSTER_MARKUP_BYTES
from tests.server.tournaments.roster.test_text import PUPILS, pupils, read

CELLS = [["ФИО", "Класс"], *PUPILS]


def table(row, cell):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in CELLS)


def zipped(files):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text, None if name == "mimetype" else ZIP_DEFLATED)
    return file.getvalue()


def docx(body):
    return zipped({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>"})


DOCUMENTS = {
    "word table": docx(
        "<w:p><w:r><w:t>Список</w:t></w:r></w:p>"
        + table("<w:tr>{}</w:tr>", "<w:tc><w:p><w:t>{}</w:t><w:delText>x</w:delText></w:p></w:tc>")
    ),
    "word paragraphs": docx(table("<w:p>{}</w:p>", "<w:r><w:t>{}</w:t><w:tab/></w:r>")),
    "writer": zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": table(
                "<table:table-row>{}</table:table-row>",
                "<table:table-cell><text:p>{}</text:p></table:table-cell>",
            ),
        }
    ),
    "html": f"<html><style>td {{}}</style><table>{table('<tr>{}', '<td>{}')}</table>".encode("cp1251"),
    "excel 2003": '<?xml version="1.0"?>' + table("<Row>{}</Row>", "<Cell><Data>{}</Data></Cell>"),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_list_in_a_document_reads_like_a_spreadsheet(kind):
    assert pupils(read(DOCUMENTS[kind])) == PUPILS


def test_a_class_merged_down_an_html_table_shifts_no_name():
    html = "<table><tr><th>Класс<th>ФИО<tr><td rowspan=2>5А<td>Ким Ян<tr><td>Ли Ия</table>"
    assert pupils(read(html)) == [("Ким Ян", "5А"), ("Ли Ия", "5А")]


def test_a_document_that_unpacks_without_end_is_refused():
    with pytest.raises(match="too big"):
        read(docx(" " * MAX_ROSTER_MARKUP_BYTES))
