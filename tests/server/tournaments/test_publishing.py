"""An event's site and its protocol."""

import hashlib
import html
import io
import posixpath
import re
import zipfile

import pytest

from replays.archive.verify import verify_archive
from server.tournaments.publishing import site
from tests.server.tournaments.cup import NAMES, Cup, first_seat_wins
from tests.server.tournaments.test_championships import Championship
from tests.support.process import ORGANISER_TOKEN

DETAILS = {
    "venue": "School 5 <i>",
    "dates": "",
    "officials": [{"role": "Chief arbiter", "name": "Zinaida Quill"}, {"role": "Secretary", "name": ""}],
}


async def site_of(cup, query=""):
    reply = await cup.call("GET", f"/site{query}")
    assert reply.status == 200, reply.content
    with zipfile.ZipFile(io.BytesIO(reply.content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def words_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup.decode())).split())


async def protocol_of(cup, query=""):
    kind = "championships" if isinstance(cup, Championship) else "tournaments"
    reply = await cup.client.call("GET", f"/{kind}/{cup.id}/sheets/protocol?{query}", token=ORGANISER_TOKEN)
    assert reply.status == 200, reply.content
    return words_of(reply.content)


def assert_every_link_leads_to_a_file(files):
    pages = {name: content.decode() for name, content in files.items() if name.endswith(".html")}
    reached = set()
    for name, page in pages.items():
        for link in set(re.findall(r'(?:href|src)="([^"#][^"]*)"', page)):
            path, _, fragment = link.partition("#")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            assert target in files and (not fragment or f'id="{fragment}"' in pages[target]), (name, link)
            reached.add(target)
    assert reached == set(files)


async def rule(game, token=ORGANISER_TOKEN, **ruling):
    reply = await game.client.call("POST", f"/api/games/{game.id}/rulings", ruling, token)
    assert reply.status < 300, reply.content


@pytest.mark.slow
async def test_a_site_follows_its_event_and_shows_only_what_is_public(client, monkeypatch):
    cup = await Cup.create(
        client, 4, format="knockout", title="Cup <script>", box={"golems": {"spear": {"lives": 9}}}
    )
    await cup.call("PUT", "/protocol", DETAILS)
    assert_every_link_leads_to_a_file(await site_of(cup))
    ended, running = await cup.start(1)
    await first_seat_wins(ended)
    await cup.until(lambda view: view["rounds"][0]["tables"][0]["result"])
    await rule(ended, verdict="changed", places=[2, 1], reason=f"{NAMES[0]} peeked.")

    files = await site_of(cup)
    assert_every_link_leads_to_a_file(files)
    assert [name for name in files if name.startswith("games/")] == [f"games/{ended.id}.html"]
    assert "not finished" in words_of(files["index.html"])
    assert "An arbiter ruled so" in words_of(files["round-1.html"])

    await first_seat_wins(running)
    await cup.finished(1)
    (final,) = await cup.start(2)
    await first_seat_wins(final)
    await cup.finished(2)
    await cup.do("close")
    files, standings = await site_of(cup), await cup.get("/standings")
    assert_every_link_leads_to_a_file(files)
    index, verified = words_of(files["index.html"]), verify_archive(files["archive.zip"])
    assert verified.games == 3 and verified.head.hash in index and "School 5 <i>" in index
    assert hashlib.sha256(files["archive.zip"]).hexdigest() in index and "not finished" not in index
    assert re.search(".*".join(f"{row['place']} {row['nickname']}" for row in standings["rows"]), index)
    everything = b"".join(content for name, content in files.items() if name != "archive.zip").decode()
    assert not [name for name in (*NAMES[:4], "Quill", "peeked") if name in everything]
    assert "Cup <script>" not in everything and everything.count("function startViewer") == 1

    for text in (
        files["rules.html"].decode(),
        files[f"games/{final.id}.html"].decode(),
        await protocol_of(cup),
    ):
        assert "lives 9 instead of" in text
    assert re.search(
        r"C3 · .*lives 9 instead of.*G1 · \D*Rounds: 1 instead of", words_of(files["rules.html"])
    )

    monkeypatch.setattr(site, "MOST_GAMES_ON_A_SITE", 1)
    await cup.do("reopen")
    await cup.call("PATCH", "/settings", {"settings": {"public_names": "real"}})
    files = await site_of(cup, "?lang=ru")
    assert_every_link_leads_to_a_file(files)
    assert "2 партии первых туров" in words_of(files["index.html"])
    champion = standings["names"][str(standings["rows"][0]["player"])]
    for page in ("index.html", "bracket.html", "crosstable.html", f"games/{final.id}.html"):
        assert champion in words_of(files[page]), page


