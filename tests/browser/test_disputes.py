"""The four complaints, each from the player's flag to the arbiter's report."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CORRIDOR, Game, call_an_arbiter, lay, skip_to
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser

HOSTILE_NOTE = "<img src=x onerror=alert(1)>"
ONE_ROUND = {"rounds": 1}


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def arbiter(server, new_page):
    """Opens the queue by a new arbiter's link."""

    def open_queue(width, language):
        _, appointed = server.call("POST", "/api/arbiters", {"name": "Анна Петровна"}, ORGANISER_TOKEN)
        page = new_page(width, language)
        page.goto(f"{server.url}/arbiter#token={appointed['token']}")
        expect(page.locator("#waiting")).to_be_visible()
        return page

    return open_queue


def flag(page, complaint, note="", moment=None):
    call_an_arbiter(page)
    page.check(f"[name=complaint][value={complaint}]")
    if moment:
        page.select_option("[name=at]", label=moment)
    page.fill("[name=note]", note)
    page.click(".flag-dialog .primary")
    expect(page.locator(".flag-dialog")).to_have_count(0)


def open_dispute(page, game):
    page.click(f"#waiting a[href*='{game.id}']")
    expect(page.locator(".ruling-form")).to_be_visible()
    return page.locator("#answer")


def rule(page, verdict, reason):
    page.check(f"[name=verdict][value={verdict}]")
    page.fill("[name=reason]", reason)
    page.click(".ruling-form .primary")
    if verdict == "void":
        page.click("dialog .danger")
    expect(page.locator(f".ruling[data-verdict={verdict}]")).to_contain_text(reason)


def check_the_printed_report(page, game):
    last = game.call("GET", "/events")["records"][-1]
    assert last["data"]["kind"] == "ruled"
    page.emulate_media(media="print")
    for part in ("#answer .causes", ".boards figure >> nth=1", "#rules dd", ".ruling"):
        expect(page.locator(part).first).to_be_visible()
    expect(page.locator(".ruling")).to_contain_text("Анна Петровна")
    expect(page.locator("#hashes")).to_contain_text(last["hash"])
    expect(page.locator("button:visible")).to_have_count(0)
    page.emulate_media(media="screen")


def test_my_golem_should_have_moved(server, new_page, arbiter, check_accessibility):
    golems = [CORRIDOR["golems"][0], CORRIDOR["golems"][1] | {"at": [1, 0]}]
    game = Game(server, position=CORRIDOR | {"golems": golems})
    player, queue = game.sit(new_page(360, "ru"), 1), arbiter(360, "ru")
    game.hand_in(1, [["wait"], ["forward"], ["left"], ["right"]])
    game.hand_in(2, [["wait"], ["forward"], ["attack"], ["back"]])
    flag(player, "move", HOSTILE_NOTE, "Раунд 1")

    expect(queue.locator(f"#waiting a[href*='{game.id}']")).to_contain_text(HOSTILE_NOTE)
    check_accessibility(queue)
    answer = open_dispute(queue, game)
    expect(answer).to_contain_text("Големы не меняются местами")
    expect(answer).to_contain_text("наше правило, которого нет в изданных правилах: M6")
    # The boards are those of the blocked step, not of the whole round in which the Golem later turns.
    after = queue.locator(".boards figure").last
    expect(after.locator("[data-seat='1']")).to_have_attribute("data-facing", "E")
    expect(queue.locator("[name=verdict][value=changed]")).to_be_disabled()
    check_accessibility(queue)
    queue.click("[data-reason]")
    queue.click(".ruling-form .primary")
    expect(player.locator("#toasts")).to_contain_text("Решение судьи: жалоба отклонена")
    expect(queue.locator(".ruling")).to_contain_text("не меняются местами. (M6)")
    check_the_printed_report(queue, game)

    call_an_arbiter(player)
    expect(player.locator(".own-flags")).to_contain_text("Жалоба отклонена")
    check_accessibility(player)
    player.click(".own-flags a")
    expect(player.locator("header blockquote")).to_have_text(HOSTILE_NOTE)
    expect(player.locator(".ruling-form")).to_have_count(0)


