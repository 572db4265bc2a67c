import html
import re

import pytest

from domain.limits import MAX_ROUNDS, Rate
from projections.explain import Explainer, Selection
from projections.language import LANGUAGES, ROOT
from replays.files import read_records
from replays.history import moments
from replays.scoresheet import MAX_SHEET_BYTES, read_scoresheet, words
from replays.verify import verify
from server.disputes.cardboard.sheets import READING_RATE
from tests.support.process import parobots

EXAMPLE = ROOT / "server/disputes/cardboard/examples/en.txt"
SHEET = EXAMPLE.read_text(encoding="utf-8")


async def post(client, path, content):
    async with client.session.post(client.url + path, data=content) as response:
        return response.status, await response.json(content_type=None)


def corridor(*lines, **changes):
    """Two Golems face each other across a Knight, on the chest's tile."""
    position = {
        "tiles": [{"at": [x, 0], "exits": "EW", "chest": x == 1} for x in range(3)],
        "golems": [
            {"at": [0, 0], "facing": "E", "golem": "sword"},
            {"at": [2, 0], "facing": "W", "golem": "spear"},
        ],
        "knights": [[1, 0]],
    }
    return {"position": position | changes.pop("position", {}), "lines": lines, **changes}


async def verdict(client, dispute, language="en"):
    reply = await client.call("POST", f"/cardboard/line?lang={language}", dispute)
    assert reply.status == 200, reply.content
    return html.unescape(reply.content.decode())


async def test_a_sheet_is_answered_with_its_game_or_its_fault(client):
    _, sound = await post(client, "/api/scoresheets", SHEET.encode("utf-16"))
    assert (sound["text"], sound["fault"], sound["game"]["view"]["places"]) == (SHEET, None, [1, 2])
    assert verify(read_records(sound["game"]["replay"].encode())).created.origin == "cardboard"
    assert (await client.call("GET", f"/watch/file/{sound['game']['file']}")).status == 200

    dos = SHEET.replace("Fox", "Лиса")
    _, named = await post(client, "/api/scoresheets?encoding=cp866", dos.encode("cp866"))
    assert (named["text"], named["game"]["view"]["players"][0]["name"]) == (dos, "Лиса")
    assert (await post(client, "/api/scoresheets?encoding=rot13", b"x"))[0] == 400

    _, spoiled = await post(client, "/api/scoresheets?lang=ru", SHEET.replace("loop2 f", "loop3 f").encode())
    fault = spoiled["fault"]
    assert (fault["line"], fault["rule"], spoiled["game"]) == (13, "R1", None)
    assert fault["cause"] == "В программе есть «цикл3», а Бонус этого раунда — «цикл2»."

    _, unfinished = await post(client, "/api/scoresheets", SHEET.split("Card 1")[0].encode())
    assert "player 1 meets the Knight at 1,0" in unfinished["game"]["outcome"]

    status, problem = await post(client, "/api/scoresheets", b"#" * (MAX_SHEET_BYTES + 1))
    assert (status, problem["code"]) == (413, "too_large")


async def test_checks_from_one_address_are_limited(client, monkeypatch):
    monkeypatch.setattr(client.app[READING_RATE], "_rate", Rate(2, 0.001))
    replies = [await client.call("POST", "/cardboard/line", corridor(["left"], [])) for _ in range(3)]
    assert [reply.status for reply in replies] == [200, 200, 429]
    assert (await post(client, "/api/scoresheets", SHEET.encode()))[0] == 429


async def test_a_game_has_a_scoresheet_only_once_it_has_ended(client):
    game = await client.new_game(options={"setup": "quick"})
    assert (await game.call("GET", "/scoresheet")).refusal == (409, "not_ended")
    await game.call("POST", "/commands", {"type": "resign"}, seat=1)
    reply = await game.call("GET", "/scoresheet?lang=ru")
    assert reply.content.decode("utf-8-sig").startswith("Игрок 1: Лиса\nИгрок 2: Otter\n")
    again = read_scoresheet(reply.content).state
    assert (again.places, len(again.tiles)) == ((2, 1), 9)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_disputed_line_gets_the_explanation_that_explain_gives(client, language):
    page = await verdict(client, corridor(["forward"], ["attack"], answers=["rock"]), language)
    sheet = re.search(r'id="line-sheet">(.*?)</pre>', page, re.S)[1]
    explainer = Explainer(moments(read_scoresheet(sheet).records()), language, lone_line=True)
    whys = explainer.select(Selection(round=1, line=1))
    no_later_line = next(why for why in whys if why.kind == "nothing_happened")
    told = [why for why in whys if why.places and why is not no_later_line]
    assert {"golem_moved", "card_drawn", "knight_stunned", "damage_summed"} <= {why.kind for why in told}
    for why in told:
        assert [
            text for text in (why.verdict, *(cause.text for cause in why.causes)) if text not in page
        ] == []
    assert no_later_line.verdict not in page
    assert 'data-rule="M9"' in page
    assert not re.search(r"(line|round|record|строк.|раунд.?|запись) \d", page.partition("<pre")[0], re.I)


async def test_a_line_of_the_last_round_ends_the_game_only_if_one_golem_is_left(client):
    page = await verdict(client, corridor(["left"], ["right"], position={"round": MAX_ROUNDS}))
    assert page.count('data-kind="golem_turned"') == 2 and "game_ended" not in page
    golems = [{"at": [x, 0], "facing": "E", "golem": "sword"} for x in (0, 1)]
    position = {"round": MAX_ROUNDS, "golems": golems, "knights": [], "tokens": []}
    page = await verdict(client, corridor(["loop3", "attack"], [], position=position))
    assert "Only one Golem was left standing." in page


