"""Receipts on the player's page, the audit page, and the arbiter's link and controls."""

import re

import pytest
from playwright.sync_api import expect

from replays.files import write_records
from tests.browser.playing import Game, asked, call_an_arbiter, lay, skip_to
from tests.domain.kit import given
from tests.support.process import ORGANISER_TOKEN, parobots

pytestmark = pytest.mark.browser


@pytest.fixture
def server(shared_server):
    return shared_server


def hand_in(page):
    lay(page, "attack", "left", "right", "wait")
    page.click(".hand-in")


def test_the_page_keeps_receipts_that_verify_accepts(server, new_page, tmp_path, check_accessibility):
    game = Game(server, options={"rounds": 1})
    page = game.sit(new_page(), 1)
    hand_in(page)
    asked(page, "waiting")
    game.hand_in(2)
    skip_to(page, "result")
    call_an_arbiter(page)
    expect(page.locator(".flag-dialog [role=alert]")).to_be_empty()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my receipts").click()
    receipts, key = download.value.path(), server.call("GET", "/api/key")[1]["key"]
    done = parobots("verify", "-", "--key", key, "--receipt", receipts, stdin=game.call("GET", "/replay"))
    assert done.returncode == 0 and b"signed for all of it" in done.stdout

    page.goto(f"{server.url}/audit/{game.id}?tab=receipts")
    page.click("#live[data-ready] [data-own-receipts]")
    expect(page.locator("#finding")).to_contain_text("Лиса: the program 1) “Attack”; 2) “Left”")
    expect(page.locator("#finding > :first-child")).to_have_class("notice good")
    server.call(
        "POST", f"/api/games/{game.id}/rulings", {"verdict": "void", "reason": "Late."}, ORGANISER_TOKEN
    )
    page.click("[data-own-receipts]")
    expect(page.locator("#finding > :first-child")).to_contain_text("No receipt covers the ruling")
    expect(page.locator("#finding .good")).to_have_count(0)
    check_accessibility(page)
    (tmp_path / "forged.txt").write_bytes(receipts.read_bytes().replace(b"attack", b"defend"))
    page.set_input_files("#receipts [type=file]", tmp_path / "forged.txt")
    expect(page.locator("#finding")).to_contain_text("The signature does not match")


def test_the_page_notices_a_receipt_for_another_command(server, new_page):
    def tamper(socket):
        line = socket.connect_to_server()
        socket.on_message(lambda sent: line.send(sent.replace("attack", "defend")))

    page = new_page()
    page.route_web_socket(re.compile("/ws$"), tamper)
    hand_in(Game(server).sit(page, 1))
    expect(page.locator("#toasts")).to_contain_text("not for the move that you sent")
    call_an_arbiter(page)
    expect(page.locator(".flag-dialog [role=alert]")).to_contain_text("not for the move that you sent")


def test_a_file_is_explained_filtered_and_played_again(server, new_page, tmp_path, check_accessibility):
    game = given("| 1>   K    <2 |", rounds=1).when(seat1="attack / forward / forward / attack")
    (tmp_path / "game.jsonl").write_bytes(write_records(game.records()))
    page = new_page(360)
    page.goto(f"{server.url}/audit")
    page.set_input_files("[name=file]", tmp_path / "game.jsonl")
    page.click("#live[data-ready] [data-key=earlier]")
    expect(page.locator(".why[data-kind=golem_blocked]")).to_contain_text("the Golem in its way stayed")
    check_accessibility(page)
    page.select_option("select[name=seq]", "0")
    expect(page.locator(".boards")).to_have_count(0)
    page.select_option("[name=rule]", "F3")
    expect(page.locator(".why .verdict")).to_have_text(
        ["The Knight at [1, 0] was stunned, and will not come back."]
    )

    page.click("[data-key=tab-whatif]")
    page.select_option("[name=replace]", index=1)
    page.get_by_label("Line 4, card 1").select_option("wait")
    page.click("[data-key=run]")
    expect(page.locator("#outcome")).to_contain_text("WHAT IF: nobody played this game.")
    expect(page.locator("[data-result]")).to_have_text([re.compile("1 — .*2 — "), re.compile("1 — .*1 — ")])
    check_accessibility(page)
    page.get_by_label("Line 4, card 1").select_option("forward")
    page.click("[data-key=run]")
    expect(page.locator("#outcome")).to_contain_text("The rules do not allow that change. C6.")


def test_the_viewers_why_leads_to_that_record(server, new_page):
    game = Game(server)
    game.hand_in(1)
    game.hand_in(2)
    turn = next(r["seq"] for r in game.call("GET", "/events")["records"] if r["type"] == "golem_turned")
    page = new_page()
    page.goto(f"{server.url}/watch/{game.id}#seq={turn}")
    page.get_by_role("link", name="Why?").click()
    expect(page.locator(".picked .verdict")).to_have_text("Лиса's Golem turned to face north.")


def test_an_arbiter_gets_a_link_uses_it_and_loses_it(server, new_page, check_accessibility):
    game = Game(server, clock={"program": 600})
    game.hand_in(1)
    organiser, page = new_page(), new_page(360)
    organiser.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    organiser.click("a[href='/arbiters']")
    organiser.fill("[name=name]", "Mr Owl")
    organiser.get_by_role("button", name="Make a link").click()
    link = organiser.locator("[data-link]").inner_text()
    check_accessibility(organiser)
    organiser.get_by_role("button", name="Done").click()

    page.goto(link)
    page.click(f"a[href^='/audit/{game.id}']")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.get_by_role("button", name="+1 minute").click()
    expect(page.locator("#toasts")).to_have_text("A minute was added.")
    page.get_by_role("button", name="Open the secrets").click()
    page.click("dialog .danger")
    expect(page.locator(".secret-program .card-left")).to_have_count(2)
    check_accessibility(page)
    page.select_option("[name=seat]", "2")
    page.get_by_role("button", name="Raise it and see the evidence").click()
    expect(page.locator(".kicker")).to_contain_text("Otter")
    page.get_by_role("button", name="Stop").click()
    page.click("dialog .danger")
    expect(page.locator("header .badge")).to_contain_text("Places: 1")
    notes = [r["data"] for r in game.call("GET", "/events")["records"] if r["type"] == "annotation"]
    assert [note["kind"] for note in notes if note.get("by")] == [
        "paused",
        "resumed",
        "time_added",
        "secrets_opened",
        "flagged",
    ]

    page.goto(f"{server.url}/arbiter")
    expect(page.locator("#waiting")).to_be_visible()
    organiser.get_by_role("button", name="Revoke").click()
    organiser.click("dialog .danger")
    expect(page.locator("[data-signed-out]")).to_be_visible()
