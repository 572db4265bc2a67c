"""A result that is typed, ruled on after the close, and revised."""

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_a_typed_win_a_late_ruling_and_revised_standings(server, new_page):
    room = Room.create(server, ["Аня", "Боря"], "prize", format="knockout", check_in=False, appeal_seconds=0)
    phone = room.open_card(new_page(width=360, language="ru"), 1)
    phone.evaluate("localStorage.setItem('parobots.knows-how-to-play', true)")
    room.do("start_round", round=1)
    [table] = room.tables(1)
    game, seat = table["running_game"], table["players"].index(1) + 1
    press(phone, "Играть")
    phone.wait_for_url(f"**/play/{game}")
    expect(phone.locator("#prompt h2")).to_be_visible()
    room.do("enter_result", round=1, table=1, places=[seat, 3 - seat], note="Сел телефон")
    expect(phone.locator("#why-this-result")).to_contain_text("внесён вручную")
    expect(phone.locator("#why-this-result")).to_contain_text("Сел телефон")
    expect(phone.locator(".ranking .winner")).to_have_count(1)
    room.do("close")

    desk = new_page(language="ru")
    desk.goto(f"{server.url}/audit/{game}?tab=disputes#token={ORGANISER_TOKEN}")
    desk.goto(f"{server.url}/audit/{game}?tab=disputes")
    desk.locator("details:has(.ruling-form) summary").click()
    desk.check("[name=verdict][value=changed]")
    desk.locator("[data-place]").nth(seat - 1).select_option("2")
    desk.locator("[data-place]").nth(2 - seat).select_option("1")
    expect(desk.locator("[data-winner]")).to_have_text(f"Побеждает {room.card(2)['nickname']}.")
    desk.fill("[name=reason]", "Перепутали места")
    desk.click(".ruling-form .primary")
    expect(desk.locator("#uncounted")).to_contain_text("слово за организатором")
    phone.goto(f"{server.url}/watch/{game}")
    expect(phone.locator("#heading")).to_contain_text("слово за организатором")
    expect(phone.locator("#heading .result")).to_have_text(f"Побеждает {room.card(1)['nickname']}.")

    room.open_control(desk)
    expect(desk.locator("#next-step")).to_contain_text("Побеждает Боря.")
    press(desk, "Выпустить пересмотренные итоги")
    desk.fill("dialog[open] [name=note]", "Решение по финалу")
    press_in_dialog(desk, "Выпустить пересмотренные итоги")
    desk.locator("#tabs a[href='#standings']").click()
    expect(desk.locator(".revision")).to_contain_text("№ 1. Причина: Решение по финалу")
    room.open_card(phone, 1)
    expect(phone.locator("#card")).to_contain_text("ваш результат изменён")
    expect(phone.locator("#card")).to_contain_text("Причина: Перепутали места")

    room.do("revise_standings", results=[{"round": 1, "table": 1, "absent": [1, 2]}], note="Никто не пришёл")
    press(desk, "Бросить жребий")
    press_in_dialog(desk, "Бросить жребий")
    desk.fill("dialog[open] [name=note]", "Жребий")
    press_in_dialog(desk, "Выпустить пересмотренные итоги")
    expect(desk.locator(".revision").last).to_contain_text("№ 3. Причина: Жребий")
    desk.locator("#tabs a[href='#players']").click()
    desk.get_by_role("button", name="Изменить", exact=True).first.click()
    press_in_dialog(desk, "Дисквалифицировать")
    desk.fill("dialog[open] [name=note]", "Подсказки")
    press_in_dialog(desk, "Выпустить пересмотренные итоги")
    desk.locator("#tabs a[href='#standings']").click()
    expect(desk.locator(".revision").last).to_contain_text("№ 4. Причина: Подсказки")
