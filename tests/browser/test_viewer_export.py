"""The exported page, opened from disk with no server anywhere."""

from functools import cache

import pytest
from playwright.sync_api import expect

from server.viewer.export import export_page
from server.viewer.prepared_replay import ReplayInput, prepare
from server.viewer.shown_review import drawn_review, shown_review
from tests.support.viewing import CLOSING, HOSTILE, NAMES, records_of

pytestmark = pytest.mark.browser


@cache
def reviewed():
    return drawn_review(records_of())


@pytest.fixture
def open_export(new_page, tmp_path):
    def open_(language, **device):
        replay, path = ReplayInput(records_of()), tmp_path / "партия.html"
        review = shown_review(reviewed(), NAMES, language)
        path.write_text(export_page(replay, prepare(replay, language), language, review), encoding="utf-8")
        page = new_page(width=360, offline=True, **device)
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(path.as_uri())
        assert requested == [path.as_uri()]
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
        return page

    return open_


def test_it_plays_from_disk(open_export, check_accessibility):
    page = open_export("en")
    expect(page.locator("#printed")).to_be_hidden()
    expect(page.locator("#seats .player-name")).to_have_text(["Лиса", HOSTILE, CLOSING])
    page.get_by_role("button", name="Next round").click()
    expect(page.locator("#caption")).to_contain_text("Round 2 begins")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#caption")).not_to_contain_text("Round 2 begins")
    page.get_by_role("button", name="Pause").click()
    check_accessibility(page)


def test_it_carries_the_russian_that_it_needs(open_export):
    page = open_export("ru")
    page.keyboard.press("?")
    page.get_by_role("dialog", name="Клавиши").get_by_role("button", name="Закрыть").click()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#lessons > *")).to_have_text(["Разбор"])
    page.get_by_role("button", name="Разбор").click()
    page.locator("#review .moments button").first.click()
    expect(page.locator(".plans .played .board")).to_be_visible()
    expect(page.locator(".ways > *")).to_have_text(["Смотреть раунд"])


def test_without_scripts_it_shows_each_rounds_board_the_narration_and_the_result(open_export):
    page = open_export("ru", java_script_enabled=False)
    prepared = prepare(ReplayInput(records_of()), "ru")
    expect(page.locator("#result h2")).to_have_text(prepared.heading.result)
    expect(page.locator("#printed-review .program").first).to_be_visible()
    for number in (1, 2, 3):
        chapter = page.locator(".chapter", has=page.get_by_role("heading", name=f"Раунд {number}"))
        expect(chapter.locator(".board")).to_be_visible()
        expect(chapter.locator(".board [data-exits]")).to_have_count(9)
        expect(chapter).to_contain_text(f"{HOSTILE} сдаёт программу: ")
    page.locator(".rule-link", has_text="L1").first.click()
    expect(page.locator("#rule-L1")).to_be_in_viewport()
