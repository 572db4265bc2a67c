"""The table on bad Wi-Fi, against the clock, and between children who would like to peek."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    CORRIDOR,
    HARMLESS,
    Game,
    asked,
    draft,
    knows_how_to_play,
    lay,
    share,
    skip_to,
    stop_time,
)
from tests.support.process import ORGANISER_TOKEN, wait_until

pytestmark = pytest.mark.browser


@pytest.fixture
def server(shared_server):
    return shared_server


class Line:
    """A page's WebSockets. It loses the messages, in either direction, whose types are in `loses`."""

    def __init__(self, page):
        self.page, self.loses, self.lost, self.sockets = page, set(), [], []
        page.route_web_socket("**/ws", self.relay)

    def relay(self, near):
        far = near.connect_to_server()
        near.on_message(lambda message: self.carry(message, far))
        far.on_message(lambda message: self.carry(message, near))
        self.sockets.append(near)

    def carry(self, message, to):
        kind = json.loads(message)["type"]
        if kind in self.loses:
            self.lost.append(kind)
        else:
            to.send(message)

    def wait_to_lose(self, kind):
        # Playwright relays messages only while it is being called.
        wait_until(lambda: self.page.title() and kind in self.lost)

    def cut(self):
        sockets, self.sockets = self.sockets, []
        for socket in sockets:
            socket.close()


def with_a_finished_draft(server, page):
    game = Game(server, clock={"program": 600})
    game.call("GET", seat=2)
    page.clock.set_fixed_time(0)
    game.sit(page, 1)
    expect(page.locator("#clock:not(.idle)")).to_have_text(re.compile(r"(9|10):\d\d"))
    lay(page, "left", "right", "left", "right")
    return game


def test_a_finished_draft_is_handed_in_before_the_clock_runs_out(server, new_page):
    page = new_page()
    game = with_a_finished_draft(server, page)
    page.clock.set_fixed_time(500)
    expect(page.locator("#clock")).to_have_text(re.compile(r"[01]:\d\d"))
    assert game.program_of(1) is None
    page.clock.set_fixed_time(599)
    asked(page, "waiting")
    assert game.program_of(1) == HARMLESS
    expect(page.locator(".table-messages")).to_contain_text("Round 1. Time was nearly up, so your draft was")


def test_a_time_out_names_its_round_outlasts_a_late_answer_and_a_reload_and_goes_when_read(server, new_page):
    game, page = Game(server, clock={"program": 2}, options={"rounds": 1}), new_page(360)
    line, told = Line(page), page.locator(".table-messages .notice")
    game.sit(page, 1)
    lay(page, "left", "right", "left", "right")
    line.loses = {"hello", "command", "update"}
    page.tap(".hand-in")
    game.hand_in(2)
    wait_until(lambda: page.title() and game.call("GET")["status"] == "ended")
    line.loses = set()
    line.cut()
    expect(told).to_contain_text("Round 1. Time ran out before your program came. Your draft was not used")
    skip_to(page, "result")
    assert page.locator(".toast").count() == 0
    page.reload()
    page.tap("#open-help")
    page.locator("#help").get_by_role("button", name="OK").tap()
    page.reload()
    asked(page, "result")
    assert told.count() == 0


def test_a_time_out_while_the_page_was_closed_is_told_and_no_help_hides_a_running_clock(server, new_page):
    game, page = Game(server, luck=["none", "none"], clock={"program": 1}), new_page(360, "ru")
    game.hand_in(2)
    game.call("POST", "/clock/start")
    wait_until(lambda: game.call("GET")["round"] == 2)
    game.call("POST", "/clock/add", {"seconds": 600})
    page.goto(server.url + game.seats[1]["link"])
    expect(page.locator(".table-messages")).to_contain_text("Раунд 1. Время вышло")
    expect(page.locator(".toast")).to_have_count(0)
    expect(page.locator("#help")).to_be_hidden()


def test_a_newcomer_whose_clock_runs_gets_a_hint_instead_of_the_help(server, new_page):
    game, page = Game(server, clock={"program": 600}), new_page(360, "ru")
    game.call("POST", "/clock/start")
    page.goto(server.url + game.seats[1]["link"])
    expect(page.locator(".toast")).to_contain_text("Играете впервые?")
    expect(page.locator("#help")).to_be_hidden()


def test_a_last_call_that_was_lost_never_overrides_the_players_own_answer(server, new_page):
    page = new_page()
    line = Line(page)
    game = with_a_finished_draft(server, page)
    line.loses = {"hello", "command"}
    page.clock.set_fixed_time(700)
    line.wait_to_lose("command")
    line.cut()
    expect(page.locator("#connection")).to_be_visible()
    page.click("[data-slot='0,0']")
    lay(page, "attack")
    page.click(".hand-in")
    line.loses = set()
    line.cut()
    asked(page, "waiting")
    assert game.program_of(1) == [["attack"], *HARMLESS[1:]]


