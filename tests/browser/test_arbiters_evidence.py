"""The arbiter's way from a complaint to its cause, and the files that come with a dispute."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CORRIDOR, Game
from tests.browser.tournaments.room import Room, press
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


@pytest.fixture
def server(shared_server):
    return shared_server


def test_the_cause_is_picked_its_tiles_are_marked_and_the_reason_stays(server, new_page, check_accessibility):
    position = CORRIDOR | {"tiles": [tile | {"chest": False} for tile in CORRIDOR["tiles"]]}
    game = Game(server, events=["thief"], position=position, clock={"program": 600, "question": 600})
    game.hand_in(1, [["wait"], ["back"], ["forward"], ["defend"]])
    game.hand_in(2, [["forward"], ["left"], ["right"], ["wait"]])
    game.call("POST", "/commands", {"type": "steal", "from": 1, "line": 3, "card": 1}, 2)
    laid = next(r["seq"] for r in game.call("GET", "/events")["records"] if r["type"] == "programs_laid")
    flag = game.call("POST", "/flags", {"complaint": "move", "at": laid}, 1)["seq"]
    page = new_page(360, "ru")
    page.goto(f"{server.url}/disputes/{game.id}/{flag}#token={ORGANISER_TOKEN}")
    expect(page.locator(".ruling-form")).to_be_visible()

    page.locator("#answer .sentence", has_text="[-1, 0]").first.click()
    marked = page.locator("#answer .marks .marked")
    expect(marked).to_have_text(["-1, 0"])
    check_accessibility(page)

    page.locator(".other-cause", has_text="Вор забрал").get_by_role("link").click()
    expect(page.locator("#answer > .why .verdict")).to_contain_text("в строке 3: Вор забрал")
    page.click("[data-reason]")
    reason = page.locator("[name=reason]")
    reason.press_sequentially("!")
    typed = reason.input_value()
    assert typed.startswith("Раунд 1, строка 3. ") and "!" in typed
    page.check("[name=verdict][value=void]")
    page.click("[data-post$='/pause']")
    page.click("[data-post$='/resume']")
    page.click("[data-key=time]")
    page.click("[data-post$='/commands']")
    page.click("dialog .danger")
    expect(page.locator("[data-key=pause]")).to_have_count(0)
    expect(reason).to_have_value(typed)
    expect(page.locator("[name=verdict][value=void]")).to_be_checked()
    page.click(".ruling-form .primary")
    page.click("dialog .danger")
    expect(page.locator(".ruling")).to_contain_text(typed)
    expect(reason).to_have_value("")


def test_a_sheet_is_read_in_its_encoding_at_the_door_and_at_the_control_page(server, new_page):
    sheet = {"name": "sheet.txt", "mimeType": "text/plain", "buffer": "Игроки: Лиса, Выдра".encode("cp866")}
    page = new_page()
    page.goto(server.url)
    expect(page.locator(".doors a")).to_have_text(["Find a game", "Open a file", "For the organiser"])
    page.get_by_role("link", name="Open a file").click()
    page.select_option("[name=encoding]", "utf-8")
    page.set_input_files("[name=file]", sheet)
    expect(page.locator("#trouble")).to_contain_text("not in the encoding “UTF-8”")
    page.select_option("[name=encoding]", "cp866")
    page.set_input_files("[name=file]", sheet)
    expect(page.locator("h1")).to_contain_text("Выдра")

    room = Room.create(server, ["Аня", "Боря"], cardboard=True)
    room.do("start_round", round=1)
    room.open_control(page)
    press(page, "Scoresheet")
    page.set_input_files("dialog [type=file]", sheet)
    page.select_option("dialog [data-key=encoding]", "cp1251")
    expect(page.locator("dialog textarea")).to_have_value(sheet["buffer"].decode("cp1251"))
    page.select_option("dialog [data-key=encoding]", "cp866")
    expect(page.locator("dialog textarea")).to_have_value("Игроки: Лиса, Выдра")
