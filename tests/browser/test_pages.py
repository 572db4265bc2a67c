import pytest
from playwright.sync_api import expect

from server.http.web.pages import board
from tests.browser.playing import CORRIDOR, Game, asked
from tests.support.process import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.mark.parametrize(
    ("width", "language", "paths"),
    [(360, "ru", ["/", "/new", "/games", "/organiser", "/rules", "/nowhere"]), (1920, "en", ["/", "/new"])],
)
def test_pages_are_accessible_and_fit(server, new_page, check_accessibility, width, language, paths):
    page = new_page(width, language)
    for path in paths:
        page.goto(server.url + path)
        expect(page.locator("html")).to_have_attribute("lang", language)
        check_accessibility(page)


def test_one_tap_starts_a_game_against_a_bot(server, new_page, check_accessibility):
    page = new_page(360)
    page.goto(server.url)
    page.get_by_role("button", name="Play a bot").tap()
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    check_accessibility(page)
    asked(page, "program")
    expect(page.locator("[data-player='2'] .status")).to_have_accessible_name("ready")


def test_the_language_switch_is_remembered_and_keeps_the_place(server, new_page):
    page = new_page(language="ru-RU")
    page.goto(server.url + "/rules?source=house#M4")
    page.get_by_role("link", name="English").click()
    expect(page.locator("#M4")).to_contain_text("Pushing a Barrel")
    expect(page).to_have_url(server.url + "/rules?source=house#M4")
    page.goto(server.url)
    expect(page.locator("h1")).to_have_text("Knights vs Parobots")


def test_an_old_browser_gets_a_plain_message(server, new_page):
    page = new_page(360, "ru")
    page.goto(server.url)
    expect(page.locator("#old-browser")).to_be_hidden()
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    expect(page.locator("#old-browser")).to_contain_text("слишком старый")
    expect(page.locator("#old-browser")).to_be_visible()


def test_the_organiser_signs_in_and_turns_casual_games_off(server, new_page, check_accessibility):
    page, child = new_page(), new_page(360)
    child.goto(server.url)
    page.goto(server.url + "/organiser")
    page.get_by_label("The organiser's token").fill("ключ")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_have_text("That is not the organiser's token.")
    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    expect(page.locator("#closed")).to_be_visible()
    assert ORGANISER_TOKEN not in page.url
    check_accessibility(page)

    with page.expect_response("**/api/settings"):
        page.get_by_label("Anyone may start a casual game").uncheck()
    child.get_by_role("button", name="Play a bot").tap()
    expect(child.locator(".toast")).to_contain_text("turned casual games off")
    with page.expect_response("**/api/settings"):
        page.get_by_label("Anyone may start a casual game").check()


def test_the_organiser_sees_the_address_as_a_code_and_the_devices(server, new_page, check_accessibility):
    addresses = [{"url": f"http://192.168.{n}.2:8080", "adapter": f"wlan{n}"} for n in (1, 2)]
    room = {"addresses": addresses, "devices": 22, "this_machine_only": False}
    page = new_page(language="ru")
    page.route("**/api/room", lambda route: route.fulfill(json=room))
    page.goto(f"{server.url}/organiser#token={ORGANISER_TOKEN}")
    expect(page.locator("#join .qr")).to_be_visible()
    expect(page.locator("#devices")).to_have_text("Подключились 22 устройства")
    check_accessibility(page)
    page.select_option("#addresses", addresses[1]["url"])
    assert page.evaluate("document.cookie") == f"address={addresses[1]['url']}"


def test_the_board_is_the_same_with_and_without_scripts(server, new_page):
    tokens = [{"at": [1, 0], "token": "barrel"}, {"at": [2, 0], "token": "logic"}]
    game = Game(server, position=CORRIDOR | {"tokens": tokens, "knights": []})
    view = game.call("GET") | {"knights": [[0, 0], [2, 0]]}
    page = new_page()
    page.goto(server.url)
    scripted, plain = page.evaluate(
        """async ([view, markup]) => {
            const { Board } = await import("/static/web/board.js");
            const board = new Board(document.createElement("div"));
            board.draw(view);
            const facts = (svg) => [svg, ...svg.querySelectorAll(".tiles *, .pieces *")].map((element) =>
                Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])));
            const parsed = new DOMParser().parseFromString(markup, "text/html");
            return [board.element, parsed.body.firstChild].map(facts);
        }""",
        [view, str(board(view, "en"))],
    )
    assert scripted == plain
    assert {"#art-seat-1", "#art-seat-2"} <= {element.get("href") for element in plain}