def test_a_command_whose_answer_was_lost_is_sent_again_and_gets_its_receipt(server, new_page):
    game, page = Game(server), new_page()
    line = Line(page)
    game.sit(page, 1)
    line.loses = {"accepted"}
    lay(page, "left", "right", "left", "right")
    page.click(".hand-in")
    line.wait_to_lose("accepted")
    line.loses = set()
    line.cut()
    wait_until(lambda: page.evaluate("id => localStorage[`parobots.receipts.${id}`]", game.id))
    expect(page.locator(".toast")).to_have_count(0)


def test_a_silent_line_is_noticed_within_ten_seconds_and_mended(server, new_page):
    game, page, line, delayed = Game(server), new_page(), {"silent": False}, []

    def relay(socket):
        socket.connect_to_server().on_message(
            lambda message: delayed.append((socket, message)) if line["silent"] else socket.send(message)
        )

    page.route_web_socket("**/ws", relay)
    game.sit(stop_time(page), 1)
    line["silent"] = True
    game.hand_in(2)
    page.clock.run_for(10_000)
    assert page.locator("#connection").is_visible()
    line["silent"] = False
    # A socket that was opened meanwhile gets its messages late, as over TCP, and loses none.
    for socket, message in delayed:
        socket.send(message)
    page.clock.resume()
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.locator("[data-player='2'] .status")).to_have_accessible_name("ready")


def test_a_slow_first_update_is_waited_for(server, new_page):
    game, page, held = Game(server), knows_how_to_play(stop_time(new_page())), []

    def relay(near):
        near.connect_to_server().on_message(lambda message: held.append((near, message)))

    page.route_web_socket("**/ws", relay)
    page.goto(server.url + game.seats[1]["link"])
    wait_until(lambda: page.title() and held)
    page.clock.run_for(10_000)
    assert page.locator("#connection").is_visible()
    first_socket, update = held[0]
    first_socket.send(update)
    wait_until(lambda: game.id in page.evaluate("localStorage['parobots.games'] ?? ''"))


def test_a_tap_meant_for_skip_does_not_answer_the_question_that_follows(server, new_page):
    game = Game(server)
    page = game.sit(stop_time(new_page()), 1)
    page.route("**/scenes?*", lambda route: route.fulfill(json={"scenes": []}))
    game.hand_in(2)
    game.hand_in(1, [["forward"], ["wait"], ["left"], ["left"]])
    asked(page, "chest")
    button = page.get_by_role("button", name="No change").bounding_box()
    page.mouse.click(button["x"] + 9, button["y"] + 9)
    assert page.locator("#prompt[data-ask=chest]:not([aria-busy])").count() == 1


def test_an_invitation_survives_a_reload_before_the_server_has_answered(server, new_page):
    game, page = Game(server), knows_how_to_play(new_page())
    line = Line(page)
    line.loses = {"hello"}
    page.goto(server.url + game.seats[1]["link"])
    line.wait_to_lose("hello")
    line.cut()
    expect(page.locator("#connection")).to_be_visible()
    assert "token" not in page.url
    page.reload()
    line.loses = set()
    page.reload()
    asked(page, "program")


def test_a_phone_that_slept_through_the_scenes_goes_straight_to_its_question(server, new_page):
    game, page, shows = Game(server, luck=["none", "none"], clock={"program": 600}), new_page(), []

    def when_the_allowance_is_spent(text):
        message = json.loads(text)
        if clock := message.get("view", {}).get("clock"):
            clock["left_ms"] = clock["total_ms"] - 1000
        return json.dumps(message)

    def relay(near):
        near.connect_to_server().on_message(lambda text: near.send(when_the_allowance_is_spent(text)))

    page.route_web_socket("**/ws", relay)
    page.on("request", lambda request: "/scenes" in request.url and shows.append(request.url))
    game.sit(page, 1)
    game.hand_in(2)
    game.hand_in(1)
    expect(page.locator("#round")).to_contain_text("Round 2")
    asked(page, "program")
    assert shows == []


def test_a_broken_scene_does_not_freeze_the_table(server, new_page):
    game, page = Game(server, luck=["none", "none"]), new_page()
    page.add_init_script("addEventListener('unhandledrejection', event => event.preventDefault())")
    page.route("**/scenes?*", lambda route: route.fulfill(json={"scenes": [{}]}))
    game.sit(page, 1)
    game.hand_in(2)
    game.hand_in(1)
    expect(page.locator("#round")).to_contain_text("Round 2")
    asked(page, "program")


def test_half_of_greeds_line_is_not_dropped_silently(server, new_page):
    golems = [CORRIDOR["golems"][0] | {"greed": True}, CORRIDOR["golems"][1]]
    page = Game(server, luck=["condition"], position=CORRIDOR | {"golems": golems}).sit(new_page(), 1)
    lay(page, "left", "right", "left", "right", "condition", "attack")
    page.click(".hand-in", force=True)
    expect(page.locator(".toast")).to_contain_text("Give the Bonus its cards")


