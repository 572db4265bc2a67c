"""A teacher who reads only Russian runs a whole lesson, and everything that can go wrong does."""

import csv
import io

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN, parobots

pytestmark = pytest.mark.browser

PUPILS = ["Иванова Аня", "Петров Боря", "Сидорова Вера", "Ёлкин Гена", "Ким Даша", "Фомин Егор", "Шац Женя"]
LATECOMER = "Юдин Захар"


def class_list(folder):
    workbook = Workbook()
    rows = [[number, *name.split(), "5А"] for number, name in enumerate([*PUPILS, PUPILS[0]], 1)]
    for row in (["Список 5А класса"], [], ["№", "Фамилия", "Имя", "Класс"], *rows):
        workbook.active.append(row)
    workbook.save(folder / "список.xlsx")
    return folder / "список.xlsx"


def create_event(page, server, spreadsheet):
    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    page.get_by_role("link", name="Турниры").first.click()
    page.get_by_role("link", name="Новый турнир").click()
    page.get_by_label("Название").fill("Осенний кубок")
    press(page, "Создать турнир")
    press(page, "Добавить участников")
    page.locator("input[type=file]").set_input_files(spreadsheet)
    expect(page.get_by_text("«Иванова Аня» встречается в списке не один раз: строки 4, 11.")).to_be_visible()
    press_in_dialog(page, "Добавить 7 участников")
    return Room(server, page.url.split("/")[-2])


def print_cards(page):
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Напечатать карточки").click()
    expect(opened.value.locator(".player-card")).to_have_count(7)
    code = opened.value.locator(".player-card", has_text=PUPILS[0]).locator(".card-code").inner_text()
    opened.value.close()
    press(page, "Карточки уже розданы")
    return code


def start_round(page, number):
    page.get_by_role("button", name=f"Начать тур {number}").dblclick()
    expect(page.get_by_role("heading", name=f"Идёт тур {number}")).to_be_visible()


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    return download.value.path()


def test_a_lesson_from_the_class_list_to_the_export(server, new_page, tmp_path):
    desk, phone = new_page(language="ru"), new_page(width=360, language="ru")
    room = create_event(desk, server, class_list(tmp_path))
    phone.goto(f"{server.url}/card")
    phone.get_by_label("Код", exact=True).fill(print_cards(desk))
    press(phone, "Войти")
    expect(phone.get_by_role("heading", name=PUPILS[0])).to_be_visible()

    start_round(desk, 1)
    room.first_seats_win(1)

    # A correction: at table 1 it was the second seat that won.
    wronged = room.view()["players"][room.tables(1)[0]["players"][1] - 1]["name"]
    expect(desk.get_by_role("button", name="Начать тур 2")).to_be_visible()
    desk.get_by_role("button", name="Исправить").first.click()
    desk.get_by_label(f"Победа: {wronged}").check()
    press_in_dialog(desk, "Сохранить результат")

    # Round 2 starts just before a latecomer walks in, so it is taken back and paired again.
    start_round(desk, 2)
    press(desk, "Отменить тур 2")
    press_in_dialog(desk, "Отменить тур 2")
    press(desk, "Добавить участников")
    desk.get_by_label("Имена, по одному в строке").fill(LATECOMER)
    press_in_dialog(desk, "Добавить 1 участника")
    expect(desk.locator("dialog .player-card")).to_contain_text(LATECOMER)
    press_in_dialog(desk, "Закрыть")
    start_round(desk, 2)
    assert len(room.tables(2)) == 4

    server.kill()
    expect(desk.get_by_text("Нет связи с сервером")).to_be_visible()
    server.start()
    room.first_seats_win(2)
    start_round(desk, 3)

    # The phone, never reloaded, is called to round 3. Its game is still on when the bell rings.
    expect(phone.locator(".summons")).to_contain_text("Тур 3")
    [slow] = [table for table in room.tables(3) if 1 in table["players"]]
    press(phone, "Играть")
    phone.wait_for_url(f"**/play/{slow['running_game']}")
    room.first_seats_win(3, but=[slow["number"]])
    for seat in (1, 2):
        room.give(slow, seat, "default")
    expect(desk.get_by_text("Доиграно столов: 3 из 4.")).to_be_visible()
    press(desk, "Вмешаться")
    press_in_dialog(desk, "Остановить партию")
    press_in_dialog(desk, "Остановить партию")
    press(desk, "Завершить турнир")
    press_in_dialog(desk, "Завершить турнир")
    expect(desk.get_by_role("link", name="Напечатать дипломы")).to_be_visible()

    open_tab(desk, "Печать и выгрузка")
    workbook = load_workbook(io.BytesIO(downloaded(desk, "Все результаты для Excel").read_bytes()))
    header, *rows = workbook["Таблица"].values
    by_name = {row[1]: dict(zip(header, row, strict=True)) for row in rows}
    assert sorted(by_name) == sorted([*PUPILS, LATECOMER])
    assert (by_name[wronged]["Тур 1"], by_name[LATECOMER]["Тур 1"]) == (1, 0)
    assert [sum(row[f"Тур {number}"] for row in by_name.values()) for number in (1, 2, 3)] == [4, 4, 4]
    text = downloaded(desk, "Таблица в CSV").read_text(encoding="utf-8-sig")
    assert [row["Имя"] for row in csv.DictReader(io.StringIO(text), delimiter=";")] == list(by_name)
    assert parobots("verify", downloaded(desk, "Архив с записями всех партий")).returncode == 0
