"""The viewer on a server: an opened file, and a game being played."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from domain import annotations as a
from domain.limits import MAX_UPLOAD_BYTES
from projections.view import view_of
from replays.files import write_records
from replays.history import moments
from tests.domain.random_games import random_game
from tests.support.client import random_answer
from tests.support.process import ORGANISER_TOKEN, ServerProcess
from tests.support.viewing import ARBITER, HOSTILE, REASON, annotated, first_seq, records_of, saved, tampered

pytestmark = pytest.mark.browser

# Presses a key until the board stops changing, and reads the picture and the seats after each press.
WALK = """(code) => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const cardOf = (card) => card.dataset.card ?? (card.matches(".card-hidden") ? "?" : null);
  const read = () => ({
    seq: Number(document.querySelector("#stage").dataset.seq),
    tiles: all("#stage .tiles > g").map(({ dataset }) => `${dataset.at} ${dataset.exits}`).sort(),
    pieces: all("#stage .pieces > g").map(({ dataset: { piece, at, seat, facing, damage } }) =>
      [piece, at, seat, facing, damage].filter(Boolean).join(" ")).sort(),
    open_barrels: all("#stage .barrel-card").map(({ dataset }) => `${dataset.at} ${dataset.card}`).sort(),
    programs: all("#seats > li").map((seat) =>
      all(".program li", seat).map((line) => all(".card", line).map(cardOf))),
  });
  const seen = [read()];
  for (;;) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
    const now = read();
    if (now.seq === seen.at(-1).seq) return JSON.stringify(seen);
    seen.push(now);
  }
}"""

DROP = """([text, times]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text.repeat(times)], "game.jsonl"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def picture_of(view):
    def place(at):
        return f"{at[0]},{at[1]}"

    pieces = [f"golem {place(p.at)} {p.seat} {p.facing} {p.damage}" for p in view.players if p.at]
    pieces += [f"{token.token} {place(token.at)}" for token in view.tokens]
    pieces += [f"knight {place(at)}" for at in view.knights]
    pieces += [f"chest {place(tile.at)}" for tile in view.tiles if tile.chest]
    programs = [None if p.out or view.status == "ended" else p.program for p in view.players]
    return {
        "seq": view.seq,
        "tiles": sorted(f"{place(tile.at)} {tile.exits}" for tile in view.tiles),
        "pieces": sorted(pieces),
        "open_barrels": sorted(f"{place(token.at)} {token.card}" for token in view.tokens if token.card),
        "programs": [[list(line) for line in program or ()] for program in programs],
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("viewer")) as server:
        yield server


@pytest.fixture
def open_file(site, new_page, tmp_path):
    def open_(records, **device):
        page = new_page(**device)
        page.goto(f"{site.url}/watch")
        page.set_input_files("input[type=file]", saved(tmp_path, records))
        page.wait_for_selector("#stage[data-seq]")
        return page

    return open_


def expect_moment(page, seq):
    expect(page.locator("#stage")).to_have_attribute("data-seq", str(seq))


# Between them these games have swaps, thefts, pushed and broken Barrels, stunned Knights and fallen Golems.
@pytest.mark.parametrize(("seed", "viewers"), [(320, ("all", 1)), (579, ("spectator", 3))])
def test_the_board_equals_the_projection_at_every_step_forwards_and_backwards(open_file, seed, viewers):
    records = random_game(seed).records()
    page = open_file(records)
    page.get_by_role("button", name="Show every record").click()
    for viewer in viewers:
        page.get_by_label("Whose view").select_option(str(viewer))
        page.get_by_role("slider").press("Home")
        expected = [picture_of(view_of(moment.state, viewer)) for moment in moments(records)]
        assert json.loads(page.evaluate(WALK, "ArrowRight")) == expected
        assert json.loads(page.evaluate(WALK, "ArrowLeft")) == expected[::-1]


