import re
import subprocess
import urllib.request
from base64 import b64decode

import pytest

from tests.support.process import PAROBOTS, environment, parobots
from tests.support.viewing import first_seq, records_of, saved, tampered


@pytest.mark.slow
def test_export_writes_a_page_that_carries_its_replay(tmp_path):
    replay = saved(tmp_path, records_of()).read_bytes()
    done = parobots("export", "-", "--html", "--lang", "ru", stdin=replay)
    page = done.stdout.decode()
    assert (done.returncode, done.error) == (0, "")
    assert '<html lang="ru">' in page and "Проверено" in page
    assert b64decode(re.search(r'base64,([^"]*)"', page)[1]) == replay


def test_export_of_a_failing_file_marks_the_page_and_fails(tmp_path):
    seq = first_seq(records_of(), "line_started")
    page = tmp_path / "game.html"
    done = parobots(
        "export", saved(tmp_path, tampered(records_of(), seq)), "--html", "--lang", "en", "-o", page
    )
    assert done.returncode == 1 and f"fails at seq {seq}" in done.error
    assert f"Record {seq} was changed" in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_what_cannot_be_read_is_neither_exported_nor_viewed(tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"seq": 1')
    for call in (("export", "--html", "-o", tmp_path / "game.html"), ("view", "--no-browser")):
        done = parobots(*call, tmp_path / "bad.jsonl")
        assert done.returncode == 2 and "bad.jsonl: line 1" in done.error
    assert not (tmp_path / "game.html").exists()


def test_view_serves_the_file_until_it_is_stopped(tmp_path):
    command = [*PAROBOTS, "view", saved(tmp_path, records_of()), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(), text=True) as viewing:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", viewing.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert "Лиса" in page.read().decode()
        finally:
            viewing.terminate()
