"""A championship in two sections, from its one class list to its site, as a Russian organiser runs it."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser

CLASS_LIST = """ФИО\tКласс\tШкола
Иванова Аня\t5А\tЛицей 2
Ёлкин Гена\t7Б\tЛицей 2
Петров Боря\t6В\tШкола 9
Шац Женя\t8А\tШкола 9
Сидорова Вера\t5А\tЛицей 2
Фомин Егор\t7Б\tЛицей 2
Орлов Дима\t4А\tШкола 9
Зуева Ира\t8А\tГимназия 1
"""


def create(desk, server):
    desk.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    desk.wait_for_function("() => !location.hash")
    desk.goto(f"{server.url}/tournaments/new")
    desk.get_by_label("Название", exact=True).fill("Кубок города")
    desk.locator("[name=rounds]").fill("2")
    desk.locator("summary", has_text="Плей-офф").click()
    desk.select_option("[name='play_off.top']", "2")
    desk.get_by_text("Возрастные категории").click()
    desk.get_by_label("Названия категорий").fill("5–6 класы\n7–8 классы\n9–11\n")
    press(desk, "Создать турнир")

    open_tab(desk, "Настройки")
    lines = desk.locator("#section-list li")
    press(lines.last, "Удалить категорию")
    press_in_dialog(desk, "Удалить категорию")
    expect(lines).to_have_count(2)
    press(lines.first, "Переименовать")
    desk.locator("dialog[open] [name=name]").fill("5–6 классы")
    press_in_dialog(desk, "Сохранить")
    expect(lines.first).to_contain_text("5–6 классы")
    open_tab(desk, "Категории")

    press(desk, "Добавить участников")
    desk.locator("dialog textarea").fill(CLASS_LIST)
    press(desk, "Добавить 8 участников")
    expect(desk.locator("dialog [role=alert]")).to_have_text("Выберите категорию для: 4А.")
    desk.select_option("[data-group='4А']", label="5–6 классы")
    press_in_dialog(desk, "Добавить 8 участников")
    press(desk, "Карточки уже розданы")
    cards = desk.locator("[data-section]")
    expect(cards).to_contain_text(["4 участника"] * 2)
    return [Room(server, card.get_attribute("data-section")) for card in cards.all()]


def assist(phone, server, link, own, other):
    """Types the result of table 1, and tries everything else in the other section."""
    phone.goto(link)
    press(phone.locator(".table-card").first, "Вмешаться")
    press(phone.locator("dialog[open]"), "Ввести результат")
    phone.get_by_label("Победа").first.check()
    press_in_dialog(phone, "Сохранить результат")
    assert own.tables(1)[0]["result"]["places"] == [1, 2]

    expect(phone.locator("#tab")).to_contain_text("Орлов Дима")
    expect(phone.get_by_role("link", name="7–8 классы")).to_have_count(0)
    phone.goto(f"{server.url}/tournaments/{other.id}/control")
    expect(phone.get_by_text("выдана для другого турнира")).to_be_visible()
    way_back = phone.get_by_role("link", name="Открыть мою страницу")
    expect(way_back).to_have_attribute("href", f"/tournaments/{own.id}/control")
    expect(phone.locator("main button")).to_have_count(0)
    before, whole = other.view(), f"/api/championships/{other.view()['section']['championship']}"
    theirs, newcomer = f"/api/tournaments/{other.id}", {"players": [{"name": "Гость", "group": "7Б"}]}
    for method, path, body in [
        ("POST", f"{theirs}/commands", {"type": "enter_result", "round": 1, "table": 1, "places": [1, 2]}),
        ("POST", f"{theirs}/players", newcomer),
        ("POST", f"{theirs}/players/1/card", None),
        ("GET", f"{theirs}/screen?desk=true", None),
        ("POST", f"{whole}/players", newcomer),
        ("GET", f"{whole}/export/cards.csv", None),
    ]:
        assert server.call(method, path, body, link.partition("#staff=")[2])[0] == 403, path
    assert other.view()["seq"] == before["seq"]


def winner_of(room, round, table=0):
    return room.card(room.tables(round)[table]["players"][0])


def test_two_sections_go_from_a_swiss_to_a_play_off_and_a_site(
    server, new_page, check_accessibility, tmp_path
):
    desk = new_page(language="ru")
    juniors, seniors = rooms = create(desk, server)
    young, old = (desk.locator(f"[data-section='{room.id}']") for room in rooms)
    step = desk.locator("#next-step")

    open_tab(desk, "Помощники")
    press(desk, "Выдать ссылку")
    desk.locator("dialog [name=name]").fill("Мария")
    desk.select_option("dialog [name=scope]", juniors.id)
    press(desk.locator("dialog"), "Выдать ссылку")
    link = (
        server.url
        + "/tournaments/"
        + desk.locator(".staff-link").text_content().partition("/tournaments/")[2]
    )
    desk.keyboard.press("Escape")
    open_tab(desk, "Категории")

    press(step, "Начать во всех категориях")
    expect(step).to_contain_text("Ещё играют: 5–6 классы, 7–8 классы.")
    assist(new_page(width=360, language="ru"), server, link, juniors, seniors)
    juniors.first_seats_win(1)
    press(young, "Начать тур 2")
    expect(young).to_contain_text("Тур 2 из 2")
    expect(old).to_contain_text("Тур 1 из 2")
    seniors.first_seats_win(1)
    press(step, "Начать: 7–8 классы")
    expect(old).to_contain_text("Тур 2 из 2")
    for room in rooms:
        room.first_seats_win(2)

    # The juniors all go on. Of the seniors two do, and the two with one win each are level.
    press(young, "В плей-офф — 2 лучших")
    desk.get_by_label("Сколько участников выходит").fill("4")
    desk.get_by_label("С партией за третье место").check()
    press_in_dialog(desk, "Составить сетку")
    press(old, "В плей-офф — 2 лучших")
    press(desk, "Бросить жребий")
    expect(desk.locator("dialog ol li")).to_have_count(2)
    press_in_dialog(desk, "Составить сетку")
    press(step, "Начать во всех категориях")
    expect(step).to_contain_text("Ещё играют: 5–6 классы, 7–8 классы.")
    for room in rooms:
        room.first_seats_win(3)
    expect(young).to_contain_text("Далее: Финал")
    expect(young.locator(".badge.good")).to_have_text("Полуфинал")
    press(young, "Начать тур 4")
    screen = new_page(language="ru")
    screen.goto(desk.url.partition("/control")[0] + "/projector")
    expect(screen.locator(".column > header h2")).to_have_text(["5–6 классы", "7–8 классы", "Школы"])
    expect(screen.locator(".pairings li small")).to_have_text(["Финал", "За третье место"])
    screen.close()
    juniors.first_seats_win(4)
    expect(step).to_contain_text("Проверьте таблицы")
    press(step, "Завершить чемпионат")
    press_in_dialog(desk, "Завершить чемпионат")

    champions, third = [winner_of(juniors, 4), winner_of(seniors, 3)], winner_of(juniors, 4, table=1)
    expect(step).to_contain_text("Чемпионат завершён")
    expect(desk.locator(".leaders li:has(.medal-1) bdi")).to_have_text([each["name"] for each in champions])
    expect(young.locator("li:has(.medal-3) bdi")).to_have_text([third["name"]])
    check_accessibility(desk)

    # No school has more than two players in a section, so each win of the Swiss counts for its school.
    schools = [
        winner_of(room, round, table)["club"] for room in rooms for round in (1, 2) for table in (0, 1)
    ]
    open_tab(desk, "Школы")
    for school in ("Лицей 2", "Школа 9", "Гимназия 1"):
        expect(desk.locator(".schools tr", has_text=school).locator("strong")).to_have_text(
            str(schools.count(school))
        )

    open_tab(desk, "Печать и выгрузка")
    with desk.expect_download() as saved:
        press(desk, "Сайт со всеми партиями")
    with zipfile.ZipFile(saved.value.path()) as file:
        file.extractall(tmp_path / "сайт")
    home = new_page(width=360, offline=True)
    home.goto((tmp_path / "сайт" / "index.html").as_uri())
    expect(home.locator("tbody tr:first-child")).to_contain_text([each["nickname"] for each in champions])
    expect(home.locator("#schools")).to_contain_text("Гимназия 1")
    home.get_by_role("link", name="Сетка", exact=True).first.click()
    home.get_by_role("link", name="Смотреть", exact=True).last.click()
    expect(home.locator("#printed")).to_be_hidden()
    home.keyboard.press("Home")
    opening = home.locator("#caption").text_content()
    press(home.locator("#transport"), "Смотреть")
    expect(home.locator("#caption")).not_to_have_text(opening)
    expect(home.locator("#stage .board")).to_be_visible()
