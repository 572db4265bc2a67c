"""The pages know a format only by what the server says of it."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room
from tests.support import process

pytestmark = pytest.mark.browser


def test_the_form_follows_the_format_in_russian(server, new_page):
    page = Room.create(server, ["Аня", "Боря"]).open_control(new_page(language="ru"))
    page.goto(f"{server.url}/tournaments/new")
    page.locator("[name=preset][value=prize]").check()
    expect(page.locator("[name=drawn_game]")).to_be_hidden()
    page.select_option("[name=table_size]", "4")
    page.select_option("[name=format]", label="На выбывание")
    expect(page.get_by_text("Проигравший выбывает")).to_be_visible()
    expect(page.locator("[name=drawn_game]")).to_be_visible()
    expect(page.locator("[name=rounds]")).to_be_hidden()
    expect(page.locator("[name=table_size]")).to_have_value("2")
    expect(page.locator("[name='tie.1']")).to_have_value("")


def test_a_fourth_format_needs_no_change_to_the_pages(new_page, tmp_path, monkeypatch):
    monkeypatch.setattr(process, "PAROBOTS", [sys.executable, "-m", "tests.support.with_next_regulations"])
    with process.ServerProcess(tmp_path) as server:
        room = Room.create(server, ["Ann", "Bob"])
        page = room.open_control(new_page())
        page.locator("#tabs [href='#settings']").click()
        page.get_by_role("button", name="Change the settings").click()
        page.select_option("[name=format]", label="Ladder")
        expect(page.get_by_text("Beat your neighbour to climb.")).to_be_visible()
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#status")).to_contain_text("Ladder")
        expect(room.open(page, "#regulations").get_by_text("Places go by the rungs.")).to_be_visible()
