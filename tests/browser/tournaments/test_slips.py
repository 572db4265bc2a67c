"""The organiser slips, and puts it right."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog
from tests.release.releases import RELEASES
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser

# The words of these names that are drawn on more than one line.
BROKEN_WORDS = """names => names.flatMap(({firstChild: text}) =>
[...text.data.matchAll(/\\p{L}+/gu)].filter((word) => {
  const range = new Range();
  range.setStart(text, word.index);
  range.setEnd(text, word.index + word[0].length);
  return range.getClientRects().length > 1;
}).map(([word]) => word))"""


def table(desk, number):
    return desk.get_by_role("article", name=f"Table {number}").first


def test_slips_before_the_first_round(server, new_page, check_accessibility):
    earlier = Room.create(server, ["Amy"])
    earlier.do("close")
    desk = new_page()
    desk.goto(f"{server.url}/tournaments/{earlier.id}/control#token={ORGANISER_TOKEN}")
    expect(desk.locator("#next-step h2")).to_be_visible()
    desk.goto(f"{server.url}/tournaments/new")
    desk.get_by_label("Title").fill("   ")
    desk.locator("[name=format]").select_option("round_robin")
    desk.locator("[value=prize]").check()
    expect(desk.locator("[name=format]")).to_have_value("round_robin")
    press(desk, "Create the tournament")
    expect(desk.get_by_text("“Title” needs more than spaces.")).to_be_visible()
    desk.get_by_label("Title").fill("Cup")
    press(desk, "Create the tournament")
    desk.wait_for_url("**/control")
    room = Room(server, desk.url.split("/")[-2])
    settings = room.view()["settings"]
    assert (settings["format"], settings["check_in"]) == ("round_robin", True)
    assert "buchholz" not in settings["tie_breaks"]

    press(desk, "Sign-up link")
    expect(desk.get_by_role("dialog", name="Sign-up is closed")).to_be_visible()
    assert not room.view()["settings"]["sign_up"]
    press(desk, "Open sign-up")
    press(desk.get_by_role("dialog", name="Sign-up is open"), "Close")
    expect(desk.get_by_text("Sign-up is open: anyone")).to_be_visible()

    room.call("POST", "/players", {"players": [{"name": "Amy Lee"}, {"name": "Bob", "group": "5A"}]})
    phone = earlier.open_card(new_page(width=360), 1)
    phone.get_by_label("Code").fill(room.card(1)["code"])
    press(phone, "Sign in")
    expect(phone.locator("#card h1")).to_have_text("Amy Lee")
    expect(phone.get_by_label("Code")).to_be_hidden()
    room.open(phone, "/sign-up")
    expect(phone.get_by_text("Amy Lee is already in this tournament")).to_be_visible()
    expect(phone.locator("#sign-up")).to_be_hidden()
    press(phone, "I am someone else, and have no card")
    phone.get_by_label("Your name and surname").fill("lee amy")
    press(phone, "Sign up")
    expect(phone.locator("#card h1")).to_have_text("lee amy")
    for group in ("5A", "5B"):
        room.call("POST", "/sign-up", {"name": "Bob", "group": group})

    expect(desk.locator("#status")).to_contain_text("5 players")
    press(desk, "Close sign-up")
    open_tab(desk, "Players")
    press(desk, "Remove entries")
    press(desk, "Tick repeated names")
    expect(desk.get_by_text("Ticked: 2 of 5.")).to_be_visible()
    desk.get_by_role("checkbox", name="5B").check()
    check_accessibility(desk)
    press_in_dialog(desk, "Remove")
    expect(desk.locator("#status")).to_contain_text("2 players")
    expect(desk.get_by_text("Removed entries: 3")).to_be_visible()
    expect(desk.get_by_text("Sign-up is open: anyone")).to_be_hidden()
    expect(phone.get_by_role("heading", name="This entry is off the list")).to_be_visible()
    check_accessibility(phone)
    phone.get_by_label("Code").fill(room.card(1)["code"])
    press(phone, "Sign in")
    press(phone, "I am here")
    phone.get_by_role("link", name="Have another card?").click()
    phone.get_by_label("Code").fill(room.card(2)["code"])
    press(phone, "Sign in")
    expect(phone.get_by_role("dialog")).to_contain_text("Amy Lee is signed in on this phone")
    press_in_dialog(phone, "Cancel")

    press(desk, "The cards are handed out")
    press(desk, "Check in everyone")
    press(desk, "Set a time")
    desk.get_by_label("Start at").fill("2020-01-01T10:00")
    press(desk, "Save")
    press_in_dialog(desk, "Cancel")
    expect(desk.get_by_text("That time has passed. Choose a later one.")).to_be_visible()
    assert (room.view()["scheduled"], room.view()["rounds"]) == (None, [])
    press(desk, "Save")
    press_in_dialog(desk, "Start round 1")

    open_tab(desk, "Rounds")
    expect(desk.get_by_role("heading", name="Round 1 is being played")).to_be_visible()
    room.do("enter_result", round=1, table=1, absent=[1, 2])
    expect(phone.get_by_role("heading", name="You have no more games")).to_be_visible()
    press(table(desk, 1), "Start again")
    press_in_dialog(desk, "Start again")
    press(phone, "Play")
    phone.wait_for_url(f"**/play/{room.id}-2")


def test_slips_on_cardboard(server, new_page):
    namesakes = [{"name": "Amy", "group": "5A", "nickname": "Owl"}, {"name": "Amy", "nickname": "Fox"}]
    long = "Константинопольская Александра"
    room = Room.create(server, [*namesakes, long, "Dan", "Eve", "Fay"], cardboard=True, rounds=2)
    desk = room.open_control(new_page())
    screen = room.open(desk.context.new_page(), "/projector")
    expect(screen.get_by_text("Your table will appear here")).to_be_visible()
    expect(screen.get_by_text("Scan the code on your card")).to_be_hidden()
    room.do("set_pairing", round=1, tables=[[1, 2], [3, 4], [5, 6]])
    press(desk, "Start round 1")
    expect(screen.locator("#pairings")).to_contain_text("Amy (5A, Owl)")
    screen.close()

    press(table(desk, 1), "Enter the result")
    desk.get_by_label("Amy (Fox) won").check()
    press_in_dialog(desk, "Save the result")
    room.do("enter_result", round=1, table=2, absent=[1])
    expect(desk.locator("#next-step")).to_contain_text("No result yet: Table 3: Eve – Fay.")
    phone = room.open(new_page(width=320, language="ru"))
    expect(phone.locator(".standings")).to_be_visible()
    room.call("PATCH", "/settings", {"settings": {"public_names": "real"}})
    for tab, names in [("standings", ".who bdi"), ("rounds", ".seats bdi")]:
        phone.locator(f"#tabs [href='#{tab}']").click()
        expect(phone.locator(names, has_text=long)).to_be_visible()
        assert phone.locator(names).evaluate_all(BROKEN_WORDS) == []
    open_tab(desk, "Players")
    desk.locator("[data-key=pencil-5]").click()
    press(desk, "Withdraw")
    expect(desk.locator("dialog :checked")).to_have_count(0)
    desk.get_by_label("They came, and resign it").check()
    press_in_dialog(desk, "Withdraw")
    result = room.tables(1)[2]["result"]
    assert (result["points"], result["absent"]) == ([0, 1], [])

    room.do("return", player=5)
    open_tab(desk, "Rounds")
    expect(desk.locator(".swappable button")).to_have_count(6)
    shown = room.call("GET", "/pairing")["tables"]
    for player in shown[0]:
        desk.locator(f"[data-key=seat-{player}]").click()
    expect(desk.get_by_text("Your choice", exact=True)).to_have_count(1)
    assert room.call("GET", "/pairing")["tables"] == [shown[0][::-1], *shown[1:]]
    room.do("enter_result", round=1, table=3, places=[1, 2])
    assert room.view()["chosen_tables"] == [shown[0][::-1]]

    trio = Room.create(server, [*namesakes, "Cat"], cardboard=True, rounds=1, table_size=3)
    trio.do("set_pairing", round=1, tables=[[1, 2, 3]])
    trio.do("start_round", round=1)
    trio.do("enter_result", round=1, table=1, void=True)
    trio.open_control(desk)
    press(desk, "Correct")
    for seat, place in enumerate("113"):
        desk.locator("dialog select").nth(seat).select_option(place)
    press_in_dialog(desk, "Save the result")
    assert trio.tables(1)[0]["result"]["places"] == [1, 1, 3]

    open_tab(desk, "Standings")
    press(desk, "Enter a tie-break game")
    expect(desk.locator("dialog select:invalid")).to_have_count(2)
    for again, order in [(True, ["Amy (5A, Owl)", "Amy (Fox)"]), (False, ["Amy (Fox)", "Amy (5A, Owl)"])]:
        for index, name in enumerate(order):
            desk.locator("dialog select").nth(index).select_option(label=name)
        press_in_dialog(desk, "Save")
        expect(desk.locator(".crosstable .who").first).to_have_text(order[0])
        press(desk, "Correct the tie-break game" if again else "Share the place again")
    expect(desk.get_by_role("button", name="Enter a tie-break game")).to_be_visible()
    assert [row["place"] for row in trio.call("GET", "/standings")["rows"]] == [1, 1, 3]


def test_no_round_starts_unannounced(server, new_page):
    room = Room.create(server, ["Аня", "Боря"], cardboard=True, rounds=3, break_seconds=0)
    room.do("start_round", round=1)
    room.do("enter_result", round=1, table=1, places=[1, 2])
    room.do("schedule_round", round=2, at=room.view()["rounds"][0]["started"] + 3_600_000)
    room.do("pause")
    desk = room.open_control(new_page(language="ru"))
    expect(desk.locator("#next-step")).to_contain_text("Если снять паузу позже, он начнётся сразу.")
    room.do("schedule_round", round=2, at=None)
    expect(desk.locator("#next-step")).not_to_contain_text("назначен")
    room.do("resume")

    desk.locator("#tabs [href='#settings']").click()
    press(desk, "Изменить настройки")
    desk.locator("dialog details:has([name=round_start]) > summary").click()
    desk.locator("[name=round_start]").select_option("after_previous")
    press(desk, "Сохранить")
    expect(desk.get_by_text("турнир продолжится сразу")).to_be_visible()
    press_in_dialog(desk, "Отмена")
    expect(desk.locator("dialog[open]")).to_contain_text("Ничего не сохранено")
    assert (room.view()["settings"]["round_start"], len(room.view()["rounds"])) == ("by_hand", 1)
    press(desk, "Сохранить")
    press_in_dialog(desk, "Сохранить")
    expect(desk.locator("#next-step h2")).to_contain_text("Идёт")
    assert len(room.view()["rounds"]) == 2


def test_a_phone_from_an_unfinished_event_offers_the_code_field_the_next_day(server, new_page):
    earlier, today = Room.create(server, ["Аня"]), Room.create(server, ["Боря"])
    phone = earlier.open_card(new_page(width=360, language="ru"), 1)
    expect(phone.locator("[name=code]")).to_be_hidden()

    def a_day_later(route):
        card = route.fetch().json()
        route.fulfill(json=card | {"now": card["now"] + 86_400_000})

    phone.route(re.compile(r"/api/card(\?|$)"), a_day_later)
    phone.goto(f"{server.url}/card")
    expect(phone.locator("#card h1")).to_have_text("Аня")
    expect(phone.locator("[name=code]")).to_be_in_viewport()
    phone.unroute_all(behavior="wait")
    phone.locator("[name=code]").fill(today.card(1)["code"])
    phone.locator("[name=code]").press("Enter")
    press_in_dialog(phone, "Войти по другой карточке")
    expect(phone.locator("#card h1")).to_have_text("Боря")
    expect(phone.locator("[name=code]")).to_be_hidden()


def test_an_event_of_version_1_is_offered_only_what_it_allows(new_page, tmp_path):
    release = RELEASES[0]
    with release.server(tmp_path, release.unpack_database(tmp_path)) as server:
        api, cup = release.api(server), release.made["tournaments"]["running_swiss"]
        api.order(cup, "resume")
        api.order(cup, "use_cardboard", round=2, table=1)
        view, desk = api.get(cup["path"]), new_page()
        desk.goto(f"{server.url}/tournaments/{view['id']}/control#token={release.made['organiser']}")
        expect(table(desk, 1)).to_contain_text("Enter the result")
        expect(desk.get_by_role("button", name="Start again")).to_have_count(0)

        open_tab(desk, "Players")
        press(desk, "Remove entries")
        expect(desk.get_by_role("dialog")).to_contain_text("earlier regulations, which do not allow that")
        press_in_dialog(desk, "Close")
        desk.locator(f"[data-key=pencil-{view['rounds'][1]['tables'][0]['players'][0]}]").click()
        press(desk, "Withdraw")
        expect(desk.get_by_text("enter the loss at table 1 yourself")).to_be_visible()
        press_in_dialog(desk, "Cancel")

        for each in view["rounds"][1]["tables"]:
            api.order(cup, "enter_result", round=2, table=each["number"], places=[1, 2])
        open_tab(desk, "Rounds")
        for player in (1, 2):
            desk.locator(f"[data-key=seat-{player}]").click()
        expect(desk.get_by_text("a swap fixes every table")).to_be_visible()
