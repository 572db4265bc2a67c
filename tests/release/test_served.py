"""Today's server on a release's database: on the file itself, and after `move` to PostgreSQL."""

import io
import zipfile

import pytest

from replays.archive.verify import verify_archive
from tests.release.releases import changed_answers, differences, succeeds
from tests.server.tournaments.test_signature import verdict
from tests.support.process import wait_until

STORES = ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]


@pytest.fixture(scope="module", params=STORES)
def new_server(request, release, tmp_path_factory):
    def new():
        folder = tmp_path_factory.mktemp("release")
        database = release.unpack_database(folder)
        if request.param == "postgres":
            file, database = database, request.getfixturevalue("postgres").new_database()
            succeeds("move", file, database)
        return release.server(folder, database)

    return new


@pytest.fixture(scope="module")
def unchanged(new_server):
    """For the tests that add no record."""
    with new_server() as server:
        yield server


@pytest.fixture(scope="module")
def continued(new_server):
    """Each test takes a game or a tournament of its own."""
    with new_server() as server:
        yield server


def test_every_answer_is_the_releases(release, unchanged):
    assert changed_answers(release, unchanged) == []


def test_its_games_are_found_in_the_library(unchanged):
    def listed(query=""):
        answer = unchanged.call("GET", f"/api/games?limit=200&{query}")[1]
        return "indexing" not in answer and answer["games"]

    ends = {
        game["id"]: [record["seq"]]
        for game in listed()
        for record in unchanged.call("GET", f"/api/games/{game['id']}/events")[1]["records"]
        if record["type"] == "game_ended"
    }
    assert {game["id"]: game["matches"] for game in wait_until(lambda: listed("event=game_ended"))} == ends


def test_replays_and_archives_are_served_whole(release, unchanged):
    api = release.api(unchanged)
    replay = api.get(release.made["games"]["ruled"]["path"] + "/replay")
    assert replay == (release.folder / "ruled.jsonl").read_bytes()
    for format in ("swiss", "knockout", "round_robin"):
        archive = api.get(release.made["tournaments"][f"closed_{format}"]["path"] + "/archive")
        assert verify_archive(archive) == verify_archive(
            (release.folder / f"closed_{format}.zip").read_bytes()
        )


@pytest.mark.slow
def test_an_old_event_can_be_published(release, unchanged):
    api, path = release.api(unchanged), release.made["tournaments"]["closed_swiss"]["path"]
    site = zipfile.ZipFile(io.BytesIO(api.get(f"{path}/site")))
    verified = verify_archive(site.read("archive.zip"))
    counted = {
        f"games/{game.id}.html" for game in verified.state.games.values() if verified.state.table_for(game)
    }
    assert counted and {name for name in site.namelist() if name.startswith("games/")} == counted
    for page in (site.read("index.html"), api.get(f"{path.removeprefix('/api')}/sheets/protocol")):
        assert verified.head.hash.encode() in page


def test_a_closed_event_is_signed_with_the_key_of_its_day(release, unchanged):
    key = str(release.folder / "key.json")
    served = release.api(unchanged).get(release.made["tournaments"]["closed_swiss"]["path"] + "/archive")
    status, said = verdict(served, key)
    assert status == 0 and "the server signed that hash" in said
    status, said = verdict((release.folder / "closed_swiss.zip").read_bytes(), key)
    assert status == 0 and "the archive has no signature" in said


@pytest.mark.slow
def test_the_pages_show_the_old_games_and_tournaments(release, unchanged):
    api = release.api(unchanged)
    ruled = release.made["games"]["ruled"]["path"]
    id, (flag,) = ruled.rpartition("/")[2], api.get(ruled + "/flags")["flags"]
    assert "Лиса" in api.get(f"/watch/{id}", None).decode()
    assert "Стена стояла не там" in api.get(f"/disputes/{id}/{flag['seq']}", None).decode()
    for tournament in release.made["tournaments"].values():
        title = api.get(tournament["path"])["settings"]["title"]
        assert title in api.get(tournament["path"].removeprefix("/api"), None).decode()


