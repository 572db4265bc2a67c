"""Three club weeks on one set of cards, run by a teacher who reads only Russian."""

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN, wait_until

pytestmark = pytest.mark.browser

CLASS = ANN, BORIS, VERA, GENA = ["Иванова Аня", "Петров Боря", "Сидорова Вера", "Ёлкин Гена"]


def start_the_club(desk, server):
    """Gives the code on Ann's printed card."""
    desk.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    desk.get_by_role("link", name="Клуб").click()
    press(desk, "Загрузить список класса")
    desk.get_by_label("Имена, по одному в строке").fill("\n".join(CLASS))
    press_in_dialog(desk, "Загрузить 4 имени")
    with desk.expect_popup() as opened:
        desk.locator("#next-step").get_by_role("link", name="Напечатать карточки").click()
    expect(opened.value.locator(".player-card")).to_have_count(4)
    code = opened.value.locator(".player-card", has_text=ANN).locator(".card-code").inner_text()
    opened.value.evaluate("dispatchEvent(new Event('beforeprint'))")
    opened.value.close()
    open_tab(desk, "Сезоны")
    press(desk.locator("#tab"), "Новый сезон")
    desk.get_by_label("Название").fill("Осень")
    desk.get_by_label("Сколько лучших турниров идёт в зачёт").fill("2")
    press_in_dialog(desk, "Сохранить")
    return code


def next_event(desk, server, title, absent=(), check_in=False, rules=None):
    desk.goto(f"{server.url}/club")
    press(desk, "Следующий турнир")
    expect(desk.get_by_label("Название")).to_have_value(title)
    for name in absent:
        desk.get_by_role("checkbox", name=name).uncheck()
    if rules:
        desk.get_by_label("Набор правил").select_option(rules)
    if check_in:
        desk.get_by_label("Дети отметятся сами с телефонов").check()
    press(desk, "Создать турнир")
    desk.wait_for_url("**/control")
    return Room(server, desk.url.split("/")[-2])


def play(room, phone, strongest_first):
    """Gives each child's points, and each game with its winner and its loser."""
    room.do("start_round", round=1)
    names = {player["number"]: player["name"] for player in room.view()["players"]}
    points, games = dict.fromkeys(names.values(), 1), []
    for table in room.tables(1):
        seated = [names[player] for player in table["players"]]
        winner, loser = sorted(seated, key=strongest_first.index)
        if ANN in seated:
            press(phone, "Играть")
            phone.wait_for_url(f"**/play/{table['running_game']}")
        room.give(table, seated.index(winner) + 1, "default")
        room.give(table, seated.index(loser) + 1, "resign")
        points[loser] = 0
        games.append((table["running_game"], seated, winner, loser))
    wait_until(lambda: all(table["result"] for table in room.tables(1)))
    room.do("close")
    return points, games


def shown_table(page):
    rows = page.locator(".season-table tbody tr")
    expect(rows).to_have_count(4)
    return {row.locator("bdi").inner_text(): int(row.locator(".points").inner_text()) for row in rows.all()}


def best_two(weeks):
    return {name: sum(sorted(week[name] for week in weeks if name in week)[-2:]) for name in CLASS}


