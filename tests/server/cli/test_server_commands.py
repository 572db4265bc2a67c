import json
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from tests.support.client import TWO_PLAYERS, client_of
from tests.support.games import CORRIDOR, MEET_THE_KNIGHT, STAND_STILL
from tests.support.process import ORGANISER_TOKEN, ROOT, ServerProcess, parobots

pytestmark = pytest.mark.slow

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def role(server, token):
    return server.call("GET", "/api/me", token=token)[1].get("role")


def test_the_first_start_shows_the_organisers_token_and_a_command_replaces_it(tmp_path):
    server = ServerProcess(tmp_path, PAROBOTS_ADMIN_TOKEN=None)
    with server:
        first = re.search(r"token: (\S+)", server.banner)[1]
        assert role(server, first) == "organiser"
        assert "in use" in parobots("token", "--db", server.database).error
    with server:
        assert first not in server.banner and role(server, first) == "organiser"
    second = parobots("token", "--db", server.database).stdout.decode().strip()
    with server:
        assert (role(server, first), role(server, second)) == (None, "organiser")
    with ServerProcess(tmp_path) as with_a_set_token:
        assert role(with_a_set_token, second) is None


@pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder as Linux does")
def test_without_db_the_server_uses_the_data_folder_and_says_so(tmp_path):
    with ServerProcess(tmp_path, XDG_DATA_HOME=str(tmp_path)) as server:
        pass
    expected = tmp_path / "parobots" / "parobots.db"
    assert str(server.database) in server.banner
    assert str(expected) in parobots("rebuild", XDG_DATA_HOME=str(tmp_path)).error
    assert server.database.stat().st_mode & 0o077 == 0


def test_a_second_server_on_the_same_file_or_port_is_refused(server, tmp_path):
    same_file = parobots("serve", "--db", server.database, "--port", 0)
    same_port = parobots("serve", "--db", tmp_path / "other.db", "--port", server.port)
    assert (same_file.returncode, same_port.returncode) == (2, 2)
    assert "in use by another Parobots server" in same_file.error
    assert f"port {server.port} is in use" in same_port.error


def test_a_file_that_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "essay.db").write_text("Not a database at all. " * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for name in ("essay.db", "other.db"):
        before = (tmp_path / name).read_bytes()
        done = parobots("serve", "--db", tmp_path / name, "--port", 0)
        assert done.returncode == 2 and "database" in done.error
        assert (tmp_path / name).read_bytes() == before


async def test_a_restart_resumes_a_game_that_waits_for_a_thief(server):
    async with client_of(server.url) as client:
        game = await client.new_game(position=CORRIDOR, decks={"event": ["thief"]})
        await game.give(1, MEET_THE_KNIGHT)
        first_answer = await game.give(2, STAND_STILL, key="second")
        before = await game.view(1)
        assert before["waiting"] == [{"seat": 1, "ask": "thief"}]
        server.restart()
    async with client_of(server.url) as game.client:
        assert await game.view(1) == before
        assert (await game.give(2, STAND_STILL, key="second")).json == first_answer.json
        await game.play_out()
        replay = (await game.call("GET", "/replay")).content
    assert parobots("verify", "-", stdin=replay).returncode == 0
    assert (
        json.loads(parobots("show", "-", "--at", before["seq"], "--as", 1, "--json", stdin=replay).stdout)
        == before
    )


async def test_rebuild_and_backup_give_the_same_answers(server, tmp_path):
    async def answers(url):
        async with client_of(url) as client:
            listed = await client.call("GET", "/api/games?private=true", token=ORGANISER_TOKEN)
            running.client = client
            return listed.json, await running.view(1), (await client.call("GET", "/api/key")).json

    async with client_of(server.url) as client:
        await (await client.new_game(options={"rounds": 2})).play_out()
        running = await client.new_game(private=True, position=CORRIDOR)
        await running.give(1, STAND_STILL)
    before = await answers(server.url)
    assert len(before[0]["games"]) == 2

    assert parobots("backup", "--db", server.database, tmp_path / "copy.db").returncode == 0
    # Of the copy, since the running server may save a timeline between two backups.
    assert parobots("backup", "--db", tmp_path / "copy.db", tmp_path / "second.db").returncode == 0
    assert (
        parobots("backup", "--db", tmp_path / "copy.db", "-").stdout == (tmp_path / "second.db").read_bytes()
    )
    assert "never overwrites" in parobots("backup", "--db", server.database, server.database).error
    with ServerProcess(tmp_path, tmp_path / "copy.db") as restored:
        assert await answers(restored.url) == before

    server.stop()
    with closing(sqlite3.connect(server.database)) as db:
        db.execute("DROP TABLE games")
    assert parobots("rebuild", "--db", server.database).returncode == 0
    assert await answers(server.start().url) == before


@posix_only
async def test_ctrl_c_ends_the_server_although_clients_hang_on(server):
    async with client_of(server.url) as client:
        silent = await (await client.new_game()).socket(1)
        await silent.receive_json()
        await client.new_game(players=[{"name": "A", "bot": "random"}, {"name": "B", "bot": "random"}])
        with socket.create_connection(("127.0.0.1", server.port)) as slow:
            slow.sendall(b"POST /api/games HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
            assert server.stop(signal.SIGINT) == 0
    assert '"error"' not in server.log.read_text()


def test_logs_are_json_and_hold_no_token_or_secret(server):
    scenario = {"seed": "a-secret-seed", "players": TWO_PLAYERS, "position": CORRIDOR}
    _, game = server.call("POST", "/api/games", scenario, ORGANISER_TOKEN)
    token, path = game["seats"][0]["token"], f"/api/games/{game['id']}"
    server.call("POST", f"{path}/commands?token={token}", MEET_THE_KNIGHT, token)
    with socket.create_connection(("127.0.0.1", server.port)) as broken:
        broken.sendall(f"GET / HTTP/1.1\r\nHost: x\r\nAuthorization : Bearer {token}\r\n\r\n".encode())
        assert b" 400 " in broken.recv(100)
    server.stop()
    log = server.log.read_text()
    assert "game created" in [json.loads(line)["event"] for line in log.splitlines()]
    assert not any(secret in log for secret in (token, ORGANISER_TOKEN, "a-secret-seed", "forward"))
    assert token.partition(".")[2].encode() not in server.database.read_bytes()


def test_a_console_that_stops_reading_stalls_nothing(tmp_path):
    server = ServerProcess(tmp_path).start(stderr=subprocess.PIPE)
    try:
        # Each leaves a line, and together they are twice what a pipe holds.
        for _ in range(1200):
            assert server.call("POST", "/api/games", {"players": TWO_PLAYERS}, ORGANISER_TOKEN)[0] == 201
    finally:
        server.stop()
        server.process.stderr.close()
    assert server.process.returncode == 0 or sys.platform == "win32"


def test_the_wheel_holds_every_file_of_the_four_packages(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name}
    sources = [
        path
        for package in ("domain", "projections", "replays", "server")
        for path in (ROOT / package).rglob("*")
    ]
    assert packed == {p.relative_to(ROOT).as_posix() for p in sources if p.is_file() and p.suffix != ".pyc"}

    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    with ServerProcess(tmp_path, PYTHONPATH=str(tmp_path / "site"), PYTHONSAFEPATH="1") as server:
        assert server.call("GET", "/rules")[0] == 200
