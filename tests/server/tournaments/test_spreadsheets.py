import csv
import io

import pytest
from openpyxl import load_workbook

from server.tournaments.exports.spreadsheets import Sheet, write_csv, write_xlsx

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " \t=A1", "x;=A1", 'x,"=A1', "x\n=A1", "{=A1}", "http://a.test"]


def test_csv_follows_the_readers_excel():
    sheet = Sheet("Итоги", ["Имя", "Очки"], [["Ким-Ли Аня", 2.5], ["Лим; Боря", 2.0], ["Цой", None]])
    assert write_csv(sheet, "ru").decode() == '\ufeffИмя;Очки\r\nКим-Ли Аня;2,5\r\n"Лим; Боря";2\r\nЦой;\r\n'
    assert "Ким-Ли Аня,2.5\r\n" in write_csv(sheet, "en").decode()


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("separator", [";", ","])
def test_no_csv_cell_begins_a_formula_wherever_it_is_split(language, separator):
    text = write_csv(Sheet("x", ["a", "b"], [[each, each] for each in FORMULAS]), language).decode()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert len(cells) > len(FORMULAS)
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    content = write_xlsx([Sheet("Итоги", ["Имя", "Очки"], [[each, 1.5] for each in FORMULAS])])
    rows = list(load_workbook(io.BytesIO(content))["Итоги"].iter_rows(min_row=2))
    assert [(name.value, name.data_type, points.value) for name, points in rows] == [
        (each, "s", 1.5) for each in FORMULAS
    ]


def csv_cell(text, language):
    return write_csv(Sheet("x", [text], []), language).decode("utf-8-sig").strip('"\r\n')


@pytest.mark.parametrize("language", ["en", "ru"])
def test_text_does_not_become_a_date_or_another_number(language):
    for text in ("10-12", "007", "1E5", "1,50", "5%", "(5)", "123456789012"):
        assert csv_cell(text, language) == f"'{text}"
    for text in ("5А", "5E", "5", "1543", "Школа 57"):
        assert csv_cell(text, language) == text


def test_a_code_keeps_its_zero_where_a_space_parts_the_thousands():
    assert csv_cell("012 345 678", "ru") == csv_cell("012\u00a0345\u00a0678", "ru") == "'012 345 678"
    assert csv_cell("012 345 678", "en") == "012 345 678"
