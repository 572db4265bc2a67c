"""A page loads the messages that its scripts use: all of them, and no others."""

import asyncio
import json
import re
import threading

import pytest

from server.http.web import page_text
from server.http.web.assets import SERVER
from server.http.web.scripts import all_scripts, messages_in, with_imports
from server.http.web.standalone import standalone_page

STRING = r'"(?:[^"\\\n]|\\.)*"'
# Written apart from Babel's extractor, which passes over what it cannot read.
CALL = re.compile(rf"(?<![\w$])(_|ngettext|pgettext)\(\s*(?:({STRING})\s*[,)]\s*({STRING})?)?")
PAGE_SCRIPTS = re.compile(r'<script defer src="(/static/text/[^"]+)">.*\n.*type="module" src="([^"]+)"')
RELEASED_FEATURES = "cardboard disputes hall home reference rules table viewer web"


def messages_of(script):
    return json.JSONDecoder().raw_decode(script.partition("globalThis.parobotsText = ")[2])[0]["messages"]


async def text_of(client, path):
    answer = await client.call("GET", path)
    assert answer.status == 200, path
    return answer.content.decode()


def test_every_message_in_a_script_is_written_out_and_found():
    for address, path in all_scripts().items():
        calls = CALL.findall(path.read_text(encoding="utf-8"))
        assert all(first for _, first, _ in calls), f"{address} translates a variable"
        asked = {
            f"{json.loads(first)}\x04{json.loads(second)}" if name == "pgettext" else json.loads(first)
            for name, first, second in calls
        }
        assert messages_in(address) == asked, address


@pytest.mark.parametrize(
    ("entry", "imported"),
    [
        ("table/main", "hall/refusals"),  # by import(), and then for its effect alone
        ("hall/control/players", "hall/control/player-dialogs"),  # as a whole
        ("cardboard/table-editor", "web/i18n"),
    ],
)
def test_each_kind_of_import_is_followed(entry, imported):
    assert f"/static/{imported}.js" in with_imports(f"/static/{entry}.js")


def test_no_template_loads_a_script_without_its_messages():
    templates = [path for path in SERVER.rglob("*.html") if "<script" in path.read_text(encoding="utf-8")]
    assert templates == [SERVER / "http/web/templates/base.html"]


async def test_a_russian_page_loads_its_own_messages(client):
    game = await client.new_game()
    loaded = {}
    for path in ("/", "/cardboard", "/card", "/tournaments/new", f"/play/{game.id}", f"/watch/{game.id}"):
        text, script = PAGE_SCRIPTS.search(await text_of(client, f"{path}?lang=ru")).groups()
        loaded[path] = messages_of(await text_of(client, text))
        assert set(loaded[path]) == set().union(*map(messages_in, with_imports(script))), path
    assert [path for path in loaded if "Nobody is playing just now." in loaded[path]] == ["/"]
    assert "/static/text/" not in await text_of(client, "/rules?lang=ru")


def test_an_exported_page_carries_only_its_own():
    page = standalone_page("web/not-found.html", "ru", script="/static/web/dom.js")
    assert messages_of(page) == {"Copied.": ["Скопировано."]}


async def test_the_released_addresses_answer_with_every_scripts_messages(client):
    every = set().union(*map(messages_in, all_scripts()))
    texts = {}
    for feature in (*RELEASED_FEATURES.split(), "tournaments"):
        texts[feature] = messages_of(await text_of(client, f"/static/text/ru/{feature}.js"))
        assert set(texts[feature]) == every
        assert messages_of(await text_of(client, f"/static/text/en/{feature}.js")) == {}
    assert texts["hall"] == texts["tournaments"] != texts["table"]


@pytest.mark.parametrize("script", ["", "/static/web/none.js", "/static/web/../assets.py"])
async def test_a_script_that_does_not_exist_has_no_text(client, script):
    assert (await client.call("GET", f"/static/text/ru/web.js?script={script}")).status == 404


async def test_a_text_is_made_once_and_off_the_loop(client, monkeypatch):
    threads = []
    monkeypatch.setattr(page_text, "text_script", lambda *_: threads.append(threading.current_thread()) or "")
    await asyncio.gather(*(text_of(client, "/static/text/ru/web.js") for _ in range(5)))
    assert len(threads) == 1 and threads != [threading.current_thread()]
