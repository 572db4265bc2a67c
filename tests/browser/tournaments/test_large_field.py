"""An event too large for one page."""

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments.room import Room, open_tab, press, press_in_dialog

pytestmark = pytest.mark.browser


def test_a_teacher_finds_one_child_among_a_thousand_and_no_page_fetches_them_all(server, new_page):
    players = [{"name": f"Аня №{n}.", "club": f"Школа {n // 25}"} for n in range(1, 1001)]
    room = Room.create(server, players, cardboard=True, public_names="real")
    room.do("start_round", round=1)
    control, public, answers = new_page(language="ru"), new_page(language="ru"), []
    for page in (control, public):
        page.on("requestfinished", lambda request: "/api/" in request.url and answers.append(request))
    room.open_control(control)
    room.open(public)

    expect(control.locator(".table-card")).to_have_count(32)
    press(control, "Дальше")
    expect(control.locator(".pager")).to_contain_text("33–64 из 500")
    control.get_by_role("searchbox").fill("№777.")
    expect(control.locator(".table-card")).to_have_count(1)
    expect(control.get_by_role("searchbox")).to_be_focused()
    control.locator(".table-card .primary").click()
    control.locator("dialog label", has_text="№777.").first.click()
    press_in_dialog(control, control.locator("dialog button.primary").inner_text())
    expect(public.locator(".standings tbody tr").first).to_contain_text("№777.")

    open_tab(control, "Участники")
    control.get_by_role("searchbox").fill("аня №999.")
    expect(control.locator(".players tbody tr")).to_have_count(1)
    open_tab(public, "Туры")
    public.get_by_role("searchbox").fill("500")
    expect(public.locator(".table-card h3")).to_have_text(["Стол 500"])
    assert 0 < max(request.sizes()["responseBodySize"] for request in answers) < 20_000

    room.open(public, "/projector")
    expect(public.locator("#ranking li").first).to_contain_text("№777.")