def test_that_knight_should_have_come_back(server, new_page, arbiter, check_accessibility):
    tiles = [{"at": [x, 0], "exits": "EW"} for x in range(6)]
    golems = [CORRIDOR["golems"][0], CORRIDOR["golems"][1] | {"at": [5, 0]}]
    position = {"tiles": tiles, "golems": golems, "knights": [[x, 0] for x in range(1, 5)]}
    game = Game(server, events=["knight"], position=position, options=ONE_ROUND)
    game.hand_in(1, [["attack"], ["forward"], ["forward"], ["wait"]])
    game.hand_in(2)
    flag(game.sit(new_page(), 1), "knight", moment="Round 1, line 3")

    page = arbiter(1280, "en")
    answer = open_dispute(page, game)
    expect(answer).to_contain_text("did nothing: no Knight was left in the supply")
    expect(answer).to_contain_text("The Knight at [1, 0] was stunned in round 1, line 1")
    check_accessibility(page)
    page.check("[name=verdict][value=changed]")
    page.get_by_label("Otter").select_option("2")
    rule(page, "changed", "Our club lets stunned Knights come back.")
    expect(page.locator(".ruling")).to_contain_text("1 — Лиса, 2 — Otter")
    check_the_printed_report(page, game)

    page.goto(f"{server.url}/watch/{game.id}")
    expect(page.locator("main")).to_contain_text("Our club lets stunned Knights come back.")


def test_the_server_changed_my_program(server, new_page, arbiter):
    position = CORRIDOR | {"tiles": [tile | {"chest": False} for tile in CORRIDOR["tiles"]]}
    game = Game(
        server,
        events=["thief"],
        position=position,
        options=ONE_ROUND,
        clock={"program": 600, "question": 600},
    )
    player = game.sit(new_page(360), 1)
    game.hand_in(2, [["forward"], ["left"], ["right"], ["wait"]])
    lay(player, "left", "attack", "right", "wait")
    expect(player.locator("#clock")).not_to_have_class(re.compile("idle"))
    player.clock.set_system_time(time.time() + 599)
    skip_to(player, "waiting")
    player.wait_for_function("localStorage['parobots.receipts']")
    game.call("POST", "/commands", {"type": "steal", "from": 1, "line": 2, "card": 1}, 2)
    skip_to(player, "result")
    flag(player, "program")

    page = arbiter(1280, "en")
    answer = open_dispute(page, game)
    expect(answer).to_contain_text("Лиса's program was changed by a Thief, and by nothing else.")
    expect(answer).to_contain_text("Otter's Thief took “Attack” from this line.")
    expect(answer).to_contain_text("The page handed in the program by itself")
    rule(page, "dismissed", "The Thief took it.")
    check_the_printed_report(page, game)


def test_i_sent_it_in_time(server, new_page, arbiter):
    game, player, held = Game(server, options=ONE_ROUND, clock={"program": 1}), new_page(360, "ru"), []

    def slow_network(socket):
        line = socket.connect_to_server()
        socket.on_message(lambda sent: held.append((line, sent)) if '"command"' in sent else line.send(sent))

    player.route_web_socket(re.compile("/ws$"), slow_network)
    game.sit(player, 1)
    lay(player, "forward", "attack", "left", "wait")
    player.click(".hand-in")
    game.call("GET", seat=2)  # the last seat arrives, which starts the clock
    skip_to(player, "result")
    line, sent = held[-1]
    line.send(sent)
    flag(player, "time")

    page = arbiter(360, "ru")
    answer = open_dispute(page, game)
    expect(answer).to_contain_text("К сроку сервер не получил ответа от игрока Лиса.")
    expect(answer).to_contain_text(re.compile(r"Ответ пришёл через \d+,\d с после срока"))
    expect(page.locator("#timeline")).to_contain_text("Устройство подключилось.")
    rule(page, "void", "Подвела школьная сеть.")
    check_the_printed_report(page, game)
    assert game.call("GET")["status"] == "void"


def test_an_arbiter_is_shown_a_ruling_that_came_while_they_wrote(server, arbiter):
    game = Game(server)
    game.call("POST", "/flags", {}, 1)
    page = arbiter(360, "en")
    open_dispute(page, game)
    other = {"verdict": "stands", "reason": "Somebody was quicker."}
    server.call("POST", f"/api/games/{game.id}/rulings", other, ORGANISER_TOKEN)
    page.fill("[name=reason]", "Mine.")
    page.click(".ruling-form .primary")
    expect(page.locator(".ruling")).to_contain_text("Somebody was quicker.")
    expect(page.locator("[name=reason]")).to_have_value("Mine.")
    page.click(".ruling-form .primary")
    expect(page.locator(".ruling")).to_contain_text(["Mine.", "Somebody was quicker."])
