"""The organiser's page looks after the server, and shows the check of a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import Game, asked
from tests.support.process import ORGANISER_TOKEN, wait_until

pytestmark = pytest.mark.browser

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
# Chromium has no screen lock, so the test suspends the speaker as one would.
LISTEN = """
window.notes = [];
window.AudioContext = class extends AudioContext { constructor() { super(); window.speaker = this; } };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) { notes.push(this.context.state); start.call(this, time); };
"""


def test_back_up_restore_and_stop(server, new_page, check_accessibility, tmp_path):
    page, game = new_page(language="ru"), Game(server)
    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    expect(page.locator("#server")).to_contain_text(str(server.database))
    page.get_by_role("button", name="Сделать копию").click()
    by_hand = page.locator(".backups li", has_text="Вручную")
    with page.expect_download() as saved:
        by_hand.get_by_role("button", name="Скачать").click()
    assert saved.value.suggested_filename.endswith("-manual.db")
    saved.value.save_as(tmp_path / "saved.db")
    check_accessibility(page)

    phone = game.sit(new_page(360), 1)
    game.hand_in(1)
    asked(phone, "waiting")
    page.uncheck("#casual")
    later, dialog = Game(server), page.locator("dialog[open]")
    page.get_by_role("button", name="Восстановить из файла").click()
    dialog.locator("input").set_input_files({"name": "<b>5А.xlsx", "mimeType": "text/csv", "buffer": b"PK"})
    dialog.get_by_role("button", name="Восстановить").click()
    expect(dialog.get_by_role("alert")).to_contain_text("«<b>5А.xlsx» — не резервная копия")
    dialog.locator("input").set_input_files(tmp_path / "saved.db")
    dialog.get_by_role("button", name="Восстановить").click()
    expect(page.locator("#toasts")).to_contain_text("Данные восстановлены")
    expect(page.locator("#casual")).to_be_checked()
    assert server.call("GET", f"/api/games/{later.id}")[0] == 404
    asked(phone, "program")

    page.locator(".backups li", has_text="Перед восстановлением").get_by_role("button").nth(1).click()
    dialog.get_by_role("button", name="Восстановить").click()
    expect(page.locator("#casual")).not_to_be_checked()
    assert server.call("GET", f"/api/games/{later.id}")[0] == 200

    page.get_by_role("button", name="Остановить сервер").click()
    dialog.get_by_role("button", name="Остановить сервер").click()
    expect(page.locator("#stopped")).to_be_visible()
    assert server.process.wait(30) == 0


def test_a_phone_is_checked_and_the_laptop_shows_it(server, new_page, check_accessibility):
    laptop = new_page(language="ru")
    address = {"addresses": [{"url": server.url, "adapter": "Wi-Fi"}]}
    laptop.route("**/api/room", lambda route: route.fulfill(json=route.fetch().json() | address))
    laptop.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    laptop.click("#check summary")
    link = laptop.locator("#check .qr-box").get_attribute("data-text")

    phone = new_page(360, "ru", user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X)")
    phone.add_init_script(LISTEN)
    phone.goto(link)
    phone.tap("#ring")
    wait_until(lambda: phone.evaluate("notes") == ["running"] * 3)
    phone.evaluate("speaker.suspend()")
    phone.evaluate("import('/static/web/chime.js').then((chime) => chime.ring())")
    assert phone.evaluate("notes") == ["running"] * 6
    phone.get_by_role("button", name="Слышно", exact=True).tap()
    expect(phone.locator(".badge")).to_have_text(["Работает"] * 3)
    expect(phone.locator("section .notice:visible")).to_have_count(0)
    expect(laptop.locator("#checks .good")).to_have_count(3)
    expect(laptop.locator("#checks")).to_contain_text("iPhone 127.0.0.1")

    poor = new_page(360, "ru")
    poor.add_init_script(NO_STORAGE)
    poor.route_web_socket("**/check/ws", lambda socket: socket.on_message(lambda _: socket.close()))
    poor.goto(link)
    poor.tap("#ring")
    poor.get_by_role("button", name="Не слышно").tap()
    expect(poor.locator("section .notice:visible")).to_have_count(3)
    expect(laptop.locator("#checks .bad")).to_have_count(3)
    check_accessibility(poor)
    laptop.unroute_all(behavior="ignoreErrors")
