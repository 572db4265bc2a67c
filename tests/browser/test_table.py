import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    CORRIDOR,
    Game,
    asked,
    draft,
    knows_how_to_play,
    lay,
    skip_to,
    stop_time,
)
from tests.support.process import wait_until

pytestmark = pytest.mark.browser

ATTACKING_NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server(shared_server):
    return shared_server


def test_a_program_is_built_by_dragging_and_shows_its_path(server, new_page):
    game = Game(server, luck=["loop2"])
    page = game.sit(new_page(), 1)
    page.drag_and_drop(".hand [data-key=loop2]", "[data-slot='1,0']")
    page.drag_and_drop(".hand [data-key=forward]", "[data-slot='1,1']")
    expect(page.locator(".path")).to_have_attribute("data-ends", "2,0 E")
    lay(page, "left", "wait", "attack")
    assert draft(page) == [["attack"], ["loop2", "forward"], ["left"], ["wait"]]

    page.drag_and_drop("[data-slot='2,0']", "[data-slot='0,0']")
    expect(page.locator(".path")).to_have_attribute("data-ends", "0,0 N")
    page.drag_and_drop("[data-slot='3,0']", ".stage")
    expect(page.locator(".hand-in")).to_be_disabled()
    lay(page, "back")
    page.click(".hand-in")
    asked(page, "waiting")
    assert game.program_of(1) == [["left"], ["loop2", "forward"], ["attack"], ["back"]]


def swipe(page, selector, across, down):
    box, finger = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": x + across * part, "y": y + down * part}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_a_card_and_a_slip_lays_just_one(server, new_page):
    page = Game(server).sit(new_page(360), 1)
    card, slot = (page.locator(each).bounding_box() for each in ("[data-key=wait]", "[data-slot='3,0']"))
    swipe(page, "[data-key=wait]", slot["x"] - card["x"], slot["y"] - card["y"])
    swipe(page, "[data-key=left]", 12, 0)
    lay(page, "attack")
    assert draft(page) == [["left"], ["attack"], [None], ["wait"]]


def test_a_condition_and_the_extra_line_of_greed(server, new_page, check_accessibility):
    golems = [CORRIDOR["golems"][0] | {"greed": True}, CORRIDOR["golems"][1]]
    game = Game(server, luck=["condition"], position=CORRIDOR | {"golems": golems})
    page = game.sit(new_page(360, "ru"), 1)
    lay(page, "condition", "attack", "forward", "wait", "left", "left")
    expect(page.locator(".hand [data-key=left]")).to_be_disabled()
    expect(page.locator(".hand-in")).to_be_enabled()
    check_accessibility(page)
    lay(page, "defend")
    page.tap(".hand-in")
    asked(page, "waiting")
    assert game.program_of(1) == [
        ["condition", "attack", "forward"],
        ["wait"],
        ["left"],
        ["left"],
        ["defend"],
    ]


def test_the_chest_the_thief_and_the_market_each_ask(server, new_page, check_accessibility):
    game = Game(server, events=["thief", "market"], position=CORRIDOR | {"knights": [[1, 0], [2, 0]]})
    page = game.sit(stop_time(new_page(360)), 1)
    game.hand_in(2)
    game.hand_in(1, [["forward"], ["forward"], ["wait"], ["left"]])
    asked(page, "playing")
    wait_until(lambda: page.clock.run_for(300) or page.locator("#spotlight .card").count())
    expect(page.locator("#spotlight .card")).to_have_text("Thief")
    page.clock.resume()
    skip_to(page, "chest")
    page.get_by_role("button", name="Line 3, card 1: Wait").tap()
    check_accessibility(page)
    page.get_by_role("button", name="Defend").tap()
    skip_to(page, "thief")
    check_accessibility(page)
    page.get_by_role("button", name="Line 4, card 1: Hidden card").tap()
    skip_to(page, "market")
    assert game.program_of(1)[2] == ["defend"]
    assert game.program_of(2)[3] == [None]


def test_a_double_tap_answers_one_prompt(server, new_page):
    game = Game(server, events=["market"], position=CORRIDOR | {"knights": [[1, 0]]})
    game.hand_in(1, [["forward"], ["wait"], ["left"], ["left"]])
    game.hand_in(2)
    # With time stopped, the second tap is quick however slow the machine is.
    page = game.sit(stop_time(new_page(360)), 1)
    button = page.get_by_role("button", name="No change").bounding_box()
    page.touchscreen.tap(button["x"] + 9, button["y"] + 9)
    asked(page, "market")
    page.touchscreen.tap(button["x"] + 9, button["y"] + 9)
    page.clock.resume()
    page.get_by_role("button", name="Line 2, card 1: Wait").tap()
    assert game.call("GET")["waiting"] == [{"seat": 1, "ask": "market"}]


