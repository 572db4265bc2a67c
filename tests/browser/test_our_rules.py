"""An organiser changes the rules, weighs the change, and runs an event under it."""

import json
import re
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from replays.archive.files import ArchiveReader, game_path
from tests.browser.tournaments.room import Room, press
from tests.support.process import ORGANISER_TOKEN, parobots, wait_until

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PLAYERS = ["Ann Lee", "Bob Ray"]


def play_a_round(room, *last_words):
    """Both Golems idle through the game's first round. Returns the game's id."""
    room.do("start_round", round=1)
    [table] = room.tables(1)
    for seat, command in [(1, "default"), (2, "default"), *last_words]:
        room.give(table, seat, command)
    wait_until(lambda: room.tables(1)[0]["result"])
    return table["running_game"]


def test_from_the_form_to_an_archive_that_verifies(shared_server, new_page, check_accessibility, tmp_path):
    server, page = shared_server, new_page()
    stored = Room.create(server, PLAYERS, title="Autumn cup", rounds=1)
    old_game = play_a_round(stored, (2, "resign"))

    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    page.get_by_role("link", name="Our rules").click()
    spear = page.get_by_role("group", name="Spear Parobot")
    spear.get_by_label("Lives").fill("0")
    expect(page.locator("#verdict")).to_contain_text("Spear Parobot: a Golem needs 1 to 1000 lives")
    spear.get_by_label("Lives").fill("6")
    page.get_by_label("Knights at the start").select_option("all")
    page.locator("select[name=rounds]").select_option("1")
    expect(page.locator("#verdict")).to_contain_text("3 differences from the standard")

    page.locator("select[name=bot]").select_option("easy")
    page.get_by_label("Games for each pair").select_option("10")
    press(page, "Let bots play")
    expect(page.locator("#balance-progress")).to_contain_text("30 of 30")
    expect(page.get_by_role("figure", name="The last round")).to_contain_text("Round 1100%")
    expect(page.get_by_role("figure", name="Wins by Golem").get_by_role("row")).to_have_count(3)
    check_accessibility(page)

    # In a game of one round, the resignation in the second comes too late.
    page.get_by_role("link", name="See the impact").click()
    page.locator("select[name=games]").select_option(label="Autumn cup")
    press(page, "Play them again")
    expect(page.locator(f"[data-game='{old_game}']")).to_contain_text(re.compile("a win for .* → a draw"))
    expect(page.locator(".moves tbody td:last-child")).to_have_text(["1 → 0.5", "0 → 0.5"])
    page.goto(server.url + page.get_by_role("link", name="See it both ways").get_attribute("href"))
    expect(page.locator("[data-changes]")).to_contain_text("The unsaved set")

    page.goto(f"{server.url}/our-rules")
    expect(spear.get_by_label("Lives")).to_have_value("6")
    page.get_by_label("Name of the set").fill("Our box")
    press(page, "Save")
    expect(page.locator("select[name=set] option:checked")).to_have_text("Our box")

    page.goto(f"{server.url}/tournaments/new")
    page.get_by_label("Set of rules").select_option(label="Our box")
    page.get_by_label("Rounds", exact=True).fill("1")
    press(page, "Create the tournament")
    page.wait_for_url("**/control")
    room = Room(server, page.url.split("/")[-2])
    room.call("POST", "/players", {"players": [{"name": name} for name in PLAYERS]})
    phone = room.open_card(new_page(375, "ru"), 1)
    expect(phone.locator("#other-rules")).to_contain_text("Паробот с копьём: жизней 6 вместо 4.")
    expect(phone.locator("#rules-link")).to_have_attribute("href", f"/tournaments/{room.id}/rules")
    game = play_a_round(room)

    archive = tmp_path / "cup.zip"
    with urlopen(f"{server.url}/api/tournaments/{room.id}/archive") as answer:
        archive.write_bytes(answer.read())
    first_line = ArchiveReader(archive.read_bytes()).read(game_path(game)).splitlines()[0]
    scenario = json.loads(first_line)["data"]["scenario"]
    assert scenario["box"] == {"golems": {"spear": {"lives": 6}}}
    assert scenario["options"]["knights_at_start"] == "all"
    # This process has no database, and has never heard of the set.
    checked = parobots("verify", str(archive))
    assert checked.returncode == 0, checked.stderr
