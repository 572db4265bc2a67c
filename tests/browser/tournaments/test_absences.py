"""What the organiser and the room see when players are late or do not come."""

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog

pytestmark = pytest.mark.browser

NAMES = ["Аня", "Боря", "Вера", "Гена"]


def test_a_lesson_is_plain_and_a_latecomer_gets_half_a_point(server, new_page):
    room = Room.create(server, NAMES, cardboard=True)
    room.do("start_round", round=1)
    for table in (1, 2):
        room.do("enter_result", round=1, table=table, places=[1, 2])
    room.call("POST", "/players", {"players": [{"name": "Дина"}]})
    page = room.open_control(new_page(language="ru"))
    press(page, "Очки за пропущенный тур: Дина")
    page.locator("dialog").get_by_label("Тур 1").check()
    press_in_dialog(page, "Сохранить")
    open_tab(page, "Таблица")
    table = page.locator("table.standings")
    expect(table.locator("tr", has_text="Дина").locator(".points")).to_have_text("0,5")
    expect(table.locator("thead th")).to_have_count(3)
    expect(page.get_by_text("При равных очках выше тот, у кого соперники были сильнее.")).to_be_visible()
    press(page, "Показать расчёт")
    expect(table.locator("thead th")).to_have_count(8)

    page.goto(f"{server.url}/tournaments/new")
    page.select_option("[name=format]", "round_robin")
    expect(page.get_by_text("При равных очках решают личные встречи.")).to_be_visible()
    expect(page.locator("[name='tie.1']")).to_have_count(0)
    page.locator("[name=preset][value=prize]").check()
    page.select_option("[name=format]", "swiss")
    expect(page.locator("[name='tie.1'] [value^=buchholz]")).to_have_count(2)
    page.select_option("[name=format]", "round_robin")
    expect(page.locator("[name='tie.1']")).to_have_value("direct_encounter")
    expect(page.locator("[name='tie.1'] [value^=buchholz]")).to_have_count(0)


def test_the_podium_has_no_champion_until_the_organiser_decides(server, new_page):
    room = Room.create(server, NAMES, format="knockout", cardboard=True)
    room.do("start_round", round=1)
    room.do("enter_result", round=1, table=1, places=[1, 2])
    room.do("enter_result", round=1, table=2, places=[1, 2])
    room.do("start_round", round=2)
    room.do("enter_result", round=2, table=1, absent=[1, 2])
    page, projector = room.open_control(new_page(language="ru")), room.open(new_page(), "/projector")
    expect(page.locator("#next-step h2")).to_have_text("Победителя пока нет")
    room.do("close")
    expect(projector.locator("#podium strong")).to_have_text(["2", "3"])
    room.do("reopen")
    open_tab(page, "Таблица")
    page.locator("[data-key=play-off-1]").click()
    page.locator("dialog").get_by_label("1-е место").select_option(label="Боря")
    page.locator("dialog").get_by_label("2-е место").select_option(label="Аня")
    press_in_dialog(page, "Сохранить")
    expect(page.locator("table.standings tr", has=page.locator(".medal-1"))).to_contain_text("Боря")
    room.do("close")
    expect(projector.locator("#podium strong")).to_have_text(["1", "2", "3"])


def test_a_withdrawal_says_who_came_and_absent_finalists_play_off(server, new_page):
    room = Room.create(server, [*NAMES, "Дина", "Егор"], format="knockout", cardboard=True)
    room.do("start_round", round=1)
    page = room.open_control(new_page(width=390, height=800, language="ru"))
    open_tab(page, "Участники")
    for player, answer in [
        (5, "Засчитать неявку"),
        (4, "Нет, за этим"),
        (6, "Засчитать неявку"),
        (3, "Да, победа"),
    ]:
        page.locator(f"[data-key=pencil-{player}]").click()
        press(page, "Снять с турнира")
        page.get_by_label(answer).check()
        press_in_dialog(page, "Снять с турнира")
    assert [sum(table["result"]["points"]) for table in room.tables(1)] == [0, 1]

    room = Room.create(server, NAMES[:3], format="knockout", cardboard=True)
    for round, table, result in [(1, 2, {"places": [1, 2]}), (2, 1, {"absent": [1, 2]})]:
        room.do("start_round", round=round)
        room.do("enter_result", round=round, table=table, **result)
    room.open_control(page)
    expect(page.locator("#next-step")).to_contain_text("переигровку финалистов")
    open_tab(page, "Таблица")
    page.locator("[data-key=play-off-1]").click()
    expect(page.locator("[data-key=lot-1]")).to_have_count(0)
    page.locator("dialog").get_by_label("1-е место").select_option(label="Аня")
    page.locator("dialog").get_by_label("2-е место").select_option(label="Боря")
    press_in_dialog(page, "Сохранить")
    expect(page.locator("table.standings tr", has=page.locator(".medal-1"))).to_contain_text("Аня")
    press(page, "Отменить решение")
    expect(page.locator("#next-step h2")).to_have_text("Победителя пока нет")
