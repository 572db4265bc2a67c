"""A tournament's archive, a sheet in a named encoding, and our other files, given to what takes one game."""

import html
import re
import subprocess
import urllib.request
from pathlib import Path
from zipfile import ZipFile

import aiohttp
import pytest

from replays.archive.files import ArchiveReader, game_path
from replays.archive.games import games_in
from tests.server.viewer.test_watch import trouble_in
from tests.support.process import PAROBOTS, environment, parobots

ARCHIVE = Path(__file__).parents[2] / "release/kept/fa2b1ce/closed_swiss.zip"
READER = ArchiveReader(ARCHIVE.read_bytes())
GAMES = games_in(READER)
DOORS = ["/watch", "/audit"]


async def send(client, door, content, **fields):
    form = aiohttp.FormData()
    form.add_field("file", content, filename="file")
    for name, value in fields.items():
        form.add_field(name, value)
    return await client.call("POST", door, data=form, params={"lang": "ru"})


@pytest.mark.parametrize("door", DOORS)
async def test_a_game_is_chosen_from_an_archive(client, door):
    page = (await send(client, door, ARCHIVE.read_bytes())).content.decode()
    links = re.findall(rf'<li><a href="({door}\?archive=[^"]*)"', page)
    assert len(links) == len(GAMES) > 1
    opened = (await client.call("GET", html.unescape(links[-1]), allow_redirects=False)).headers["Location"]
    assert opened.startswith(f"{door}/file/")
    replay = await client.call("GET", f"{opened.replace(door, '/watch')}/replay.jsonl")
    assert replay.content == READER.read(game_path(GAMES[-1].id))
    assert (await client.call("GET", f"{door}?archive=forgotten")).status == 404


@pytest.mark.parametrize("door", DOORS)
async def test_an_upload_is_told_a_sheets_encoding(client, door):
    sheet = "Players: Fox, Лиса".encode("cp866")
    for encoding, shown in [("cp866", "Лиса"), ("cp1251", "Лиса".encode("cp866").decode("cp1251")[:3])]:
        assert shown in (await send(client, door, sheet, encoding=encoding)).content.decode()
    assert "кодировка неизвестна" in trouble_in(await send(client, door, sheet, encoding="rot13"))


async def test_our_other_files_are_named(client):
    with ZipFile(ARCHIVE) as archive:
        log = archive.read("tournament.jsonl")
    for content, words in [
        (log, "журнал самого турнира"),
        (ARCHIVE.read_bytes()[:5000], "архив турнира, но он повреждён"),
        (b"parobots receipt 1\ngame g\n", "Это квитанции"),
        ((await client.call("GET", "/watch")).content, "веб-страница"),
    ]:
        assert words in trouble_in(await send(client, "/watch", content))


@pytest.mark.slow
def test_a_command_lists_an_archives_games_and_takes_one():
    game = GAMES[-1]
    listed = parobots("export", ARCHIVE, "--html")
    assert listed.returncode == 2 and "tournament's archive; choose a game with --game" in listed.error
    assert all(each.id in listed.error for each in GAMES) and "scoresheet" not in listed.error
    page = parobots("export", ARCHIVE, "--html", "--game", f"{game.round}.{game.table}")
    assert page.returncode == 0 and all(name in html.unescape(page.stdout.decode()) for name in game.players)
    replay = parobots("scoresheet", ARCHIVE, "--to", "replay", "--game", game.id)
    assert replay.stdout == READER.read(game_path(game.id))
    assert "has no game 99.1" in parobots("show", ARCHIVE, "--game", "99.1").error


@pytest.mark.slow
def test_view_offers_an_archives_games():
    command = [*PAROBOTS, "view", ARCHIVE, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(), text=True) as viewing:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", viewing.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert page.read().decode().count("&amp;game=") == len(GAMES)
        finally:
            viewing.terminate()
