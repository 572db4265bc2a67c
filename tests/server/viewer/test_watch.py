import asyncio
import re
from random import Random

import aiohttp
import pytest

from domain.annotations import ClockRestarted
from domain.limits import (
    MAX_UPLOAD_BYTES,
    MAX_VIEWED_RECORDS,
    UPLOADS_PER_ADDRESS,
    WAITING_EXPORTS,
    WAITING_PAGES,
    WAITING_UPLOADS,
)
from replays.files import write_records
from replays.scoresheet import write_scoresheet
from server.viewer import prepared_replay, replay_cache
from server.viewer.uploaded_files import UPLOADED_FILES
from tests.support.queues import filled
from tests.support.viewing import HOSTILE, annotated, recording, records_of

RUSSIAN = {"lang": "ru"}


async def upload(client, content, name="file", **options):
    form = aiohttp.FormData()
    form.add_field(name, content, filename="партия.jsonl")
    return await client.call("POST", "/watch", data=form, **options)


def trouble_in(reply):
    return re.search(r'id="trouble"[^>]*>\s*([^<]*?)\s*<', reply.content.decode())[1]


async def test_a_running_game_shows_no_secret_to_anyone_and_opens_at_the_end(client):
    game = await client.new_game(seed="a secret seed", options={"setup": "quick", "rounds": 1})
    await game.step(Random(1))
    address = f"/watch/{game.id}"
    for token in (None, game.tokens[1], game.tokens["organiser"]):
        page = await client.call("GET", address, token=token)
        reel = await client.call("GET", f"{address}/reel?as=all", token=token)
        assert b"a secret seed" not in page.content + reel.content
        assert not re.search(rb"forward|back|left|right|attack|defend|\"wait\"|privately", reel.content)
        assert reel.json["perspectives"] == ["spectator"]
        for download in ("page.html", "replay.jsonl"):
            assert (await client.call("GET", f"{address}/{download}", token=token)).refusal == (
                409,
                "not_ended",
            )

    await game.play_out()
    assert (await client.call("GET", f"{address}/reel")).json["perspectives"] == [
        "all",
        "spectator",
        "1",
        "2",
    ]
    assert (await client.call("GET", f"{address}/replay.jsonl")).content == (
        await game.call("GET", "/replay")
    ).content
    page = await client.call("GET", f"{address}/page.html")
    assert page.headers["Content-Disposition"] == f'attachment; filename="parobots-{game.id}.html"'
    assert b"Verified" in page.content


async def test_a_crowd_shares_one_preparation(client, monkeypatch):
    game, prepared = await client.new_game(), []
    monkeypatch.setattr(
        replay_cache, "prepare", lambda *given: prepared.append(1) or prepared_replay.prepare(*given)
    )
    replies = await asyncio.gather(*(client.call("GET", f"/watch/{game.id}/reel") for _ in range(30)))
    assert {len(reply.json["frames"]) for reply in replies} == {(await game.view())["seq"]}
    assert len(prepared) == 1


async def test_a_typed_name_is_shown_until_it_is_erased(client):
    game = await client.new_game()
    person = (await client.games.get(game.id)).persons[0]
    for name, shown in (("Маша", "Маша"), (None, "Лиса")):
        await client.games.rename(person, name)
        reel = (await client.call("GET", f"/watch/{game.id}/reel")).json
        assert reel["frames"][0]["text"] == f"{shown} and Otter begin a game."