def test_a_stored_event_counts_in_a_season_once_its_players_are_linked(release, unchanged):
    api, path = release.api(unchanged), release.made["tournaments"]["closed_swiss"]["path"]
    standings = api.get(path + "/standings")
    winner = standings["rows"][0]
    (member,) = api.post("/api/members", {"members": [{"name": standings["names"][str(winner["player"])]}]})[
        "members"
    ]
    season = api.post("/api/seasons", {"title": "Last year"})["id"]
    api.call("PUT", path + "/season", {"season": season})
    api.call("PATCH", path + "/members", {"links": [{"player": winner["player"], "member": member["id"]}]})
    (row,) = api.get(f"/api/seasons/{season}/standings")["rows"]
    assert (row["member"], row["points"]) == (member["id"], winner["points"])
    assert api.get(f"/api/members/{member['id']}")["rating"] > 1000
    api.call("PATCH", path + "/members", {"links": [{"player": winner["player"], "member": None}]})


def test_a_cards_code_gives_its_token(release, unchanged):
    for card in release.made["tournaments"]["running_swiss"]["cards"]:
        signed_in = release.api(unchanged).post("/api/card/sign-in", {"code": card["code"]}, None)
        assert signed_in["token"] == card["token"]


def test_what_was_revoked_or_has_expired_stays_so(release, unchanged):
    lost = release.made["tournaments"]["running_swiss"]["lost_card"]
    long_closed = release.made["tournaments"]["closed_swiss"]["cards"][0]
    for token in (lost["token"], release.made["revoked"]):
        assert unchanged.call("GET", "/api/me", token=token)[1]["code"] == "bad_token"
    for card in (lost, long_closed):
        assert unchanged.call("POST", "/api/card/sign-in", {"code": card["code"]})[1]["code"] == "wrong_code"


def test_a_name_that_the_organiser_set_stays_locked(release, unchanged):
    game = release.made["games"]["named"]
    status, _ = unchanged.call("PUT", game["path"] + "/seats/2/name", {"name": "Mine"}, game["tokens"][1])
    assert status == 403


def test_a_repeated_key_gets_its_first_answer_and_takes_no_other_request(release, unchanged):
    for kept in release.made["keyed"]:
        path, token, key = kept["path"], release.api(unchanged).token(kept["token"]), kept["key"]
        status, answer = unchanged.call("POST", path, kept["body"], token, key)
        assert (status, list(differences(kept["answer"], answer, path))) == (kept["status"], [])
        if kept["other"]:
            status, answer = unchanged.call("POST", path, kept["other"], token, key)
            assert (status, answer.get("code")) == (409, "key_reused"), (path, key)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["half_played", "timed"])
def test_a_game_plays_on_to_its_end_under_old_and_new_receipts(release, continued, tmp_path, name):
    api, game = release.api(continued), release.made["games"][name]
    new_receipts = api.play(game)
    assert new_receipts
    assert api.get(game["path"])["status"] == "ended"
    receipts = tmp_path / "receipts.txt"
    receipts.write_bytes("".join([*game.get("receipts", ()), *new_receipts]).encode())
    replay = api.get(game["path"] + "/replay")
    said = succeeds("verify", "-", "--key", release.folder / "key.json", "--receipt", receipts, stdin=replay)
    assert b"the server signed for all of it" in said


@pytest.mark.slow
def test_a_ruling_takes_an_old_flag_off_the_queue(release, continued):
    api, arbiter = release.api(continued), release.made["arbiter"]
    *others, last = api.get("/api/disputes", arbiter)["disputes"]
    ruling = {"verdict": "stands", "reason": "In time", "flag": last["seq"], "replaces": 0}
    api.post(f"/api/games/{last['game']}/rulings", ruling, arbiter)
    assert api.get("/api/disputes", arbiter)["disputes"] == others


@pytest.mark.slow
def test_the_running_tournaments_go_on_to_their_close_and_verify(release, continued):
    api, tournaments = release.api(continued), release.made["tournaments"]
    api.order(tournaments["running_swiss"], "resume")
    for format, rounds in {"swiss": 3, "knockout": 2, "round_robin": 3}.items():
        tournament = tournaments[f"running_{format}"]
        api.play_to_the_close(tournament)
        view = api.get(tournament["path"])
        assert (view["phase"], len(view["rounds"])) == ("closed", rounds)
        assert {table["result"]["source"] for round in view["rounds"] for table in round["tables"]} == {
            "game"
        }
        verify_archive(api.get(tournament["path"] + "/archive", None))
    assert b"6 of 6 tournaments are sound" in succeeds("verify", "--db", continued.database)
