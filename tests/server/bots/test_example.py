"""examples/bot.py against a real server, run as a beginner runs it: by a Python with nothing installed."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from replays.files import read_records
from replays.verify import verify
from tests.support.process import ROOT, ServerProcess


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


def test_a_refusal_is_shown_in_the_servers_words(server):
    with example(f"{server.url}/play/nowhere#token=wrong") as bot:
        printed = bot.stdout.read()
        assert bot.wait() == 1
    assert "The server said no" in printed and "bad_token" in printed
    assert "Traceback" not in printed
