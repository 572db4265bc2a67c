import io
import json
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

from server.tournaments.roster import read_roster


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


@pytest.fixture
def workbook():
    book = Workbook()
    book.active.append(["Заполните следующий лист"])
    sheet = book.create_sheet("Заявка")
    for row in (
        ["Осенний кубок"],
        [],
        [None, "Класс", "ФИО"],
        [None, 5, "Ким Аня"],
        [None, None, "Лим Боря"],
    ):
        sheet.append(row)
    sheet.merge_cells("B4:B5")
    book.create_sheet("Запасные").append(["Цой Вера"])
    return book


def test_the_sheet_with_a_header_is_read_and_the_others_are_named(workbook):
    roster = read_roster(saved(workbook))
    assert [(each.row, each.name, each.group) for each in roster.players] == [
        (4, "Ким Аня", "5"),
        (5, "Лим Боря", "5"),
    ]
    assert "Запасные" in roster.notes[0].message


def test_the_command_shows_the_chosen_sheet(workbook):
    command = [sys.executable, "-m", "server", "roster", "-", "--json", "--sheet", "Запасные"]
    done = subprocess.run(command, input=saved(workbook), capture_output=True, check=True)
    assert [player["name"] for player in json.loads(done.stdout)["players"]] == ["Цой Вера"]


def test_the_command_exits_2_on_a_damaged_workbook(workbook):
    command = [sys.executable, "-m", "server", "roster", "-", "--lang", "ru"]
    done = subprocess.run(command, input=saved(workbook)[:900], capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"")
    assert "повреждён" in done.stderr.decode()


def test_a_cell_in_the_far_corner_is_refused(workbook):
    workbook.active["XFD1048576"] = "x"
    with pytest.raises(match="too big"):
        read_roster(saved(workbook))


@pytest.mark.parametrize(
    ("size", "cause"), [(40_000_000, "unpacks to more"), (10, "another kind of document")]
)
def test_a_zip_that_is_no_class_list_is_refused(size, cause):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ppt/presentation.xml", b" " * size)
    with pytest.raises(match=cause):
        read_roster(file.getvalue())
