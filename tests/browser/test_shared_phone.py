"""Two children at one phone, and a report printed for them."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CORRIDOR, Game, asked, lay, share, skip_to
from tests.support.process import ORGANISER_TOKEN, wait_until

pytestmark = pytest.mark.browser

# Nothing else in these games names a Defend.
SECRET = ("wait", "defend", "back", "defend")
SHOWN = (
    "() => document.body.innerText + [...document.querySelectorAll('[data-card]')].map(c => c.dataset.card)"
)


def shows_the_secret(page):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    shown = page.evaluate(SHOWN)
    # The audit page's filter lists every rule's title.
    for title in page.locator("select[name=rule] option").all_text_contents():
        shown = shown.replace(title.strip(), "")
    return re.findall(".{0,40}(?:defend|защит).{0,40}", shown.lower())


def test_no_link_or_menu_leads_from_a_shared_table_to_a_hidden_card(shared_server, new_page):
    game, page, with_a_token = Game(shared_server), new_page(), []
    share(game, page)
    lay(page, *SECRET)
    assert shows_the_secret(page)
    page.click(".hand-in")
    asked(page, "curtain")
    page.evaluate("token => localStorage['parobots.organiser'] = JSON.stringify(token)", ORGANISER_TOKEN)
    for seat in (0, 1):
        page.click("#open-menu")
        page.locator("#disputes button").nth(seat).click()
        page.get_by_label("The server changed my program").check()
        page.get_by_role("button", name="Send").click()
        expect(page.locator(".flag-dialog")).to_have_count(0)

    def links():
        found = page.locator("a[href]").evaluate_all("links => links.map(link => link.getAttribute('href'))")
        return {urljoin(page.url, href).partition("#")[0] for href in found}

    unvisited = links()
    page.click("#open-menu")
    for index in range(page.locator("#menu button:visible").count()):
        page.reload()
        asked(page, "curtain")
        page.click("#open-menu")
        button = page.locator("#menu button:visible").nth(index)
        calls_an_arbiter = "arbiter" in button.inner_text()
        button.click()
        if calls_an_arbiter:
            expect(page.locator(".own-flags a")).to_be_visible()
            assert page.get_by_role("button", name="Download my receipts").count() == 0
        assert not shows_the_secret(page)
        unvisited |= links()

    page.on("request", lambda each: "authorization" in each.headers and with_a_token.append(each.url))
    visited, kinds = set(), set()
    while unvisited:
        visited.add(address := unvisited.pop())
        # One of each kind: the audit page has a link for every record, which all open the same panel.
        if (kind := re.sub(r"seq=[1-9]\d*", "seq", address)) in kinds:
            continue
        kinds.add(kind)
        page.goto(address)
        # The rules of a game name every card, and are the same whatever is played.
        if game.id in address and "/rules/" not in address:
            page.wait_for_selector("#live[data-ready], #prompt[data-ask], #caption a[href*=audit]")
            assert not shows_the_secret(page), address
            assert page.locator("[data-own-receipts]:visible").count() == 0
        unvisited |= {each for each in links() - visited if game.id in each and "lang=" not in each}
    assert {"watch", "audit", "disputes", "play"} <= {urlsplit(each).path.split("/")[1] for each in visited}
    assert any("tab=receipts" in each for each in visited)
    assert [address for address in with_a_token if game.id in address] == []

    game.call("POST", "/commands", {"type": "stop"})
    page.goto(f"{shared_server.url}/audit/{game.id}?tab=receipts&lang=en")
    page.click("[data-own-receipts]")
    expect(page.locator("#finding")).to_contain_text("Defend")


def test_each_has_a_clock_and_is_told_of_a_time_out_and_the_thief_is_handed_the_phone(
    shared_server, new_page
):
    position = CORRIDOR | {"knights": [[2, 0]]}
    game = Game(shared_server, events=["thief"], position=position, clock={"program": 600, "question": 600})
    page = new_page(360)
    share(game, page)
    wait_until(lambda: list(game.call("GET")["clock"].get("running", ())) == ["1"])
    lay(page, "left", "right", "left", "right")
    page.tap(".hand-in")
    page.tap(".curtain button")
    lay(page, "forward", "wait", "left", "left")
    page.tap(".hand-in")
    expect(page.locator("#prompt")).not_to_have_attribute("data-ask", "program")
    skip_to(page, "curtain")
    page.tap(".curtain button")
    asked(page, "thief")
    expect(page.locator("#prompt-title bdi")).to_be_visible()

    game = Game(shared_server, options={"rounds": 1}, clock={"program": 3})
    game.call("POST", "/shared-device", {"token": game.seats[2]["token"]}, 1)
    share(game, page)
    expect(page.locator("#prompt-hint")).to_contain_text("Time is up for Лиса.")
    assert page.locator(".table-messages .notice").count() == 0
    expect(page.locator(".table-messages .notice")).to_contain_text(["Лиса. Round 1.", "Otter. Round 1."])


def test_a_report_is_not_printed_with_the_secrets_open(shared_server, new_page):
    game, page = Game(shared_server), new_page()
    game.hand_in(1, [[card] for card in SECRET])
    flag = game.call("POST", "/flags", {"complaint": "program", "note": "I laid a Defend"}, 1)["seq"]
    game.call("POST", "/secrets")
    page.add_init_script("window.print = () => window.printed = true")
    page.goto(f"{shared_server.url}/disputes/{game.id}/{flag}?secrets#token={ORGANISER_TOKEN}")
    expect(page.locator(".secret-program")).to_be_visible()
    assert page.locator("[data-reason]").count() == 0
    page.emulate_media(media="print")
    assert "defend" not in page.inner_text("body").lower()
    page.emulate_media(media="screen")
    page.click("[data-print]")
    wait_until(lambda: page.evaluate("window.printed"))
    page.emulate_media(media="print")
    expect(page.locator("#hashes")).to_be_visible()
    assert not shows_the_secret(page)