def test_resigning_needs_a_confirmation(server, new_page, check_accessibility):
    game = Game(server)
    page = game.sit(new_page(360), 1)
    for answer in ("Cancel", "Resign"):
        assert game.call("GET")["status"] == "playing"
        page.get_by_role("button", name="Menu").tap()
        page.get_by_role("button", name="Resign").tap()
        page.locator("dialog[open]").get_by_role("button", name=answer).tap()
    expect(page.locator("#prompt-title")).to_have_text("Otter wins!")
    check_accessibility(page)


def test_a_player_keeps_receipts_and_calls_an_arbiter_from_the_menu(server, new_page):
    game = Game(server)
    page = game.sit(new_page(360), 1)
    lay(page, "left", "right", "left", "right")
    page.tap(".hand-in")
    asked(page, "waiting")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Call an arbiter").tap()
    expect(page.get_by_role("button", name="Download my receipts")).to_be_visible()
    expect(page.locator(".flag-dialog [role=alert]")).to_be_empty()


def test_a_shared_phone_hides_each_program(server, new_page):
    page = knows_how_to_play(new_page(360))
    page.goto(server.url + "/new")
    page.get_by_label("Seat 2").last.select_option("here")
    page.get_by_label("Name of player 2").fill(ATTACKING_NAME)
    page.get_by_label("The dungeon").select_option("quick")
    page.get_by_role("button", name="Start the game").tap()
    page.tap(".curtain button")
    lay(page, "defend", "defend", "wait")

    lay(page, *["left"] * page.locator(".slots .card-empty").count())
    page.tap(".hand-in")
    for _before_and_after_a_reload in range(2):
        expect(page.locator(".curtain bdi")).to_have_text(ATTACKING_NAME)
        assert page.locator("#prompt [data-card], .stage [data-card], .path").count() == 0
        page.reload()
    page.tap(".curtain button")
    asked(page, "program")
    assert page.locator(".slots [data-card]").count() == 0


def test_a_name_stays_text(server, new_page):
    game = Game(server, players=[{"name": ATTACKING_NAME}, {"name": "Otter"}], options={"rounds": 1})
    page = game.sit(new_page(), 2)
    game.hand_in(2)
    expect(page.locator("#prompt-title")).to_have_text(f"Waiting for: {ATTACKING_NAME}")
    home = page.context.new_page()
    home.goto(server.url)
    for games in ("#my-games", "#running-games"):
        expect(home.locator(games)).to_contain_text(ATTACKING_NAME)
    game.call("POST", "/commands", {"type": "resign"}, 2)
    expect(page.locator("#prompt-title")).to_have_text(f"{ATTACKING_NAME} wins!")
    assert page.locator("img").count() == home.locator("img").count() == 0


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {selector}")


def test_a_game_is_played_by_keyboard(server, new_page, check_accessibility):
    table = {"players": [{"golem": "sword"}, {"bot": "random"}], "options": {"rounds": 1}}
    page = knows_how_to_play(new_page())
    page.goto(server.url + server.call("POST", "/api/tables", table)[1]["seats"][0]["link"])
    keys = {
        "golem": [".target", ".facing-N", ".facings .primary"],
        "program": [f".hand [data-key={card}]" for card in ("left", "right", "attack", "wait")]
        + [".hand-in"],
        "thief": [".victim button:enabled"],
    }
    keys |= dict.fromkeys(("tile", "knight", "token"), (".target",))
    keys |= dict.fromkeys(("chest", "market"), (".hand-in",))
    answered = set()

    def finished():
        ask = page.locator("#prompt").evaluate("panel => panel.ariaBusy ? 'busy' : panel.dataset.ask")
        if ask in ("tile", "golem") and ask not in answered:
            check_accessibility(page)
        for selector in keys.get(ask, ()):
            tab_to(page, selector)
        answered.add(ask)
        return ask == "result"

    wait_until(finished, seconds=200)
    assert {"tile", "golem", "knight", "token", "program"} <= answered


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_respected(server, new_page, motion, moves):
    game = Game(server)
    page = game.sit(stop_time(new_page(reduced_motion=motion)), 1)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) {
            window.moved = true;
            return animate.apply(this, given);
        };
    }""")
    assert bool(page.evaluate("document.getAnimations().length")) == moves
    game.hand_in(1, [["forward"], ["wait"], ["left"], ["left"]])
    game.hand_in(2)
    asked(page, "playing")
    page.clock.resume()
    asked(page, "chest")
    expect(page.locator(".pieces [data-seat='1']")).to_have_attribute("data-at", "1,0")
    assert page.evaluate("window.moved === true") == moves


def test_a_pause_a_wrong_link_and_a_stranger(server, new_page):
    game = Game(server, clock={})
    page = game.sit(new_page(), 1)
    lay(page, "left")
    game.call("POST", "/pause")
    asked(page, "paused")
    game.call("POST", "/resume")
    asked(page, "program")
    assert draft(page)[0] == ["left"]

    stranger = new_page(language="ru")
    stranger.goto(f"{server.url}/play/{game.id}#token=wrong")
    expect(stranger.locator("#prompt-title")).to_contain_text("Эта ссылка больше не работает")
    stranger.reload()
    expect(stranger).to_have_url(re.compile(f"/watch/{game.id}"))
