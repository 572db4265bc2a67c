"""The bundle at work. `run.py bundle --check` runs this; its name keeps it out of the other test runs."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.bundle.wine import Wine
from tests.server.maintenance.test_restoring import restore
from tests.server.tournaments.cup import NAMES, Cup
from tests.support.client import client_of
from tests.support.postgres import free_port
from tests.support.process import ORGANISER_TOKEN, parobots, wait_until
from tools.bundle import bundle_path

pytestmark = pytest.mark.timeout(900)

STARTER = "Parobots.cmd"
SERVER, WORKER = "-m server", "--multiprocessing-fork"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    wine = Wine(tmp_path_factory.mktemp("windows"))
    wine.env["PAROBOTS_PORT"] = str(free_port())
    yield wine
    wine.kill()


@pytest.fixture
def wine(prefix):
    yield prefix
    prefix.kill("python.exe")


@pytest.fixture(scope="module")
def folder(prefix):
    return unzip(prefix, "Игры 5 «Б»")


def unzip(wine, name):
    with zipfile.ZipFile(bundle_path()) as bundle:
        bundle.extractall(wine.drive / name)
    return wine.drive / name


def double_click(wine, folder):
    """The window, and the address and token that the browser was given."""
    before, window = len(wine.opened()), wine.start(folder / STARTER)
    wait_until(lambda: wine.opened()[before:] or window.poll() is not None, 180)
    assert wine.opened()[before:], window.shown()
    return window, *wine.opened()[before].split("/organiser#token=")


def signed_in(client, token):
    """The tests' helpers then act as the browser that was opened."""
    call = client.call

    async def as_browser(method, path, body=None, token=None, key=None, own=token, **options):
        return await call(method, path, body, own if token == ORGANISER_TOKEN else token, key, **options)

    client.call = as_browser
    return client


def class_list():
    book, file = Workbook(), io.BytesIO()
    for name in ["ФИО", *NAMES[:4]]:
        book.active.append([name])
    book.save(file)
    return file.getvalue()


async def play_round(cup, games, number):
    for game in games:
        await game.play_out()
    await cup.finished(number)


async def test_a_lesson_is_played_backed_up_killed_restarted_and_restored(wine, folder):
    window, url, token = double_click(wine, folder)
    second, *again = double_click(wine, folder)
    assert again == [url, token] and second.wait(60) == 0 and "уже работают" in second.shown()

    async with client_of(url) as client:
        signed_in(client, token)
        data = (await client.call("GET", "/api/server", token=token)).json["database"]
        assert data == r"C:\users\Ирина Петровна\AppData\Local\parobots\parobots.db"
        roster = (await client.call("POST", "/api/roster", token=token, data=class_list())).json
        assert [player["name"] for player in roster["players"]] == NAMES[:4]
        cup = await Cup.create(client, 4, rounds=2, options={"rounds": 2})
        games = await cup.start(1)
        phone = await games[0].socket(1)
        assert (await phone.receive_json())["type"] == "update"
        await phone.close()
        await play_round(cup, games, 1)
        for page in ("/organiser", "/rules", f"/watch/{games[0].id}", f"/tournaments/{cup.id}/projector"):
            assert (await client.call("GET", page)).status == 200
        replay = io.BytesIO((await games[0].call("GET", "/replay")).content)
        assert (await client.call("POST", "/watch", data={"file": replay})).status == 200
        assert wine.processes(WORKER)
        backed_up = await cup.get("/standings")
        backup = (await client.call("POST", "/api/backups", token=token)).json["name"]

        games = await cup.start(2)
        assert (await games[0].give(1, "default")).status == 200
        acknowledged = await games[0].records(1)
    assert "НЕ ЗАКРЫВАЙТЕ ЭТО ОКНО" in window.shown() and "{" not in window.shown()
    assert '"level": "info"' in next(wine.drive.glob("users/*/AppData/Local/parobots/*.log")).read_text()

    wine.kill(SERVER)
    wait_until(lambda: not wine.processes(WORKER))
    window, url, same_token = double_click(wine, unzip(wine, "Новая версия"))
    assert same_token == token and "занят" not in window.shown()

    async with client_of(url) as client:
        cup.client = signed_in(client, token)
        for game in games:
            game.client = client
        *kept, note = await games[0].records(1)
        assert kept == acknowledged and note["data"] == {"kind": "clock_restarted"}
        await play_round(cup, games, 2)
        await cup.verified()
        assert await cup.get("/standings") != backed_up

        assert await restore(client, f"/api/backups/{backup}/restore", token) == "done"
        assert await cup.get("/standings") == backed_up
        await play_round(cup, await cup.start(2), 2)
        assert (await client.call("POST", "/api/server/stop", token=token)).status < 300
    assert window.wait(60) == 0 and "Traceback" not in window.shown()
    wine.run(folder / STARTER, "verify", "--db", data)
    log = next(wine.drive.glob("users/*/AppData/Local/parobots/*.log")).read_text()
    assert '"level": "error"' not in log, log


def test_the_same_seed_gives_the_same_game_as_here(wine, folder):
    wine.run(folder / STARTER, "play", "--seed", "7", "-o", wine.drive / "партия.jsonl")
    assert (wine.drive / "партия.jsonl").read_bytes() == parobots("play", "--seed", "7").stdout


def test_the_room_does_not_share_the_demos_port(wine, folder):
    port = free_port()
    demo = wine.start(folder / STARTER, "demo", "--port", port, "--no-browser", "--players", 2)
    wait_until(lambda: "Run it yourself" in demo.shown(), 180)
    room = wine.run(
        folder / STARTER, "serve", "--room", "--port", port, "--db", wine.drive / "room.db", status=2
    )
    assert f"port {port} is in use" in room


def test_a_failed_accept_leaves_the_port_open(wine, folder):
    program = shutil.copy(Path(__file__).with_name("failing_accept.py"), wine.drive)
    assert "asyncio's: False, ours: True" in wine.run(folder / "program" / "python.exe", Path(program))


def test_a_click_inside_the_zip_says_to_unpack_it(wine, folder):
    shutil.copy(folder / STARTER, wine.drive)
    assert "Unpack the ZIP first" in wine.run(wine.drive / STARTER, status=1)
