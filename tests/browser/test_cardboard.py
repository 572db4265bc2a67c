"""An arbiter at a cardboard table, with a phone."""

import pytest
from playwright.sync_api import expect

from projections.language import ROOT
from replays.scoresheet import read_scoresheet
from tests.support.process import ServerProcess

pytestmark = pytest.mark.browser

RUSSIAN_SHEET = (ROOT / "server/disputes/cardboard/examples/ru.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("cardboard")) as server:
        yield server.url


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


def choose(page, player, field, option):
    page.get_by_role("group", name=player).get_by_role("combobox", name=field).select_option(label=option)


def test_a_mistake_is_found_and_mended_and_the_game_is_watched(site, new_page, check_accessibility):
    page = new_page(width=360)
    page.goto(f"{site}/cardboard")
    tap(page, "Example")
    sheet = page.get_by_role("textbox")
    sheet.fill(sheet.input_value().replace("attack / forward / left / left", "attack / forward / left"))
    tap(page, "Check")
    expect(page.locator("#result")).to_contain_text("Lines in this program: 3. This Golem needs: 4.")
    expect(page.locator("#result a")).to_contain_text("R2")
    expect(page.locator(".faulty")).to_have_text("2: attack / forward / left")
    check_accessibility(page)

    tap(page, "Correct it")
    page.keyboard.type(" /")
    tap(page, "left")
    page.reload()
    tap(page, "Check")
    expect(page.locator("#result")).to_contain_text("Fox wins")
    check_accessibility(page)
    page.get_by_role("link", name="Watch").tap()
    expect(page.locator("[data-piece=golem]")).to_have_count(2)
    assert "/watch/file/" in page.url


def test_a_file_whose_letters_are_guessed_wrong_is_read_again_in_a_chosen_encoding(site, new_page):
    page = new_page(width=360, language="ru")
    page.goto(f"{site}/cardboard")
    text = "Players: Fox, Лиса"
    page.locator("#file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode("cp866")}
    )
    chooser = page.get_by_label("Не те буквы?")
    chooser.select_option("cp1252")
    expect(page.get_by_role("textbox")).to_have_value("Players: Fox, ‹¨á\xa0")
    chooser.select_option(label="Кириллица (DOS 866)")
    expect(page.get_by_role("textbox")).to_have_value(text)
    page.get_by_role("textbox").fill("Players: Fox, Otter")
    expect(chooser).to_be_hidden()


def test_a_file_from_old_notepad_is_opened_and_explained(site, new_page, check_accessibility):
    page = new_page(width=360, language="ru")
    page.goto(f"{site}/cardboard")
    content = RUSSIAN_SHEET.replace("\n", "\r\n").encode("cp1251")
    page.locator("#file").set_input_files({"name": "стол 4.txt", "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#result")).to_contain_text("Все записанные ходы сделаны по правилам")
    expect(page.get_by_role("textbox")).to_have_value(RUSSIAN_SHEET)
    check_accessibility(page)

    with page.expect_download() as download:
        tap(page, "Протокол")
    assert read_scoresheet(download.value.path().read_bytes()).state.places == (1, 2)
    page.get_by_role("link", name="Разобрать").tap()
    expect(page.locator(".why").first).to_be_attached()


def test_typed_text_stays_text(site, new_page):
    page = new_page(width=360)
    page.goto(f"{site}/cardboard")
    page.get_by_role("textbox").fill("Players: <b>Fox</b>, Otter\n<i>Round</i>")
    tap(page, "Check")
    expect(page.locator("#result pre")).to_have_text("<i>Round</i>")
    page.get_by_role("textbox").fill("Players: <b>Fox</b>, Otter\nResign 2")
    tap(page, "Check")
    expect(page.locator("#result")).to_contain_text("<b>Fox</b> wins")


def test_my_golem_should_have_moved(site, new_page, check_accessibility):
    page = new_page(width=360, language="ru")
    page.goto(f"{site}/cardboard/line")
    tap(page, "Что произойдёт?")
    expect(page.locator("#result")).to_contain_text("ни у кого нет карты")
    choose(page, "Игрок 1", "Карта", "Вперёд")
    choose(page, "Игрок 2", "Карта", "Вперёд")
    tap(page, "Что произойдёт?")
    blocked = page.locator(".why[data-kind=golem_blocked]")
    expect(blocked).to_have_count(2)
    expect(blocked.first).to_contain_text("M5")
    check_accessibility(page)

    tap(page, "Клетка 1, 0")
    page.get_by_role("group", name="Стены").get_by_role("button", name="восток").tap()
    expect(page.locator("#result")).to_be_empty()
    page.reload()
    tap(page, "Что произойдёт?")
    expect(blocked).to_have_count(1)
    expect(blocked).to_contain_text("M2")
    before, after = page.locator("figure [data-seat='1']").all()
    assert (before.get_attribute("data-at"), after.get_attribute("data-at")) == ("0,0", "1,0")


def test_the_arbiter_is_asked_for_each_card_drawn(site, new_page, check_accessibility):
    page = new_page(width=360)
    page.goto(f"{site}/cardboard/line")
    tap(page, "Tile 1, 0", "Knight", "Add a tile at 3, 1", "Barrel", "Tile 1, 1", "Golem 2")
    page.get_by_role("group", name="The Golem faces").get_by_role("button", name="east").tap()
    choose(page, "Player 1", "Card", "Subroutine")
    choose(page, "Player 1", "Second", "Forward")
    choose(page, "Player 2", "Card", "Attack")
    choose(page, "Player 2", "Damage", "1")
    page.get_by_text("The round and the club's numbers").tap()
    choose(page, "Sword Parobot", "Reach", "2")
    check_accessibility(page)

    tap(page, "What happens?")
    expect(page.locator("#result h2")).to_have_text(
        "Player 1 meets the Knight at [1, 0]. Which card was drawn?"
    )
    check_accessibility(page)
    tap(page, "Thief")
    expect(page.locator("#result h2")).to_have_text("The Barrel at [3, 1] breaks. What was in it?")
    tap(page, "Change the last answer")
    page.locator("#result").get_by_role("button", name="Knight").tap()
    tap(page, "Bomb", "[0, 1]")
    after = page.locator("figure").last
    expect(after.locator("[data-piece=knight]")).to_have_count(2)
    expect(after.locator("[data-seat='1']")).to_have_attribute("data-damage", "1")
    expect(after.locator("[data-piece=barrel]")).to_have_count(0)

    tap(page, "Start again", "Clear")
    expect(page.locator("#board [data-piece=knight]")).to_have_count(0)
    expect(page.get_by_role("group", name="Sword Parobot").get_by_label("Reach")).to_have_value("2")
