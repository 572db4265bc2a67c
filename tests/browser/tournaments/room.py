"""A tournament as the browser tests set it up and look into it."""

from playwright.sync_api import expect

from tests.support.process import ORGANISER_TOKEN, wait_until


class Room:
    def __init__(self, server, id):
        self.server, self.id = server, id

    @classmethod
    def create(cls, server, players, preset="lesson", **settings):
        wanted = {"preset": preset, "settings": {"seeding": "listed", **settings}}
        status, view = server.call("POST", "/api/tournaments", wanted, ORGANISER_TOKEN)
        assert status == 201, view
        room = cls(server, view["id"])
        entries = [each if isinstance(each, dict) else {"name": each} for each in players]
        room.call("POST", "/players", {"players": entries})
        return room

    def call(self, method, suffix="", body=None):
        status, answer = self.server.call(
            method, f"/api/tournaments/{self.id}{suffix}", body, ORGANISER_TOKEN
        )
        assert status < 300, answer
        return answer

    def do(self, type, **fields):
        self.call("POST", "/commands", {"type": type, **fields})

    def view(self):
        return self.call("GET")

    def card(self, player):
        return next(card for card in self.call("GET", "/cards")["cards"] if card["player"] == player)

    def tables(self, round):
        return [table for table in self.view()["rounds"][round - 1]["tables"] if len(table["players"]) > 1]

    def give(self, table, seat, command):
        path, token = (
            f"/api/games/{table['running_game']}/commands",
            self.card(table["players"][seat - 1])["token"],
        )
        status, answer = self.server.call("POST", path, {"type": command}, token)
        assert status == 200, answer

    def first_seats_win(self, round, but=()):
        for table in self.tables(round):
            if table["running_game"] and table["number"] not in but:
                self.give(table, 1, "default")
                self.give(table, 2, "resign")
        wait_until(lambda: all(table["result"] or table["number"] in but for table in self.tables(round)))

    def open(self, page, path=""):
        page.goto(f"{self.server.url}/tournaments/{self.id}{path}")
        return page

    def open_control(self, page):
        self.open(page, f"/control#token={ORGANISER_TOKEN}")
        expect(page.locator("#next-step h2")).to_be_visible()
        return page

    def open_card(self, page, player):
        page.goto(f"{self.server.url}/card#token={self.card(player)['token']}")
        expect(page.locator("#card h1")).to_be_visible()
        return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def press_in_dialog(page, name):
    """Presses the button, and waits for its dialog to go."""
    dialog = page.locator("dialog[open]").last.element_handle()
    press(page.locator("dialog[open]").last, name)
    dialog.wait_for_element_state("hidden")


def open_tab(page, name):
    page.locator("#tabs").get_by_role("link", name=name).click()
    expect(page.locator("#tabs [aria-current=true]")).to_contain_text(name)
