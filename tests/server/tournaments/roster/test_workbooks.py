import io
import json
import subprocess
import sys
import zipfile

import psutil
import pytest
from openpyxl import Workbook

from replays.errors import Unreadable
from server.tournaments.roster import read_roster
from server.tournaments.roster import workbook as workbook_module
from tests.support.workbooks import FORMATS, xlsx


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


@pytest.mark.parametrize("write", FORMATS)
def test_a_far_cell_is_refused_before_the_workbook_is_loaded(write, monkeypatch):
    near = write({(0, 0): "Ким Аня", (1, 0): "Лим Боря"}, blank=(65_000, 250))
    assert [player.name for player in read_roster(near).players] == ["Ким Аня", "Лим Боря"]
    monkeypatch.setattr(workbook_module, "_run_reader", lambda _: pytest.fail("it was loaded"))
    for cells in ({(0, 0): "Ким Аня", (65_000, 250): "x"}, {(0, 250): "x", (65_000, 0): "x"}):
        with pytest.raises(Unreadable, match="very far from A1"):
            read_roster(write(cells, blank=(65_001, 0)))


def test_many_sheets_count_together(workbook):
    for sheet in workbook:
        sheet["GR10000"] = "x"
    with pytest.raises(Unreadable, match="very far from A1"):
        read_roster(saved(workbook))


@pytest.mark.slow
def test_a_reader_that_takes_too_much_memory_is_stopped(monkeypatch):
    content = xlsx({(0, 0): "Ким Аня", (15_000, 199): "x"}, blank=(1, 1))
    assert read_roster(content).players[0].name == "Ким Аня"
    monkeypatch.setattr(workbook_module, "MAX_WORKBOOK_MEMORY_BYTES", 50 * 2**20)
    with pytest.raises(Unreadable, match="the limit is"):
        read_roster(content)


def test_the_time_limit_holds_where_memory_cannot_be_read(monkeypatch, tmp_path):
    def deny(*_):
        raise psutil.AccessDenied

    (tmp_path / "slow.py").write_text("import time; time.sleep(20)")
    monkeypatch.setattr(workbook_module, "READER", tmp_path / "slow.py")
    monkeypatch.setattr(workbook_module, "MAX_WORKBOOK_SECONDS", 0.1)
    monkeypatch.setattr(psutil.Process, "memory_info", deny)
    with pytest.raises(Unreadable, match="the limit is"):
        read_roster(xlsx({(0, 0): "Ким Аня"}, blank=(1, 1)))


@pytest.mark.parametrize(
    ("size", "cause"), [(40_000_000, "unpacks to more"), (10, "another kind of document")]
)
def test_a_zip_that_is_no_class_list_is_refused(size, cause):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ppt/presentation.xml", b" " * size)
    with pytest.raises(match=cause):
        read_roster(file.getvalue())
