"""An event from the list to its protocol and its site, which then opens from disk."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog

pytestmark = pytest.mark.browser

NAMES = ["Иванова Аня", "Петров Боря", "Сидорова Вера", "Ёлкин Гена"]


def test_an_event_is_published_and_its_site_plays_from_disk(server, new_page, check_accessibility, tmp_path):
    trial = Room.create(server, [], title="Проба")
    room = Room.create(server, NAMES, title="Кубок школы", format="knockout", options={"setup": "quick"})
    for round in (1, 2):
        room.do("start_round", round=round)
        room.first_seats_win(round)
    room.do("close")
    last_hash = room.call("GET", "/events")["records"][-1]["hash"]

    desk = room.open_control(new_page(language="ru"))
    open_tab(desk, "Печать и выгрузка")
    with desk.expect_download() as saved:
        press(desk, "Сайт со всеми партиями")
    with zipfile.ZipFile(saved.value.path()) as file:
        file.extractall(tmp_path / "сайт")

    desk.goto(server.url + desk.get_by_role("link", name="Итоговый протокол").get_attribute("href"))
    press(desk, "Место, сроки и судейская коллегия")
    desk.get_by_label("Место проведения").fill("Школа № 5")
    desk.get_by_label("Имя полностью").first.fill("Орлова З. П.")
    press_in_dialog(desk, "Сохранить")
    expect(desk.locator(".signatory").first).to_contain_text("Орлова З. П.")
    for text in ("Школа № 5", "Время на программу", NAMES[0], last_hash):
        expect(desk.locator(".protocol")).to_contain_text(text)
    check_accessibility(desk)

    desk.goto(f"{server.url}/tournaments")
    press(desk.locator(f"[data-event='{trial.id}']"), "Скрыть")
    press(desk.locator("dialog"), "Скрыть")
    desk.get_by_text("Скрытые турниры", exact=True).click()
    expect(desk.locator("[data-event]:not(details *) h2")).to_have_text(["Кубок школы"])
    press(desk, "Вернуть в список")
    expect(desk.locator("[data-event]:not(details *)")).to_have_count(2)
    desk.get_by_role("searchbox").fill("кубок")
    press(desk, "Найти")
    expect(desk.locator("[data-event] h2")).to_have_text(["Кубок школы"])

    index = (tmp_path / "сайт" / "index.html").as_uri()
    phone = new_page(width=360, offline=True)
    phone.goto(index)
    expect(phone.locator("#record")).to_contain_text(last_hash)
    check_accessibility(phone)
    phone.get_by_role("link", name="Сетка", exact=True).click()
    phone.get_by_role("link", name="Смотреть", exact=True).last.click()
    expect(phone.locator("#printed")).to_be_hidden()
    phone.keyboard.press("Home")
    opening = phone.locator("#caption").text_content()
    press(phone.locator("#transport"), "Смотреть")
    expect(phone.locator("#caption")).not_to_have_text(opening)
    expect(phone.locator("#stage .board")).to_be_visible()

    reader = new_page(width=360, offline=True, java_script_enabled=False)
    reader.goto(index)
    reader.get_by_role("link", name="Тур 1", exact=True).click()
    reader.get_by_role("link", name="Смотреть", exact=True).first.click()
    expect(reader.locator("#result .board")).to_be_visible()
    reader.locator(".published nav a").click()
    expect(reader.locator("#table-1:target")).to_be_visible()
