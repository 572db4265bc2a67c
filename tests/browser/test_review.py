"""On a phone: from a search to a key moment, and on to a better program."""

import pytest
from playwright.sync_api import expect

from tests.support.games import FACE_TO_FACE, STAND_STILL, program
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def play_a_missed_chance(server):
    """The sword turns away twice, and the spear backs into a Knight."""
    scenario = {
        "seed": "x",
        "players": [{"name": "Лиса"}, {"name": "Выдра"}],
        "position": FACE_TO_FACE | {"knights": [[2, 0]]},
        "options": {"rounds": 2},
        "decks": {"luck": ["none", "none"], "event": ["dragon"]},
    }
    game = server.call("POST", "/api/games", scenario, ORGANISER_TOKEN)[1]
    sword, spear = (seat["token"] for seat in game["seats"])
    for token, command in (
        (sword, STAND_STILL),
        (spear, STAND_STILL),
        (sword, STAND_STILL),
        (spear, program("wait", "left", "right", "back")),
    ):
        assert server.call("POST", f"/api/games/{game['id']}/commands", command, token)[0] == 200
    return game["id"]


def test_a_phone_goes_from_a_search_to_a_key_moment_and_tries_a_better_program(
    shared_server, new_page, check_accessibility
):
    game, phone = play_a_missed_chance(shared_server), new_page(width=360, language="ru")

    def press(name, role="button"):
        phone.get_by_role(role, name=name).first.tap()

    def last_point_drawn():
        return float(
            phone.locator(".timeline .seat-1 polyline").get_attribute("points").split()[-1].split(",")[0]
        )

    phone.goto(f"{shared_server.url}/library")
    phone.locator("select[name=card]").select_option("dragon")
    phone.locator(f"#hits li[data-game='{game}'] a.hit[href*='#seq=']").first.tap()
    expect(phone.locator("#stage .card-dragon")).to_be_visible()
    expect(phone.locator(".chance-legend")).to_contain_text("%")
    expect(phone.locator("#heading .result")).to_be_hidden()
    before_the_review = last_point_drawn()

    press("Разбор")
    expect(phone.locator("#review .bars")).to_contain_text("Везение с картами")
    assert before_the_review < last_point_drawn() == 100
    check_accessibility(phone)
    press("Раунд 1: Лиса")
    expect(phone.locator(".plans .played .path")).to_have_count(1)
    expect(phone.locator(".plans .played .step")).to_have_count(0)
    expect(phone.locator(".plans .better .path .step").first).to_be_visible()
    better = phone.locator(".plans .better .card-name").all_text_contents()

    press("Испытать программу получше", "link")
    expect(phone.locator(".slots .card-name")).to_have_text(better)
    expect(phone.locator("#board .path .step").first).to_be_visible()
    expect(phone.locator("#practice")).to_contain_text("Это тренировка")
    check_accessibility(phone)
    phone.locator(".hand-in").tap()
    phone.locator(".skip").tap()
    expect(phone.locator("#prompt-title")).to_have_text("Победа!")
    phone.reload()
    expect(phone.locator(".outcomes .chance td").last).to_have_text("100 %")

    press("Ссылка для класса")
    link = f"{shared_server.url}/watch/{game}/try?round=1&seat=1"
    expect(phone.locator(f".qr-box[data-text='{link}'] svg")).to_be_visible()
    phone.goto(link.replace("seat=1", "seat=2&bot=easy"))
    for card in ("defend", "defend", "left", "right"):
        phone.locator(f".hand [data-key={card}]").tap()
    phone.locator(".hand-in").tap()
    expect(phone.locator("#prompt .programs .row")).to_have_count(2)
    assert [each["id"] for each in shared_server.call("GET", "/api/games")[1]["games"]] == [game]