def test_three_weeks_with_an_absence_and_a_late_ruling(server, new_page, check_accessibility):
    desk, phone = new_page(language="ru"), new_page(width=360, language="ru")
    earlier = Room.create(server, ["Аня Иванова", "Гость"], title="Пробный урок", cardboard=True, rounds=1)
    earlier.do("start_round", round=1)
    earlier.do("enter_result", round=1, table=1, places=[1, 2])
    earlier.do("close")
    phone.goto(f"{server.url}/card")
    phone.get_by_label("Код", exact=True).fill(start_the_club(desk, server))
    press(phone, "Войти")
    expect(phone.get_by_role("heading", name="Турнира пока нет")).to_be_visible()

    first = next_event(desk, server, "Занятие 1")
    expect(desk.get_by_role("button", name="Начать тур 1")).to_be_visible()
    first.call("PATCH", "/settings", {"settings": {"rounds": 1, "seeding": "listed"}})
    week_1, _ = play(first, phone, [ANN, BORIS, VERA, GENA])

    # Gena is ill and Vera is late. Ann's phone, still at last week's table, is called by itself.
    second = next_event(desk, server, "Занятие 2", absent=[GENA, VERA])
    press(desk.locator("#next-step"), "Добавить участников")
    press(desk, "Добавить из клуба")
    desk.get_by_role("checkbox", name=VERA).check()
    press_in_dialog(desk, "Добавить")
    assert second.view()["settings"]["rounds"] == 1
    week_2, _ = play(second, phone, [ANN, VERA, BORIS])

    third = next_event(desk, server, "Занятие 3", check_in=True, rules="balanced")
    assert "box" not in second.view()["settings"]
    assert third.view()["settings"]["options"]["knights_at_start"] == "all"
    seeded = [each["name"] for each in third.view()["players"]]
    assert seeded[:2] == [ANN, BORIS]
    phone.goto(f"{server.url}/card")
    press(phone, "Я здесь")
    expect(phone.get_by_role("button", name="Я здесь")).to_be_hidden()
    third.do("check_in", players=[each["number"] for each in third.view()["players"] if each["name"] != ANN])
    week_3, games = play(third, phone, [GENA, VERA, BORIS, ANN])
    assert GENA not in week_2
    cards = [card for room in (first, second, third) for card in room.call("GET", "/cards")["cards"]]
    assert len(cards) == 11
    assert len({(card["name"], card["nickname"], card["code"]) for card in cards}) == 4

    desk.goto(f"{server.url}/club")
    desk.get_by_role("link", name="Таблица сезона").click()
    season, before = desk.url, best_two([week_1, week_2, week_3])
    assert shown_table(desk) == before

    # Gena's one win of the third week is taken away after the close.
    game, seated, winner, loser = next(each for each in games if GENA in each[1])
    ruling = {
        "verdict": "changed",
        "places": [1 + (name == winner) for name in seated],
        "reason": "Подсказка",
    }
    assert server.call("POST", f"/api/games/{game}/rulings", ruling, ORGANISER_TOKEN)[0] < 300
    wait_until(lambda: third.view()["held_rulings"])
    desk.goto(f"{server.url}/club")
    desk.get_by_role("link", name="Рассмотреть").click()
    press(desk, "Выпустить пересмотренные итоги")
    desk.locator("dialog textarea").fill("По решению судьи")
    press_in_dialog(desk, "Выпустить пересмотренные итоги")
    week_3 |= {winner: 0, loser: 1}
    after = best_two([week_1, week_2, week_3])
    desk.goto(season)
    assert shown_table(desk) == after != before
    desk.locator("tr", has_text=ANN).locator(".points").click()
    expect(desk.locator("dialog tbody s")).to_have_count(1)
    expect(desk.locator("dialog .total")).to_contain_text(str(after[ANN]))

    # The lesson from before there was a club is linked by name, and joins Ann's page.
    desk.goto(f"{server.url}/club#events")
    press(desk.locator("li", has_text="Пробный урок"), "Связать игроков")
    press_in_dialog(desk, "Сохранить")
    expect(desk.locator("li", has_text="Пробный урок")).to_contain_text("Из клуба: 1 из 2")

    # A new list has Boris by another name, and says that Gena has left. Vera is doubled, and then merged.
    open_tab(desk, "Участники")
    press(desk, "Загрузить список класса")
    desk.get_by_label("Имена, по одному в строке").fill(f"Петров Борис\n{GENA} (выбыл)\nСидорова Верочка")
    desk.get_by_label("«Петров Борис» уже есть в клубе").check()
    press_in_dialog(desk, "Загрузить 2 имени")
    expect(desk.get_by_text("Новых участников: 1. Уже были в клубе: 1.")).to_be_visible()
    desk.keyboard.press("Escape")
    press(desk.locator("tr", has_text=VERA), "Изменить")
    press(desk, "Ребёнок записан дважды")
    desk.get_by_label("Лишняя запись").select_option(index=4)
    press_in_dialog(desk, "Объединить")
    expect(desk.locator("#tab bdi:visible")).to_have_text([ANN, BORIS, VERA])

    phone.goto(f"{server.url}/card")
    phone.get_by_role("link", name="Мои успехи").click()
    expect(phone.locator(".member-facts .points")).to_have_text(str(after[ANN]))
    expect(phone.locator(".chart circle")).to_have_count(3)
    expect(phone.get_by_label("Сезон").locator("option")).to_have_text(["Осень", "Вне сезонов"])
    expect(phone.locator("main")).not_to_contain_text("Рейтинг")
    check_accessibility(phone)
    phone.get_by_role("link", name="Таблица сезона").click()
    assert sorted(shown_table(phone).values()) == sorted(after.values())
    assert not any(name in phone.locator("main").inner_text() for name in [*CLASS, "Рейтинг"])
