"""An arbiter's link from its making to its end, and then a child's erasure, in Russian."""

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_an_arbiter_answers_an_appeal_and_its_child_is_erased(server, new_page, check_accessibility):
    Room.create(server, ["Аня Иванова"], title="Осень")
    room = Room.create(server, ["Иванова Аня", "Петров Боря"], title="Зима", cardboard=True)
    room.do("start_round", round=1)
    room.do("announce", note="Аня и Боря, к столу")
    room.do("lodge_appeal", player=1, round=1, note="Нюша не согласна")

    desk = room.open_control(new_page(language="ru"))
    open_tab(desk, "Помощники")
    press(desk, "Выдать ссылку")
    desk.get_by_label("Имя помощника").fill("Орлова Зоя")
    desk.get_by_label("Судья: кроме того").check()
    press(desk.locator("dialog"), "Выдать ссылку")
    link = desk.locator(".staff-link").inner_text()
    desk.keyboard.press("Escape")
    phone = new_page(width=360, language="ru")
    phone.goto(server.url + link[link.index("/tournaments") :])
    open_tab(phone, "Сообщения")
    press(phone, "Ответить")
    phone.locator("dialog textarea").fill("Ане Ивановой отказано")
    phone.locator("dialog button.primary").click()
    expect(desk.locator("#staff-actions")).to_contain_text("Дан ответ на апелляцию: Иванова Аня")
    desk.reload()
    press(desk, "Отозвать")
    press_in_dialog(desk, "Отозвать")
    expect(phone.locator("#desk")).to_be_hidden()

    open_tab(desk, "Участники")
    press(desk.locator("tr", has_text="Иванова Аня"), "Изменить")
    press(desk, "Стереть данные ребёнка везде")
    expect(desk.locator("#texts mark")).to_have_text(["Ане", "Ивановой", "Аня"])
    expect(desk.locator("#namesakes").get_by_label("Осень")).to_be_checked()
    desk.locator("#texts input").uncheck()
    desk.get_by_label("Уменьшительные имена").fill("Нюша")
    press(desk, "Искать снова")
    expect(desk.locator("#texts li")).to_have_count(3)
    check_accessibility(desk)
    backup = server.call("POST", "/api/backups", None, ORGANISER_TOKEN)[1]["name"]
    press(desk, "Стереть данные ребёнка")
    press_in_dialog(desk, "Стереть навсегда")
    desk.reload()
    for text in ("Осень", "Зима", "протоколы партий: 2", "о других людях: 1", backup):
        expect(desk.locator("#erasing")).to_contain_text(text)
    press(desk, "Заменить эти копии")
    press_in_dialog(desk, "Заменить")
    expect(desk.locator("#erasing")).to_contain_text("Ни в одной резервной копии")
    expect(desk.locator("body")).not_to_contain_text("Иванов")
    assert list(room.call("GET", "/events")["notes"].values()) == ["Аня и Боря, к столу"]
