"""Every screen, with names that try to be markup: accessible, no wider than the screen, and all text."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room

pytestmark = pytest.mark.browser

MARKUP = "<img src=x id=injected>{n}"
PLAYERS = [
    {
        "name": f"{MARKUP}{'Щ' * 60}{n}",
        "nickname": f"{MARKUP}{n}",
        "group": f'"{MARKUP}{n % 2}',
        "club": f"{MARKUP}{n % 2}",
    }
    for n in range(5)
]


@pytest.fixture
def room(server):
    room = Room.create(server, PLAYERS, title=f"</script>{MARKUP}", sign_up=True)
    room.do("start_round", round=1)
    room.first_seats_win(1)
    room.do("start_round", round=2)
    room.do("announce", note=MARKUP)
    room.do("lodge_appeal", player=1, round=1, note=MARKUP)
    return room


@pytest.fixture
def inspect(check_accessibility):
    def inspect_page(page, part, axe=True):
        expect(page.locator(part).first).to_contain_text(MARKUP)
        expect(page.locator("#injected")).to_have_count(0)
        if axe:
            check_accessibility(page)

    return inspect_page


def test_the_organisers_screens(room, new_page, inspect):
    page = room.open_control(new_page())
    for tab, part in [
        ("rounds", ".table-card"),
        ("players", ".players"),
        ("standings", ".crosstable"),
        ("messages", ".table-card"),
    ]:
        page.locator(f"#tabs [href='#{tab}']").click()
        expect(page.locator("#tabs [aria-current=true]")).to_have_attribute("href", f"#{tab}")
        inspect(page, f"#tab {part}")
    for sheet in ("cards", "pairings", "standings", "diplomas", "take-home"):
        inspect(room.open(page, f"/print/{sheet}"), "#sheets", axe=sheet in ("diplomas", "take-home"))

    room.open(page, "/projector")
    expect(page.locator("#boards [data-piece=golem]")).to_have_count(4)
    inspect(page, "#ranking")
    assert "Щ" not in page.content()


def test_a_phones_screens(room, new_page, inspect):
    page = new_page(width=360, language="ru")
    inspect(room.open(page), ".standings")
    assert "Щ" not in page.content()
    page.get_by_role("button", name="Показать расчёт").click()
    page.locator("button.figure:not(.points)").first.click()
    inspect(page, "dialog")
    inspect(room.open(page, "/sign-up"), "h1")
    inspect(room.open_card(page, 1), "#card h1")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_guide_prints_on_one_page(server, new_page, language):
    page = new_page(language=language)
    page.goto(f"{server.url}/tournaments/guide")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1
