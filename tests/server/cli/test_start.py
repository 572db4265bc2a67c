"""The double click, and the browser that a start signs in."""

import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from click.testing import CliRunner

from server.cli import own_browser, start
from tests.support.client import TWO_PLAYERS
from tests.support.process import PAROBOTS, ServerProcess, environment, parobots, wait_until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder as Linux does"),
]


class Laptop:
    """A home folder, and a browser that only notes what it is asked to open."""

    def __init__(self, folder):
        self.folder, self.database = folder, folder / "parobots" / "parobots.db"
        self.opened = folder / "opened"
        self.opened.touch()
        browser = folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self.opened}"\n')
        browser.chmod(0o755)
        self.env = {"XDG_DATA_HOME": str(folder), "BROWSER": str(browser), "LC_ALL": "C.UTF-8"}

    def links(self):
        return self.opened.read_text().split()

    @contextmanager
    def running(self, *arguments):
        before, command = len(self.links()), [*PAROBOTS, *map(str, arguments)]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, env=environment(**self.env), **output) as process:
            try:
                server = ServerProcess(self.folder)
                link = wait_until(lambda: self.links()[before:])[0]
                server.url, server.token = link.split("/organiser#token=")
                assert server.call("GET", "/api/me", token=server.token)[1]["role"] == "organiser"
                yield server
            finally:
                process.terminate()
                self.window = process.stdout.read()

    def tokens(self):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute("SELECT count(*) FROM vault WHERE kind = 'token'").fetchone()[0]


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def test_a_second_click_opens_the_running_server_and_the_window_shows_no_log(laptop):
    with laptop.running("start", "--port", 0) as server:
        assert server.call("POST", "/api/games", {"players": TWO_PLAYERS}, server.token)[0] == 201
        second = parobots("start", "--port", 0, **laptop.env)
    assert second.returncode == 0 and b"running already" in second.stdout
    assert laptop.links() == [f"{server.url}/organiser#token={server.token}"] * 2
    assert "KEEP THIS WINDOW OPEN" in laptop.window and str(laptop.database) in laptop.window
    assert "game created" not in laptop.window and server.token not in laptop.window
    log = laptop.database.with_suffix(".db.log").read_text()
    assert "game created" in [json.loads(line)["event"] for line in log.splitlines()]


def test_starts_share_one_token_until_it_is_replaced(laptop):
    for command in (["start"], ["serve", "--room"], ["start"]):
        with laptop.running(*command, "--port", 0) as before:
            assert laptop.tokens() == 1
    assert laptop.database.with_suffix(".db.browser").stat().st_mode & 0o077 == 0
    parobots("token", **laptop.env)
    with laptop.running("start", "--port", 0) as after:
        assert after.call("GET", "/api/me", token=before.token)[0] == 401


def test_a_taken_port_is_passed_over_and_the_window_says_so(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with laptop.running("start", "--port", port) as server:
            assert not server.url.endswith(f":{port}")
    assert f"Another program has port {port}" in laptop.window


def test_a_failure_is_worded_in_the_computers_language(server, monkeypatch):
    monkeypatch.setattr("locale.getlocale", lambda: ("Russian_Russia", "1251"))
    monkeypatch.setattr(start, "OTHER_SERVER_SECONDS", 0)
    monkeypatch.setattr(start, "configure_logs", lambda file: None)
    done = CliRunner().invoke(start.start, ["--db", str(server.database), "--port", "0"])
    assert done.exit_code == 2 and "Не закрывайте то окно" in done.output
    assert "stop that one" not in done.output


@pytest.mark.parametrize("answer", [{"status": "ok"}, {"status": "ok", "proof": "yesterday's"}, "a page"])
async def test_another_program_on_the_kept_port_is_not_given_the_token(tmp_path, answer):
    heard = []

    async def agree(request):
        heard.append(f"{request.url} {request.headers}")
        return web.json_response(answer)

    async with RawTestServer(agree) as other:
        kept = {"url": f"http://127.0.0.1:{other.port}", "token": "organiser.secret", "nonce": "yesterday's"}
        (tmp_path / "a.db.browser").write_text(json.dumps(kept))
        assert await own_browser.running_server(str(tmp_path / "a.db"), None) is None
    assert len(heard) == 1 and "secret" not in heard[0] and "yesterday" not in heard[0]
