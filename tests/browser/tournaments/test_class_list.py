import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import press, press_in_dialog
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_a_list_whose_letters_are_guessed_wrong_is_read_again_in_a_chosen_encoding(server, new_page):
    page = new_page(language="ru")
    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    page.get_by_role("link", name="Турниры").first.click()
    page.get_by_role("link", name="Новый турнир").click()
    page.get_by_label("Название").fill("Осенний кубок")
    press(page, "Создать турнир")
    press(page, "Добавить участников")
    file = {"name": "5a.txt", "mimeType": "text/plain", "buffer": "José Núñez".encode("cp1252")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Кодировка файла определена как")).to_be_visible()

    chooser = page.get_by_label("Не те буквы?")
    chooser.select_option("utf-8")
    expect(page.get_by_text("Файл записан не в кодировке utf-8")).to_be_visible()
    chooser.select_option(label="Западноевропейская (Windows-1252)")
    expect(page.get_by_role("cell", name="José Núñez").last).to_be_visible()
    press_in_dialog(page, "Добавить 1 участника")
