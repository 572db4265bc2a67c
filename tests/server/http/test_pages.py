import re
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request
from ifaddr import IP, Adapter

from projections.rulebook import rules
from server.games.pages.home.room import _note_visitor
from server.http import addresses
from server.http.addresses import LISTENING
from server.http.web import standalone
from tests.support.process import ORGANISER_TOKEN

BROWSER = {"Accept": "text/html"}


async def get(client, path, **headers):
    async with client.session.get(client.url + path, headers=BROWSER | headers) as response:
        return response, await response.text()


async def test_pages_carry_a_strict_policy_and_name_no_other_host(client):
    game = await client.new_game()
    for path in ("/", "/new", "/games", "/organiser", "/rules", f"/play/{game.id}", "/nowhere"):
        response, page = await get(client, path)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
        assert not re.search(r'(src|href)="(https?:)?//| style=| on[a-z]+=', page), path


async def test_the_policy_names_the_sockets_origin_if_the_host_is_well_formed(client):
    async def sources(host):
        async with client.session.get(client.url + "/rules", headers={"Host": host}) as response:
            return re.search("connect-src (.*); base-uri", response.headers["Content-Security-Policy"])[1]

    for host in ("192.168.1.5:8080", "laptop.local", "xn--80a1acny.example:443"):
        assert await sources(host) == f"'self' ws://{host} wss://{host}"
    for host in ("a; script-src *", "a b", "*", "a,b", "a/b", "[::1]:8080", "a:b", "a" * 64):
        assert await sources(host) == "'self'"


@pytest.mark.parametrize(
    ("path", "headers", "language"),
    [
        ("/", {}, "en"),
        ("/", {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}, "ru"),
        ("/", {"Accept-Language": "kk, RU;q=0.7, en;q=0.3"}, "ru"),
        ("/", {"Accept-Language": "ru", "Cookie": "lang=en"}, "en"),
        ("/?lang=ru", {"Cookie": "lang=en"}, "ru"),
        ("/?lang=<b>", {"Accept-Language": ";;,"}, "en"),
    ],
)
async def test_the_language_is_the_one_chosen_or_else_the_browsers(client, path, headers, language):
    assert f'<html lang="{language}">' in (await get(client, path, **headers))[1]


async def test_a_missing_page_is_a_page_for_people_and_a_problem_for_programs(client):
    response, page = await get(client, "/play/none", **{"Accept-Language": "ru"})
    assert response.status == 404 and "Тупик" in page
    assert (await client.call("GET", "/nowhere")).refusal == (404, "not_found")
    assert (await get(client, "/api/games/none"))[0].content_type == "application/problem+json"


async def test_every_rule_has_an_anchor_and_the_filter_keeps_the_house_rulings(client):
    def anchors(page):
        return re.findall(r'<article class="panel rule" id="(\w+)"', page)

    assert anchors((await get(client, "/rules"))[1]) == list(rules("en"))
    house = anchors((await get(client, "/rules?source=house"))[1])
    assert {"M3", "M4"} <= set(house) and not {"M1", "M2"} & set(house)


async def test_the_text_for_scripts_is_not_sent_twice(client):
    response, script = await get(client, "/static/text/ru/table.js")
    assert "Составьте программу" in script
    again, _ = await get(client, "/static/text/ru/table.js", **{"If-None-Match": response.headers["ETag"]})
    assert again.status == 304


async def test_a_qr_code_has_a_limit(client):
    assert (await client.call("POST", "/api/qr", {"text": "~" * 300})).content.startswith(b"<svg")
    for text in ("x" * 301, "𝄞"):
        assert (await client.call("POST", "/api/qr", {"text": text})).refusal == (400, "malformed")


async def test_only_a_person_chooses_the_language(client):
    for accept, chosen in (("*/*", False), ("text/html", True)):
        response, _ = await get(client, "/rules?lang=ru", Accept=accept)
        assert ("lang" in response.cookies) == chosen


async def test_the_room_is_the_organisers_and_says_when_phones_are_shut_out(client):
    assert (await client.call("GET", "/api/room")).refusal == (401, "no_token")
    room = (await client.call("GET", "/api/room", token=ORGANISER_TOKEN)).json
    assert room == {"addresses": [], "devices": 0, "this_machine_only": True, "checks": []}


async def test_the_wifi_comes_first_unless_the_organiser_chose_otherwise(client, monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "Wi-Fi": "10.0.0.7"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    client.app[LISTENING][0] = ("0.0.0.0", 8080)
    for caller in ("10.0.0.7", "10.0.0.21", "10.0.0.22"):
        ends = {"peername": (caller, 50_000), "sockname": ("10.0.0.7", 8080)}
        request = make_mocked_request("GET", "/", app=client.app, transport=Mock(get_extra_info=ends.get))
        await _note_visitor(request, None)

    async def room(**cookies):
        return (await client.call("GET", "/api/room", token=ORGANISER_TOKEN, cookies=cookies)).json

    assert [each["adapter"] for each in (await room())["addresses"]] == ["Wi-Fi", "docker0", "eth0"]
    assert (await room(address="http://172.17.0.1:8080"))["addresses"][0]["adapter"] == "docker0"
    assert (await room())["devices"] == 2


def test_a_module_that_cannot_be_folded_into_one_file_is_named(monkeypatch):
    monkeypatch.setattr(standalone, "_source", lambda address: "export default 1;")
    with pytest.raises(ValueError, match=r"/static/web/odd\.js cannot be bundled"):
        standalone.bundle("/static/web/odd.js")