async def test_wrong_addresses_are_explained(client):
    game = await client.new_game()
    missing, forgotten = [
        await client.call("GET", path, params=RUSSIAN) for path in ("/watch/no", "/watch/file/no")
    ]
    assert (missing.status, forgotten.status) == (404, 404)
    assert "нет такой партии" in trouble_in(missing) and "Откройте его ещё раз" in trouble_in(forgotten)
    for after in ("-1", "x", "9" * 5000, "²"):
        assert (await client.call("GET", f"/watch/{game.id}/reel?after={after}")).refusal == (
            400,
            "malformed",
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_opens_at_the_same_address_however_it_was_saved(client, encoding):
    clean = write_records(records_of())
    resaved = clean.decode().replace("\n", "\r\n").encode(encoding)
    addresses = {
        (await upload(client, each, allow_redirects=False)).headers["Location"] for each in (clean, resaved)
    }
    (address,) = addresses
    page = (await client.call("GET", address)).content.decode()
    assert "Verified" in page and HOSTILE not in page
    assert (await client.call("GET", f"{address}/replay.jsonl")).content == clean


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (b"", 400, "Это не запись партии"),
        (b'{"seq": 1}\n', 400, "Строка 1 в файле повреждена"),
        (write_records(records_of())[:-20], 400, f"Строка {len(records_of())} в файле повреждена"),
        (write_records(records_of()[1:]), 422, "первая запись"),
        (b" " * (MAX_UPLOAD_BYTES + 1), 413, "больше 4 МБ"),
    ],
    ids=["empty", "other JSON", "torn", "headless", "huge"],
)
async def test_a_bad_file_is_refused_in_the_readers_language(client, content, status, words):
    reply = await upload(client, content, params=RUSSIAN)
    assert reply.status == status
    assert words in trouble_in(reply)


async def test_a_scoresheet_opens_as_a_cardboard_game_or_names_its_bad_line(client):
    sheet = write_scoresheet(recording(names=("Лиса", "Ёж")).events, "ru")
    page = (await upload(client, sheet.encode("cp1251", "replace"))).content.decode()
    assert "On cardboard" in page and "Legal" in page and "Verified" not in page
    reply = await upload(client, f"{sheet}чепуха\n".encode())
    assert reply.status == 422
    assert trouble_in(reply).startswith(f"Line {len(sheet.splitlines()) + 1} of the scoresheet")


@pytest.mark.slow
async def test_a_file_of_too_many_records_is_refused(client):
    records = annotated(*[ClockRestarted()] * (MAX_VIEWED_RECORDS + 1 - len(records_of())))
    assert (await upload(client, write_records(records[:-1]))).status == 200
    assert (await upload(client, write_records(records))).status == 413


async def test_a_form_with_no_file_is_refused(client):
    broken = [
        aiohttp.BytesPayload(body, content_type=f"multipart/form-data{boundary}")
        for body, boundary in ((b"x", ""), (b"x", "; boundary=b"), (b"--b\r\n\r\ncut", "; boundary=b"))
    ]
    replies = [await client.call("POST", "/watch", data=data) for data in (None, {"file": "x"}, *broken)]
    for reply in (*replies, await upload(client, b"x", name="other")):
        assert (reply.status, trouble_in(reply)) == (400, "No file arrived. Choose one and try again.")


async def test_few_uploads_may_wait_to_be_read(client):
    content = write_records(records_of())
    async with filled(client.workers.process_queue, WAITING_UPLOADS):
        assert (await upload(client, content)).status == 429
    assert (await upload(client, content)).status == 200


async def test_exports_do_not_wait_without_end(client):
    address = f"/watch/file/{client.app[UPLOADED_FILES].put(records_of())}/page.html"
    async with filled(client.workers.thread_queue, WAITING_EXPORTS):
        assert (await client.call("GET", address)).status == 429
    assert (await client.call("GET", address)).status == 200


async def test_the_publics_work_holds_up_no_running_games_viewer(client):
    game, file = await client.new_game(), client.app[UPLOADED_FILES].put(records_of())
    async with filled(client.workers.thread_queue, WAITING_PAGES):
        assert (await client.call("GET", f"/watch/file/{file}")).status == 429
        assert (await client.call("GET", f"/watch/{game.id}/reel")).status == 200


async def test_uploads_have_a_rate(client):
    replies = [await upload(client, b"") for _ in range(UPLOADS_PER_ADDRESS.burst * 2)]
    assert {reply.status for reply in replies} == {400, 429}