def test_an_invitation_is_forgotten_once_used_and_replaced_and_the_guest_finds_the_rematch(server, new_page):
    host, guest = (knows_how_to_play(new_page()) for _ in range(2))
    host.goto(server.url + "/new")
    host.get_by_label("Your name, if you like").fill("Masha Ivanova")
    host.get_by_label("The dungeon").select_option("quick")
    host.get_by_role("button", name="Start the game").click()
    link = host.locator(".invitation a").get_attribute("href")
    game = link.partition("#")[0].rpartition("/")[2]
    host.get_by_role("button", name="Copy").click()
    expect(host.locator("#invitations .toast")).to_be_visible()
    host.click(".invitation a")
    host.get_by_role("button", name="Cancel").click()
    expect(host.locator(".invitation a")).to_have_attribute("href", link)

    guest.goto(server.url)
    expect(guest.locator(f"#running-games a[href='/watch/{game}']")).not_to_contain_text("Ivanova")
    guest.goto(server.url + link)
    expect(host.locator("#invitations")).to_be_hidden()
    assert link.partition("token=")[2] not in host.evaluate("JSON.stringify(localStorage)") + host.content()
    host.click("#open-menu")
    host.click("#open-invitations")
    host.get_by_role("button", name="Make a new link").click()
    host.click("dialog .danger")
    expect(guest.locator("#prompt-title")).to_contain_text("Ask whoever invited you")
    guest.goto(server.url + host.locator(".invitation a").get_attribute("href"))
    asked(guest, "program")

    server.call("POST", f"/api/games/{game}/commands", {"type": "stop"}, ORGANISER_TOKEN)
    guest.get_by_role("link", name="Replay").click()
    host.reload()
    host.get_by_role("button", name="Rematch").click()
    asked(host, "program")
    while host.locator(".slots .card-empty").count():
        host.locator(".hand .card-button[aria-disabled=false]").first.click()
    host.click(".hand-in")
    expect(host.locator(".absent")).to_contain_text("Not at the table")
    expect(guest.locator(".table-messages")).to_contain_text("Masha Ivanova wants a rematch!")
    guest.goto(server.url + "/games")
    expect(guest.locator("#my-games .role")).to_have_text("you")
    guest.get_by_role("link", name="Rematch?").click()
    guest.get_by_role("button", name="Rematch").click()
    asked(guest, "program")
    assert guest.url == host.url


def test_a_shared_phone_keeps_a_program_through_a_pause_a_slow_answer_and_the_menu(server, new_page):
    game, page = Game(server, clock={"program": 600}), new_page()
    line = Line(page)
    share(game, page)
    lay(page, "left", "right", "left", "right")
    game.call("POST", "/pause")
    asked(page, "paused")
    game.call("POST", "/resume")
    page.click(".curtain button")

    line.loses = {"command"}
    page.click(".hand-in")
    line.wait_to_lose("command")
    expect(page.locator(".slots")).to_be_hidden()
    line.loses = set()
    line.cut()
    asked(page, "curtain")

    wait_until(lambda: page.evaluate("id => localStorage[`parobots.receipts.${id}`]", game.id))
    page.click("#open-menu")
    page.locator("#disputes button").last.click()
    expect(page.locator(".flag-dialog")).to_be_visible()
    expect(page.get_by_role("button", name="Download my receipts")).to_have_count(0)


def test_a_card_in_mid_drag_does_not_bring_back_a_closed_prompt(server, new_page):
    game, page = Game(server), new_page()
    share(game, page)
    lay(page, "left", "right", "left", "right")
    page.hover("[data-slot='0,0']")
    page.mouse.down()
    page.mouse.move(100, 100)
    expect(page.locator(".dragged")).to_have_count(1)
    game.hand_in(1)
    asked(page, "curtain")
    assert page.locator(".dragged").count() == 0
    page.mouse.up()
    assert draft(page) == []
    expect(page.locator(".curtain button")).to_be_visible()


def test_a_seat_that_moves_to_its_own_phone_leaves_the_other_playing(server, new_page):
    table = {"players": [{}, {}, {}], "options": {"setup": "quick"}, "host": True}
    created, page = server.call("POST", "/api/tables", table)[1], knows_how_to_play(new_page())
    host, stays, moves = created["seats"]
    page.goto(server.url + stays["link"])
    asked(page, "program")
    page.goto(server.url + moves["link"])
    page.get_by_role("button", name="Share this device").click()
    seats = (
        "JSON.parse(localStorage[Object.keys(localStorage).find((key) => key.endsWith('games'))])[0].seats"
    )
    wait_until(lambda: len(server.call("GET", f"/api/games/{created['id']}/presence")[1]["seats"]) == 2)
    server.call("POST", f"/api/games/{created['id']}/seats/3/invitation", {}, host["token"])
    wait_until(lambda: server.call("GET", f"/api/games/{created['id']}/presence")[1]["seats"] == [2])
    asked(page, "program")
    assert [each["seat"] for each in page.evaluate(seats)] == [2]
