"""Plays at the table as a person does, by what is on the screen."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as Missed
from playwright.sync_api import expect

from tests.support.process import ORGANISER_TOKEN, wait_until

# A round may finish playing between a look at its Skip button and the tap.
GLANCE_MS = 1500
LOOK = """panel => [
    panel.ariaBusy ? "busy" : panel.dataset.ask,
    panel.dataset.turn,
    panel.querySelectorAll(".slots .card-empty").length,
    panel.matches(".setting-up"),
]"""
TAPS = {
    "tile": [".target"],
    "golem": [".choice >> nth=1", ".target", ".facing-S", ".facings .primary"],
    "knight": [".target"],
    "token": [".target"],
    "program": [".hand-in"],
    "chest": [".hand-in"],
    "market": [".hand-in"],
    "thief": [".victim button:enabled"],
    "curtain": [".curtain button"],
}
CORRIDOR = {
    "tiles": [
        {"at": [0, 0], "exits": "E"},
        {"at": [1, 0], "exits": "EW", "chest": True},
        {"at": [2, 0], "exits": "EW"},
        {"at": [3, 0], "exits": "W"},
    ],
    "golems": [
        {"at": [0, 0], "facing": "E", "golem": "sword"},
        {"at": [3, 0], "facing": "W", "golem": "spear"},
    ],
    "knights": [[2, 0]],
}
HARMLESS = [["left"], ["right"], ["left"], ["right"]]


class Game:
    """A game in a corridor: seat 1, the chest, a Knight, seat 2."""

    def __init__(self, server, luck=("none",), events=(), **scenario):
        given = {
            "players": [{"name": "Лиса"}, {"name": "Otter"}],
            "position": CORRIDOR,
            "decks": {"luck": list(luck), "event": list(events)},
            **scenario,
        }
        status, created = server.call("POST", "/api/games", given, ORGANISER_TOKEN)
        assert status == 201, created
        self.server, self.id = server, created["id"]
        self.seats = {seat["seat"]: seat for seat in created["seats"]}

    def call(self, method, suffix="", body=None, seat=None):
        token = self.seats[seat]["token"] if seat else ORGANISER_TOKEN
        status, answer = self.server.call(method, f"/api/games/{self.id}{suffix}", body, token)
        assert status < 300, answer
        return answer

    def hand_in(self, seat, lines=HARMLESS):
        self.call("POST", "/commands", {"type": "program", "lines": lines}, seat)

    def program_of(self, seat):
        return self.call("GET", seat=seat)["players"][seat - 1]["program"]

    def sit(self, page, seat):
        knows_how_to_play(page).goto(self.server.url + self.seats[seat]["link"])
        expect(page.locator("#prompt[data-ask]")).to_be_visible()
        return page


def knows_how_to_play(page):
    page.context.add_init_script("try { localStorage['parobots.knows-how-to-play'] = true } catch {}")
    return page


def stop_time(page):
    """Before the page loads, so that no timer is cut short."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


def asked(page, ask):
    expect(page.locator("#prompt")).to_have_attribute("data-ask", ask)


def press(locator, **options):
    """A finger on a phone, and the mouse elsewhere."""
    (locator.tap if locator.page.viewport_size["width"] < 600 else locator.click)(**options)


def lay(page, *cards):
    for card in cards:
        press(page.locator(f".hand [data-key='{card}']"))


def draft(page):
    return page.locator(".slots li").evaluate_all(
        "lines => lines.map(line => [...line.querySelectorAll('.card')].map(card => card.dataset.card))"
    )


def skip_to(page, ask):
    wait_until(lambda: respond(page, leave=TAPS) == ask)


def respond(page, leave=()):
    """Gives some answer to what the page asks, unless it is one to `leave`. Returns what it was showing."""
    ask, turn, empty_slots, setting_up = page.locator("#prompt").evaluate(LOOK)
    if ask == "playing" and not setting_up:
        with suppress(Missed):
            press(page.locator(".skip"), timeout=GLANCE_MS)
    if ask in TAPS and ask not in leave:
        cards = [".hand .card-button[aria-disabled=false]"] * empty_slots if ask == "program" else []
        for selector in cards + TAPS[ask]:
            press(page.locator(selector).first)
        unanswered = f"#prompt[data-ask='{ask}'][data-turn='{turn}']:not([aria-busy])"
        expect(page.locator(unanswered)).to_have_count(0)
    return ask


def call_an_arbiter(page):
    page.click("#open-menu")
    page.click("#disputes button")


def share(game, page):
    """Seat 1 has the phone, and is past the hand-over screen."""
    game.sit(page, 1).goto(game.server.url + game.seats[2]["link"])
    page.get_by_role("button", name="Share this device").click()
    page.click(".curtain button")