async def test_the_protocol_tells_what_was_decided_and_by_whom(client):
    cup = await Cup.create(client, 4, "prize", rounds=1, check_in=False, appeal_seconds=0)
    ruled, corrected = await cup.start(1)
    assert "Draft protocol" in await protocol_of(cup)
    flag = (await corrected.call("POST", "/flags", {"note": "Look."}, seat=2)).json["seq"]
    links = {
        name: (await cup.call("POST", "/staff", {"name": name, "role": role})).json
        for name, role in (("Ms Ruler", "arbiter"), ("Mr Helper", "assistant"), ("Mr Slip", "arbiter"))
    }
    await rule(corrected, links["Ms Ruler"]["token"], verdict="dismissed", flag=flag, reason="Nothing there.")
    for name in ("Ms Ruler", "Mr Slip"):
        await client.call("DELETE", f"/api/arbiters/{links[name]['arbiter']['id']}", token=ORGANISER_TOKEN)
    for game in (ruled, corrected):
        await first_seat_wins(game)
    await cup.finished(1)
    await cup.do("enter_result", round=1, table=2, places=[1, 1], note="They agreed.")
    await cup.do("disqualify", player=4, note="A phone under the desk.")
    await cup.do("close")
    await rule(ruled, verdict="changed", places=[2, 1], reason="A wall was misplaced.")
    assert "waits for the organiser" in await protocol_of(cup)
    await cup.do(
        "revise_standings",
        games=[ruled.id],
        changes=[{"type": "return", "player": 4}],
        note="The late ruling.",
    )
    await rule(corrected, verdict="void", reason="Too late.")
    await cup.until(lambda view: view["held_rulings"])
    await cup.do("keep_standings", game=corrected.id, note="The prizes are given.")
    await cup.call("PUT", "/protocol", DETAILS)

    text, last = await protocol_of(cup), (await cup.verified()).head
    key = (await client.call("GET", "/api/key")).json["key"]
    reasons = ("Nothing there.", "They agreed.", "A wall was misplaced.", "The late ruling.")
    reasons += ("A phone under the desk.", "The prizes are given.")
    for wanted in (*NAMES[:4], *reasons, "School 5 <i>", "Chief arbiter Zinaida Quill", last.hash, key):
        assert wanted in text
    assert text.startswith("Official protocol") and "waits for the organiser" not in text
    for told in (
        "Arbiters Ms Ruler Assistants Mr Helper",
        "Arbiter Ms Ruler dismisses the complaint",
        f"Disqualified: {NAMES[3]}.",
        f"no. 1. A new result for round 1, table 1. Back in the standings: {NAMES[3]}.",
        "round 1, table 2 was kept",
    ):
        assert told in text
    assert text.index("Nothing there.") < text.index("They agreed.") < text.index("Too late.")
    public = await protocol_of(cup, "public=true")
    assert "changes the result" in public and "Revised standings no. 1" in public and last.hash in public
    assert not [each for each in (*NAMES, *reasons, *links) if each in public]


@pytest.mark.slow
async def test_a_championship_is_published_whole_or_by_section(client):
    championship = await Championship.create(client, rounds=1, cardboard=True)
    juniors, seniors = championship.sections
    roster = zip(NAMES, ("5", "5", "6", "6", "7", "8"), "ABABAB", strict=False)
    await championship.enter([{"name": name, "group": year, "club": club} for name, year, club in roster])
    await seniors.call("PUT", "/protocol", DETAILS)

    async def play(cup, round):
        await cup.start(round)
        for table in await cup.tables():
            await cup.do("enter_result", round=round, table=table["number"], places=[1, 2])

    await juniors.call("PATCH", "/settings", {"settings": {"play_off": {"top": 4, "third_place": True}}})
    await play(juniors, 1)
    await juniors.do("start_play_off", top=4, third_place=True)
    for round in (2, 3):
        assert_every_link_leads_to_a_file(await site_of(championship))
        await play(juniors, round)
    await play(seniors, 1)
    for cup in championship.sections:
        await cup.do("close")

    files, protocol = await site_of(championship), await protocol_of(championship)
    assert_every_link_leads_to_a_file(files)
    index = words_of(files["index.html"])
    schools = (await championship.call("GET")).json["schools"]
    table = ".*".join(f"{row['place']} {row['club']} 5–6 .*? {row['points']:g} " for row in schools)
    assert len(schools) == 2 and re.search(table, index) and re.search(table, protocol)
    for number, cup in enumerate(championship.sections, 1):
        rows, last = (await cup.get("/standings"))["rows"], (await cup.verified()).head
        assert re.search(".*".join(f"{row['place']} {row['nickname']}" for row in rows), index)
        assert verify_archive(files[f"section-{number}-archive.zip"]).head == last
        assert last.hash in index and last.hash in protocol
    assert re.search("Semi-finals.*Final.*For third place", words_of(files["section-1-bracket.html"]))
    assert "Round 1 Semi-final Final" in words_of(files["section-1-round-3.html"])
    assert "section-2-bracket.html" not in files and not [name for name in NAMES if name in index]
    assert protocol.startswith("Official protocol Cup Knights") and "Zinaida Quill" in protocol

    alone = await site_of(juniors)
    assert_every_link_leads_to_a_file(alone)
    assert "School 5" in words_of(alone["index.html"]) and NAMES[4] not in await protocol_of(juniors)


@pytest.mark.parametrize("erase", ["/protocol", "/names"])
async def test_the_typed_details_are_kept_out_of_the_log_and_can_be_erased(client, tmp_path, erase):
    def on_disk(text):
        return any(text.encode() in file.read_bytes() for file in tmp_path.glob("parobots.db*"))

    cup = await Cup.create(client)
    seq = (await cup.get())["seq"]
    await cup.call("PUT", "/protocol", {"officials": [{"name": "Miss Misspelt"}]})
    untidy = DETAILS | {"venue": " School\n5 <i>", "officials": [*DETAILS["officials"], {"name": " "}]}
    assert (await cup.call("PUT", "/protocol", untidy)).json == await cup.get("/protocol") == DETAILS
    assert on_disk("Quill") and not on_disk("Misspelt") and (await cup.get())["seq"] == seq
    for bad in ({"venue": "x" * 201}, {"officials": [{}] * 21}, {"place": "x"}):
        assert (await cup.call("PUT", "/protocol", bad)).refusal == (400, "malformed")
    await cup.call("DELETE", erase)
    assert await cup.get("/protocol") == {"venue": "", "dates": "", "officials": []}
    assert not on_disk("Quill")