def test_the_keyboard_steps_by_event_line_and_round_and_plays(open_file):
    records = records_of()
    rounds, lines = (
        [r.seq for r in records if r.type == type_] for type_ in ("round_started", "line_started")
    )
    page = open_file(records, reduced_motion="no-preference")
    expect_moment(page, rounds[0])
    result = page.locator("#heading .result, #heading .grounds, #story .game_ended").locator("visible=true")
    expect(result).to_have_count(0)
    # The set-up takes the scrubber's first notches, and each leads somewhere new.
    slider = page.get_by_role("slider")
    first = int(slider.get_attribute("min"))
    assert rounds[0] > len(records) / 4 and rounds[0] - first < (len(records) - first) / 10
    reached = []
    for notch in range(first, rounds[0] + 1):
        slider.fill(str(notch))
        assert slider.input_value() == str(notch)
        reached.append(int(page.get_attribute("#stage", "data-seq")))
    assert reached == sorted(set(reached)) and (reached[0], reached[-1]) == (1, rounds[0])
    presses = [
        ("ArrowRight", first_seq(records, "program_handed_in")),
        ("ArrowDown", lines[0]),
        ("ArrowDown", lines[1]),
        ("ArrowUp", lines[0]),
        ("PageDown", rounds[1]),
        ("PageUp", rounds[0]),
        ("Home", 1),
        ("End", len(records)),
        ("ArrowUp", lines[-1]),
    ]
    for key, seq in presses:
        page.keyboard.press(key)
        expect_moment(page, seq)
    expect(result).to_have_count(3)
    for key in ("Equal", "Equal", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("4")
    expect_moment(page, len(records))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_moment_has_a_link_that_keeps_its_perspective(open_file, new_page):
    seq = first_seq(records_of(), "program_handed_in")
    page = open_file(records_of())
    page.click(f"#story [data-seq='{seq}'] .sentence")
    expect(page.locator("#caption")).to_contain_text("Лиса hands in a program: ")
    page.get_by_label("Whose view").select_option("2")
    expect(page).to_have_url(re.compile(f"#seq={seq}&as=2$"))

    friend = new_page(language="ru")
    friend.goto(page.url)
    expect(friend.locator(".caption-text")).to_have_text("Лиса сдаёт программу.")
    friend.goto(page.url.removesuffix("&as=2"))
    expect(friend.locator(".caption-text")).to_contain_text("Лиса сдаёт программу: ")
    expect(friend.locator(".rule-link:visible")).to_have_count(0)
    friend.get_by_role("button", name="Показывать номера правил").click()
    friend.click("#caption .rule-link")
    expect(friend.get_by_role("dialog")).to_contain_text("R2 · ")

    page.get_by_role("link", name="Why?").click()
    expect(page).to_have_url(re.compile(f"/audit/file/.*seq={seq}"))
    expect(page.locator("main")).to_contain_text(f"record {seq}")


@pytest.mark.parametrize(("width", "language"), [(360, "ru"), (1280, "en")])
def test_a_disputed_game_with_hostile_names_is_readable(open_file, check_accessibility, width, language):
    seq = first_seq(records_of(), "line_started")
    records = annotated(a.Flagged(2, seq), a.Ruled(ARBITER, "void", REASON))
    page = open_file(records, width=width, language=language)
    expect(page.locator("#heading .notice.bad")).to_be_visible()
    page.click(".trust summary")
    page.locator(".remark a").first.click()
    expect_moment(page, seq)
    expect(page.locator("#story .disputed")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    check_accessibility(page)


def test_a_dropped_file_opens_and_one_too_large_is_not_even_sent(site, new_page, check_accessibility):
    page = new_page(width=360)
    page.goto(f"{site.url}/watch")
    page.evaluate(DROP, ["x", MAX_UPLOAD_BYTES + 1])
    expect(page.get_by_role("alert")).to_contain_text("larger than 4 MB")
    check_accessibility(page)
    page.evaluate(DROP, [write_records(records_of()).decode(), 1])
    expect(page.locator(".badge.good")).to_have_text("Verified")


def test_a_failing_file_stops_where_it_fails(open_file):
    seq = first_seq(records_of(), "line_started")
    page = open_file(tampered(records_of(), seq), width=360)
    expect(page.locator("#heading .notice.bad")).to_contain_text(f"Record {seq} was changed")
    page.keyboard.press("End")
    expect_moment(page, seq - 1)


def test_a_live_game_is_followed_scrubbed_back_and_opened_at_its_end(site, new_page):
    scenario = {
        "players": [{"name": "Лиса"}, {"name": "Otter"}],
        "options": {"setup": "quick"},
        "seed": "live",
    }
    _, game = site.call("POST", "/api/games", scenario, ORGANISER_TOKEN)
    path, random = f"/api/games/{game['id']}", Random(1)

    def give(seat, command=None):
        token = game["seats"][seat - 1]["token"]
        command = command or random_answer(site.call("GET", path, token=token)[1], seat, random)
        return site.call("POST", f"{path}/commands", command, token)[1]["seq"]

    page = new_page(width=360)
    page.goto(f"{site.url}/watch/{game['id']}")
    expect(page.locator(".badge.live")).to_be_visible()
    handed_in = give(1)
    expect_moment(page, handed_in)
    expect(page.locator(".caption-text")).to_have_text("Лиса hands in a program.")
    assert page.locator("#seats [data-card], .barrel-card").count() == 0

    page.get_by_role("slider").fill(str(handed_in - 1))
    site.restart()
    present = give(2)
    expect(page.get_by_role("slider")).to_have_attribute("max", str(present))
    expect_moment(page, handed_in - 1)
    page.get_by_role("button", name="Go live").click()
    expect_moment(page, present)

    expect_moment(page, give(2, {"type": "resign"}))
    expect(page.locator(".trust summary")).to_contain_text(re.compile(r"Verified.*Лиса wins\.", re.DOTALL))
    page.get_by_label("Whose view").select_option("all")
    expect(page.locator(f"#story [data-seq='{handed_in}']")).to_contain_text("hands in a program: ")
    with page.expect_download() as download:
        page.get_by_role("link", name="Take it home").click()
    assert "Лиса wins." in download.value.path().read_text(encoding="utf-8")

    site.call("POST", f"{path}/rulings", {"verdict": "stands", "reason": HOSTILE}, ORGANISER_TOKEN)
    expect(page.locator(".remark q")).to_have_text(HOSTILE)
