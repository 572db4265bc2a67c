"""A file that was opened on one process has its links on every other."""

import re

import pytest
from aiohttp import FormData

from domain.limits import OPENED_FILES_KEPT_MS
from server.viewer import shared_files
from tests.server.viewer.test_other_files import ARCHIVE
from tests.support.client import server_here
from tests.support.process import ROOT

pytestmark = pytest.mark.postgres

SHEETS = [
    (ROOT / f"server/disputes/cardboard/examples/{language}.txt").read_bytes() for language in ("en", "ru")
]


async def post(client, path, **options):
    async with client.session.post(client.url + path, allow_redirects=False, **options) as response:
        return response.headers.get("Location") or await response.json()


def form(content):
    data = FormData()
    data.add_field("file", content, filename="game")
    return data


async def test_a_sheet_a_replay_and_an_archive_open_on_the_other_process(postgres_url):
    async with server_here(postgres_url) as first, server_here(postgres_url) as second:
        file = (await post(first, "/api/scoresheets", data=SHEETS[0]))["game"]["file"]
        uploaded = await post(first, "/watch", data=form(SHEETS[1]))
        for path in (
            f"/watch/file/{file}",
            f"/audit/file/{file}",
            f"{uploaded}/reel",
            f"{uploaded}/replay.jsonl",
        ):
            there, here = await second.call("GET", path), await first.call("GET", path)
            assert (there.status, there.content) == (200, here.content)
        listed = await second.call("GET", await post(first, "/watch", data=form(ARCHIVE.read_bytes())))
        assert listed.status == 200 and re.search(rb'href="/watch\?archive=', listed.content)
        assert (await second.call("GET", "/watch/file/0123")).status == 404


@pytest.mark.parametrize("why", ["too old", "no room"])
async def test_the_database_keeps_only_recent_files_that_fit(postgres_url, monkeypatch, wall_clock, why):
    async with server_here(postgres_url) as client:
        await post(client, "/watch", data=form(SHEETS[0]))
        if why == "too old":
            wall_clock.move(OPENED_FILES_KEPT_MS / 1000 + 1)
        else:
            monkeypatch.setattr(shared_files, "MAX_OPENED_FILES_BYTES", 1)
        latest = (await post(client, "/watch", data=form(SHEETS[1]))).rpartition("/")[2]
        for kind in ("opened_file", "opened_file_kept"):
            assert list(await client.store.vault_list(kind)) == [f"replay/{latest}"]
