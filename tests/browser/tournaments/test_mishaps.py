"""Phones that die, cards that get lost, and results that are contested."""

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog

pytestmark = pytest.mark.browser

NAMES = ["Amy", "Bob", "Cat", "Dan"]


def test_a_card_leads_through_a_shared_phone_a_message_and_a_round_taken_back(server, new_page):
    room = Room.create(server, NAMES)
    phone = room.open_card(new_page(width=360), 1)
    phone.evaluate("localStorage.setItem('parobots.knows-how-to-play', true)")
    room.do("set_pairing", round=1, tables=[[1, 2], [3, 4]])
    room.do("start_round", round=1)

    press(phone, "Play")
    expect(phone.locator("#menu")).to_contain_text("Share this phone")
    press(phone, "Menu")
    press(phone, "Share this phone")
    phone.get_by_label("The code from your opponent's card").fill(room.card(3)["code"])
    press(phone, "Sign in")
    expect(phone.get_by_text("That is not the code of an opponent at your table.")).to_be_visible()
    phone.get_by_label("The code from your opponent's card").fill(room.card(2)["code"])
    with phone.expect_navigation():
        press(phone, "Sign in")
    assert [table["shared_device"] for table in room.tables(1)] == [True, False]
    assert phone.evaluate("JSON.parse(localStorage['parobots.games'])[0].seats.map(({seat}) => seat)") == [
        1,
        2,
    ]

    room.do("announce", note="Quiet, please")
    expect(phone.get_by_text("Quiet, please")).to_be_visible()
    room.first_seats_win(1)
    room.do("start_round", round=2)
    press(phone.get_by_role("dialog", name="Your next game"), "Play")
    [game] = [table["running_game"] for table in room.tables(2) if 1 in table["players"]]
    phone.wait_for_url(f"**/play/{game}")

    room.do("take_back_round", round=2)
    expect(phone.get_by_text("The organiser has called that game off.")).to_be_visible()
    expect(phone.get_by_role("heading", name="Wait for the next round")).to_be_visible()
    room.call("POST", "/players/1/card")
    expect(phone.get_by_text("This link no longer works.")).to_be_visible()


def test_a_knockout_on_cardboard_with_a_sign_up_a_swap_and_an_appeal(server, new_page):
    room = Room.create(server, NAMES[:3], format="knockout", cardboard=True, sign_up=True, check_in=True)
    phone, desk = room.open(new_page(width=360), "/sign-up"), room.open_control(new_page())
    phone.get_by_label("Your name and surname").fill("Dan")
    press(phone, "Sign up")
    press(phone, "I am here")
    expect(desk.get_by_text("3 players have not checked in")).to_be_visible()
    press(desk, "Check in everyone")

    press(desk, "Bob")
    expect(desk.get_by_text("Now press the player to swap with.")).to_be_visible()
    press(desk, "Dan")
    expect(desk.get_by_text("Changed by hand")).to_be_visible()
    press(desk, "Start round 1")
    for table, winner in [(1, "Amy"), (2, "Cat")]:
        press(desk.get_by_role("article", name=f"Table {table}"), "Enter the result")
        desk.get_by_label(f"{winner} won").check()
        press_in_dialog(desk, "Save the result")
    press(desk, "Start round 2")
    expect(desk.get_by_role("heading", name="Round 2 is being played")).to_be_visible()
    assert [table["players"] for table in room.tables(1)] == [[1, 2], [4, 3]]

    press(phone, "Appeal")
    phone.get_by_role("combobox").select_option("1")
    phone.get_by_label("What went wrong?").fill("I won!")
    press_in_dialog(phone, "Send")
    desk.locator("summary", has_text="Round 1").click()
    press(desk.locator("details").get_by_role("article", name="Table 2"), "Correct")
    desk.get_by_label("Dan won").check()
    press_in_dialog(desk, "Save the result")
    press(desk, "Play that table again, with the new winner")
    open_tab(desk, "Messages")
    press(desk, "Answer")
    desk.get_by_label("Your answer").fill("You did.")
    press_in_dialog(desk, "Send")

    expect(phone.get_by_text("You did.")).to_be_visible()
    expect(phone.locator(".summons")).to_contain_text("Round 2")
    open_tab(desk, "Standings")
    expect(desk.locator(".bracket section").last.locator("bdi")).to_have_text(["Amy", "Dan"])


def test_the_control_page_warns_of_old_cards_and_shows_who_holds_a_table_up(server, new_page):
    room = Room.create(server, NAMES)
    desk = room.open_control(new_page())
    desk.evaluate(f"localStorage['parobots.printed.{room.id}'] = JSON.stringify('http://192.168.0.7:8080')")
    desk.reload()
    expect(desk.get_by_text("The cards were printed for http://192.168.0.7:8080")).to_be_visible()

    room.do("set_pairing", round=1, tables=[[1, 2], [3, 4]])
    press(desk, "Start round 1")
    expect(desk.locator(".seats > li", has_text="Cat")).to_contain_text("Not here yet")
    table = room.tables(1)[0]
    for seat in (1, 2, 1):
        room.give(table, seat, "default")
    expect(desk.locator(".seats > li", has_text="Amy")).to_contain_text("Ready")
    expect(desk.locator(".seats > li", has_text="Bob")).to_contain_text("Thinking")

    path = f"/api/games/{table['running_game']}/flags"
    assert server.call("POST", path, {}, room.card(2)["token"])[0] == 201
    expect(desk.get_by_role("article", name="Table 1")).to_contain_text("An arbiter is called")


def test_the_teacher_sees_who_is_missing_and_gives_a_latecomer_the_resting_child(server, new_page):
    room = Room.create(server, NAMES[:3])
    desk = room.open_control(new_page())
    press(desk, "The cards are handed out")
    phone = room.open_card(new_page(width=360), 3)
    expect(desk.get_by_text("Signed in on a phone: 1 of 3. Not yet: Amy, Bob.")).to_be_visible()
    press(desk, "Start round 1")
    expect(phone.get_by_role("heading", name="You rest this round")).to_be_visible()
    room.call("POST", "/players", {"players": [{"name": "Dan"}]})
    press(desk, "Start a game now: Cat and Dan")
    expect(phone.get_by_role("heading", name="Table 2")).to_be_visible()
