import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_the_preview_says_what_goes_public_and_lets_the_guesses_be_overruled(server, new_page):
    page = new_page(language="ru")
    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    page.get_by_role("link", name="Турниры").first.click()
    page.get_by_role("link", name="Новый турнир").click()
    page.get_by_label("Название").fill("Осенний кубок")
    press(page, "Создать турнир")
    press(page, "Добавить участников")
    pasted = "ФИО;ФИО;Класс;Категория\nКим Ольга;Ким Аня;5А;опека\nЦой Нина;Цой Вера;5Б;ОВЗ"
    page.locator("dialog textarea").fill(pasted)
    public = page.locator("dialog .public-values")
    expect(public).to_contain_text("Классы и группы: 5А, 5Б")
    expect(page.get_by_text("В столбце A, «ФИО», имена детей?")).to_be_visible()
    page.get_by_label("A: ФИО").select_option("unused")
    page.get_by_label("B: ФИО").select_option("name")
    page.get_by_role("checkbox", name="Цой Вера").uncheck()
    expect(public.get_by_role("listitem")).to_have_text(["Классы и группы: 5А"])

    file = {"name": "5a.txt", "mimeType": "text/plain", "buffer": "José Núñez".encode("cp1252")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Кодировка файла определена как «Кириллица (")).to_be_visible()

    chooser = page.get_by_label("Не те буквы?")
    chooser.select_option("utf-8")
    expect(page.get_by_text("Файл записан не в кодировке «UTF-8»")).to_be_visible()
    chooser.select_option(label="Западноевропейская (Windows-1252)")
    expect(page.get_by_role("cell", name="José Núñez").last).to_be_visible()
    press_in_dialog(page, "Добавить 1 участника")