async def test_an_oversized_position_is_refused_before_any_work(client):
    tiles = [{"at": [x, 0], "exits": "EW"} for x in range(65)]
    reply = await client.call("POST", "/cardboard/line", corridor(["wait"], [], position={"tiles": tiles}))
    assert reply.refusal == (400, "malformed")


async def test_the_round_and_a_fallen_seat_decide_who_draws_first(client):
    golems = [None, *({"at": [x, 0], "facing": "E", "golem": "sword"} for x in (0, 1))]
    for round_, first in [(1, 2), (2, 2), (3, 3), (4, 2)]:
        position = {"golems": golems, "knights": [[1, 0], [2, 0]], "round": round_}
        page = await verdict(client, corridor([], ["forward"], ["forward"], position=position))
        assert f"Player {first} meets the Knight" in page


async def test_only_cards_left_in_the_deck_are_offered(client):
    dispute = corridor(["subroutine", "forward", "back"], [], position={"knights": [[0, 0], [1, 0]]})
    assert '"dragon"' in await verdict(client, dispute)
    assert '"dragon"' not in await verdict(client, dispute | {"answers": ["dragon"]})


@pytest.mark.parametrize(
    ("dispute", "words"),
    [
        (corridor(["loop2", "left"], ["loop3", "left"]), "this round's Bonus is “loop2”"),
        (corridor(["subroutine", "wait", "wait"], []), "C6. Action cards"),
        (corridor([], []), "No Golem has a card"),
        (corridor(["left"], [], position={"knights_gone": 4}), "C5. Knights"),
        (corridor(["left"], [], position={"tiles": []}), "no tile at 0,0"),
        (corridor(["left"], [], answers=["rock"]), "nobody draws this card"),
        (corridor(position={"golems": []}), "two to four players"),
    ],
)
async def test_a_line_that_cannot_be_is_refused_with_its_cause(client, dispute, words):
    page = await verdict(client, dispute)
    assert 'data-result="fault"' in page
    assert words in page


async def test_a_malformed_line_is_refused(client):
    untyped = {"golems": [{"at": [x, 0], "facing": "E"} for x in range(2)]}
    for dispute in (corridor(["left"]), corridor(["jump"], []), corridor([], [], position=untyped)):
        assert (await client.call("POST", "/cardboard/line", dispute)).refusal == (400, "malformed")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_page_shows_every_kind_of_line_that_a_person_types(client, language):
    page = (await client.call("GET", f"/cardboard?lang={language}")).content.decode()
    unshown = [key for key in words.KEYWORDS.spellings if words.KEYWORDS[key](language) not in page]
    assert set(unshown) <= {"note", "drawn", "thinking"}


def test_the_command_converts_both_ways(tmp_path):
    replay, russian = tmp_path / "game.jsonl", tmp_path / "game.txt"
    assert parobots("scoresheet", str(EXAMPLE), "-o", str(replay)).returncode == 0
    assert parobots("scoresheet", str(replay), "--lang", "ru", "-o", str(russian)).returncode == 0
    assert "Раунд 1: цикл2" in russian.read_text(encoding="utf-8")
    assert read_scoresheet(russian.read_bytes()).records() == read_records(replay.read_bytes())


def test_an_unfinished_sheet_says_what_it_lacks_in_its_own_language():
    done = parobots("scoresheet", "-", stdin="Игроки: Лиса, Выдра\nКлетка: 0,0 СЮ".encode("cp1251"))
    assert done.returncode == 0
    assert "Из девяти клеток выложено только 1" in done.stderr.decode()
    assert len(verify(read_records(done.stdout)).state.tiles) == 1
    assert "taken to be cp1251" in done.stderr.decode()


@pytest.mark.parametrize("command", ["scoresheet", "show", "roster"])
def test_a_command_reads_a_file_in_the_named_encoding(command):
    text = "Fox\nЛиса" if command == "roster" else "Players: Fox, Лиса"
    done = parobots(command, "-", "--encoding", "cp866", stdin=text.encode("cp866"))
    assert (done.returncode, "Лиса" in done.stdout.decode()) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["verify"], "legal but its draws are unchecked"),
        (["show"], "round 2 of 2"),
        (["explain", "--round", "1", "--line", "1"], "repelled the Knight"),
        (["whatif", "--option", "rounds=1"], "nobody played this game"),
        (["export", "--html"], "<!doctype html>"),
    ],
    ids=lambda value: value[0],
)
def test_every_command_reads_a_scoresheet(arguments, words):
    done = parobots(*arguments, str(EXAMPLE))
    assert done.returncode == 0
    assert words in done.stdout.decode()


@pytest.mark.parametrize(("old", "new", "status"), [("loop2 f", "loop3 f", 1), ("loop2 f", "loop2 x", 2)])
@pytest.mark.parametrize("command", ["scoresheet", "verify"])
def test_an_illegal_sheet_and_an_unreadable_one_have_their_own_status(command, old, new, status):
    done = parobots(command, "-", stdin=SHEET.replace(old, new).encode())
    assert (done.returncode, done.stdout) == (status, b"")
    assert "Line 13 of the scoresheet" in done.stderr.decode()
