import pytest
from playwright.sync_api import expect

from tests.browser.playing import asked, draft, lay, respond
from tests.support.process import wait_until

pytestmark = pytest.mark.browser


def play_until(pages, wanted, seen):
    def all_there():
        showing = {respond(page, leave=[wanted]) for page in pages}
        seen.update(showing)
        return showing == {wanted}

    wait_until(all_there, seconds=200)


def test_two_phones_play_from_the_home_page_through_a_reload_and_a_restart(server, new_page):
    host, guest, seen = new_page(360, "ru"), new_page(412), set()
    host.goto(server.url)
    host.get_by_role("link", name="Играть с друзьями").tap()
    host.get_by_label("Длина партии").select_option("2")
    host.get_by_role("button", name="Начать партию").tap()
    expect(host.locator(".invitation .qr")).to_be_visible()
    guest.goto(host.locator(".qr-box").get_attribute("data-text"))
    host.get_by_role("button", name="Понятно!").tap()
    guest.get_by_role("button", name="Got it!").tap()
    assert "token" not in guest.url
    play_until([host, guest], "program", seen)
    assert {"tile", "golem", "knight", "token"} <= seen

    lay(host, "left", "defend")
    host.reload()
    asked(host, "program")
    assert draft(host)[:3] == [["left"], ["defend"], [None]]

    server.kill()
    expect(host.locator("#connection")).to_be_visible()
    lay(guest, "left", "right", "attack", "wait")
    guest.tap(".hand-in")
    server.start()
    asked(guest, "waiting")
    expect(host.locator("#connection")).to_be_hidden()
    play_until([host, guest], "result", seen)

    game = host.url.rpartition("/")[2]
    _, view = server.call("GET", f"/api/games/{game}")
    assert view["status"] == "ended"
    for page in (host, guest):
        assert page.locator(".ranking .place").all_inner_texts() == list(map(str, sorted(view["places"])))

    guest.get_by_role("button", name="Rematch").tap()
    expect(host.locator("#prompt-hint")).to_contain_text("предлагает реванш")
    host.get_by_role("button", name="Реванш").tap()
    asked(host, "tile")
    asked(guest, "waiting")
    assert game not in host.url and host.url == guest.url

    host.goto(server.url + "/games")
    expect(host.locator("#my-games a").last).to_have_attribute("href", f"/play/{game}")
