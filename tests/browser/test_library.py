"""The teacher's way through the library: a search, a star, a note, and the charts."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.games import CORRIDOR, MEET_THE_KNIGHT, STAND_STILL
from tests.support.process import ORGANISER_TOKEN

pytestmark = [pytest.mark.browser, pytest.mark.slow]

NOTE = "<b>Здесь</b> надо было ударить"


def game_with(server, card, **more):
    scenario = {
        "players": [{"name": "Лиса"}, {"name": "Otter"}],
        "position": CORRIDOR,
        "options": {"rounds": 1},
        "decks": {"luck": ["none"], "event": [card]},
        "seed": "corridor",
    }
    _, game = server.call("POST", "/api/games", scenario | more, ORGANISER_TOKEN)
    for seat, command in zip(game["seats"], (MEET_THE_KNIGHT, STAND_STILL), strict=True):
        assert server.call("POST", f"/api/games/{game['id']}/commands", command, seat["token"])[0] == 200
    return game["id"]


def test_a_teacher_finds_a_moment_notes_it_and_shares_the_statistics(server, new_page, check_accessibility):
    dragon, _ = game_with(server, "dragon", private=True), game_with(server, "rock")
    records = server.call("GET", f"/api/games/{dragon}/events")[1]["records"]
    [drawn] = [record["seq"] for record in records if record["type"] == "card_drawn"]
    page = new_page(375, "ru")
    hits = page.locator("#hits > li")
    page.goto(f"{server.url}/library")
    expect(hits).to_have_count(1)

    page.evaluate(
        "token => import('/static/web/tokens.js').then((m) => m.keepOrganiser(token))", ORGANISER_TOKEN
    )
    page.reload()
    expect(hits).to_have_count(2)
    page.locator("[name=card]").select_option("dragon")
    expect(hits).to_have_count(1)
    check_accessibility(page)
    hits.get_by_role("link", name="Раунд 1, строка 1").click()
    expect(page.locator("#stage")).to_have_attribute("data-seq", str(drawn))

    star = page.get_by_role("button", name="Звёздочка")
    star.click()
    expect(star).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Заметки").click()
    page.get_by_label("Ваша заметка").fill(NOTE)
    page.get_by_role("button", name="Прикрепить").click()
    expect(page.locator(".pinned-note")).to_have_text(NOTE)

    page.goto(f"{server.url}/library?starred=true")
    expect(hits).to_have_count(1)
    hits.get_by_role("link", name=NOTE).click()
    expect(page.locator(".pinned-note")).to_have_text(NOTE)
    page.get_by_role("button", name="Заметки").click()
    page.get_by_role("button", name="Стереть заметку").click()
    expect(page.locator(".pinned-note")).to_be_empty()

    page.goto(f"{server.url}/statistics")
    expect(page.locator("#counted")).to_contain_text("Сыграно партий: 2.")
    check_accessibility(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Скачать файл SQLite").click()
    with closing(sqlite3.connect(download.value.path())) as db:
        assert db.execute("SELECT card FROM cards ORDER BY card").fetchall() == [("dragon",), ("rock",)]
    page.locator("#charts a[href*='card=dragon']").click()
    expect(hits).to_have_count(1)
    expect(hits).to_have_attribute("data-game", dragon)

    page.evaluate(
        "import('/static/web/tokens.js').then((tokens) => tokens.keepOrganiser('a-replaced-token'))"
    )
    page.goto(f"{server.url}/library")
    expect(hits).to_have_count(1)
    expect(hits).not_to_have_attribute("data-game", dragon)
