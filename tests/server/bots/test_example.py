"""examples/bot.py against a real server, run as a beginner runs it: by a Python with nothing installed."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from replays.files import read_records
from replays.verify import verify
from tests.support.process import ORGANISER_TOKEN, ROOT, ServerProcess, wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("example")) as server:
        yield server


@contextmanager
def example(*arguments):
    command = [sys.executable, "-I", "-S", str(ROOT / "examples" / "bot.py"), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(bot):
    """The game's id and the bot's place, as it prints them."""
    printed = bot.stdout.read()
    assert bot.wait() == 0, printed
    return re.search(r"/watch/(\S+)", printed)[1], int(re.search(r"My place: (\d)", printed)[1])


def places_on_record(server, game):
    status, replay = server.call("GET", f"/api/games/{game}/replay")
    assert status == 200
    return verify(read_records(replay)).state.places


def test_it_plays_a_whole_game_against_a_built_in_bot(server):
    with example(server.url, "--rival", "hunter") as bot:
        game, place = finished(bot)
    assert places_on_record(server, game)[0] == place


def test_one_copy_invites_another(server):
    with example(server.url.removeprefix("http://"), "--rival", "friend") as host:
        with example(host.stdout.readline().split()[-1]) as guest:
            game, guests_place = finished(guest)
        assert places_on_record(server, game) == (finished(host)[1], guests_place)


@pytest.mark.slow
def test_it_plays_each_round_of_a_tournament_from_a_cards_link(server):
    def organiser(method, path, body=None):
        return server.call(method, f"/api/tournaments{path}", body, ORGANISER_TOKEN)[1]

    settings = {"format": "round_robin", "options": {"setup": "quick", "rounds": 1}}
    cup = "/" + organiser("POST", "", {"preset": "lesson", "settings": settings})["id"]
    players = [{"name": "Аня"}, *({"name": f"Bot {number}", "bot": "random"} for number in range(3))]
    card = organiser("POST", f"{cup}/players", {"players": players})["cards"][0]
    with example(f"{server.url}/card#token={card['token']}") as bot:
        assert "Waiting for my games" in bot.stdout.readline()
        for round in (1, 2):
            organiser("POST", f"{cup}/commands", {"type": "start_round", "round": round})
            wait_until(
                lambda: all(table["result"] for table in organiser("GET", cup)["rounds"][-1]["tables"])
            )
            watch, place = bot.stdout.readline(), bot.stdout.readline()
            assert watch.startswith(f"Round {round}.") and place.startswith("My place")
            replay = server.call("GET", f"/api/games/{watch.split('/')[-1].strip()}/replay")[1]
            assert b'"by":"seat"' in replay and b'"by":"clock"' not in replay
        organiser("POST", f"{cup}/commands", {"type": "withdraw", "player": card["player"]})
        assert "no more games" in bot.stdout.read() and bot.wait() == 0


def test_a_refusal_is_shown_in_the_servers_words(server):
    with example(f"{server.url}/play/nowhere#token=wrong") as bot:
        printed = bot.stdout.read()
        assert bot.wait() == 1
    assert "The server said no" in printed and "bad_token" in printed
    assert "Traceback" not in printed
