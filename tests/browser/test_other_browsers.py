"""In Firefox and in WebKit, a game is played by clicks from its set-up to its end, and its replay opened."""

import pytest

from tests.browser.other_browsers import firefox, webkit
from tests.browser.playing import LOOK, TAPS
from tests.support.process import ORGANISER_TOKEN, wait_until

pytestmark = pytest.mark.browser

# Neither driver reports a page's errors, so the page keeps them where the test can read them.
WATCH = """
const note = (text) => (document.body.dataset.faults = `${document.body.dataset.faults ?? ""}${text}\\n`);
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.blockedURI));
"""
END_KEY = "\ue010"
FAULTS = "document.body.dataset.faults ?? ''"
# Playwright's ">> nth=1" is no CSS.
CLICKS = TAPS | {"golem": [".choice + .choice", *TAPS["golem"][1:]]}


def look(browser):
    return browser.read(f"({LOOK})(document.querySelector('#prompt'))")


def respond(browser):
    """Gives some answer to what the page asks, if anything. Returns what it was showing."""
    ask, turn, empty_slots, setting_up = look(browser)
    if ask == "playing" and not setting_up:
        browser.try_click(".skip")
    if ask in CLICKS:
        cards = [".hand .card-button[aria-disabled=false]"] * empty_slots if ask == "program" else []
        for selector in cards + CLICKS[ask]:
            browser.click(selector)
        wait_until(lambda: look(browser)[:2] != [ask, turn])
    return ask


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_game_is_played_and_its_replay_opened(start, shared_server, tmp_path):
    server, seen = shared_server, set()
    players = [{"name": "Лиса"}, {"name": "Otter", "bot": "random"}]
    scenario = {"seed": "browsers", "players": players, "options": {"rounds": 2}}
    _, game = server.call("POST", "/api/games", scenario, ORGANISER_TOKEN)
    with start(tmp_path) as browser:
        browser.open(f"{server.url}/check?lang=ru")
        wait_until(lambda: browser.find("#socket .good") and browser.find("#storage .good"))

        browser.open(server.url + game["seats"][0]["link"])
        browser.driver.execute_script(WATCH)
        browser.click("dialog[open] .primary")
        wait_until(lambda: seen.add(respond(browser)) or "result" in seen, seconds=200)
        assert {"tile", "golem", "program"} <= seen
        _, view = server.call("GET", f"/api/games/{game['id']}")
        places = [each.text for each in browser.find(".ranking .place")]
        assert (view["status"], places) == ("ended", [str(place) for place in sorted(view["places"])])
        assert browser.read(FAULTS) == ""

        browser.click(f"#prompt a[href^='/watch/{game['id']}']")
        wait_until(lambda: browser.find("#stage[data-seq]"))
        browser.driver.execute_script(WATCH)
        at_the_end = f"#stage[data-seq='{view['seq']}']"
        browser.click("button[title='Следующее событие']")
        assert not browser.find(at_the_end)
        browser.find("button[title='Следующее событие']")[0].send_keys(END_KEY)
        wait_until(lambda: browser.find(at_the_end))
        assert len(browser.find("#stage .tiles > g")) == len(view["tiles"])
        assert browser.read("document.documentElement.lang") == "ru"
        assert browser.read(FAULTS) == ""
