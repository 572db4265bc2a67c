"""What a large tournament costs, counted in work and never in time."""

import asyncio
import io
import sys
from collections import Counter
from contextlib import contextmanager
from functools import partial, reduce
from operator import and_
from zipfile import ZipFile

import pytest

from domain.limits import WAITING_PAGES
from replays.archive.files import ArchiveReader, ArchiveWriter
from replays.files import read_records
from server.club.service import CLUB
from server.store.base import GAME_STREAMS
from server.store.keys import FOLLOWERS
from server.tournaments.championships import service as championships
from server.tournaments.phones import ANSWERED_AT_ONCE, Phones
from server.tournaments.service import TOURNAMENTS
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.server.tournaments.test_championships import ROSTER, Championship
from tests.support.client import eventually, server_here
from tests.support.club import type_round
from tests.support.process import ORGANISER_TOKEN, ROOT
from tests.support.queues import filled, holds, indexed


@contextmanager
def lines_run():
    """How often the event loop runs each line of the product, by its function and number."""
    lines = Counter()
    packages = tuple(str(ROOT / name) for name in ("domain", "projections", "replays", "server"))

    def count(frame, event, argument):
        lines[frame.f_code.co_qualname, frame.f_lineno] += 1
        return count

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: count if frame.f_code.co_filename.startswith(packages) else None)
    try:
        yield lines
    finally:
        sys.settrace(before)


def spy_on(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)

    def noting(*arguments, **options):
        calls.append(arguments)
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, noting)
    return calls


@pytest.mark.slow
@pytest.mark.parametrize("cardboard", [False, True])
async def test_a_result_and_a_card_cost_the_same_in_a_small_and_a_large_field(client, cardboard):
    async def costs(players):
        cup = await Cup.create(client, players, cardboard=cardboard, round_start="after_previous")
        await cup.start(1)
        first = range(1, players // 2 - 3)
        await asyncio.gather(*(cup.do("enter_result", round=1, table=each, places=[1, 2]) for each in first))
        results, cards = [], []
        # The least of three, since the server's own ticks may fall into any one.
        for table in range(players // 2 - 3, players // 2):
            with lines_run() as lines:
                await cup.do("enter_result", round=1, table=table, places=[1, 2])
            results.append(lines)
        await cup.do("enter_result", round=1, table=players // 2, places=[1, 2])
        for player in (1, 2, 3):
            with lines_run() as lines:
                assert (await cup.as_player(player)).json["starts_at"]
            cards.append(lines)
        await cup.do("pause")
        return reduce(and_, results), reduce(and_, cards)

    for few, many in zip(await costs(10), await costs(160), strict=True):
        assert many.total() > 100
        # A look at every table would run some line 75 times more.
        assert {line: more for line, more in (many - few).items() if more >= 40} == {}


async def test_news_for_all_wakes_a_few_phones_at_a_time_and_misses_none():
    phones, awake, most, answered = Phones(1), set(), [], []

    async def follow(player):
        async with phones.news(player, 1, 60):
            awake.add(player)
            most.append(len(awake))
            await asyncio.sleep(0)
            awake.remove(player)
        answered.append(player)

    following = [asyncio.create_task(follow(player)) for player in range(1000)]
    await asyncio.sleep(0)
    phones.tell(None, 2)
    # Some that are woken already hang up, and some that are still in the queue.
    for task in following[::10]:
        task.cancel()
    await phones.told()
    assert len(most) == 900
    await asyncio.wait(following)
    assert len(answered) == 900
    assert 1 < max(most) <= ANSWERED_AT_ONCE


@pytest.mark.slow
async def test_an_announcement_shares_its_reads_of_the_vault(client, monkeypatch):
    cup = await Cup.create(client, 80)
    seq = (await cup.get())["seq"]
    phones = (await client.app[TOURNAMENTS].cache.get(cup.id)).phones
    waits = spy_on(monkeypatch, phones, "news")
    cards = asyncio.gather(*(cup.as_player(player, suffix=f"?after={seq}") for player in cup.cards))

    async def all_wait():
        return len(waits) == 80

    await eventually(all_wait)
    queries = spy_on(monkeypatch, client.store, "_query")
    await cup.do("announce", note="Обед")
    assert {card.json["messages"][0]["text"] for card in await cards} == {"Обед"}
    assert [card.json["player"]["name"] for card in cards.result()] == [c["name"] for c in cup.cards.values()]
    assert len(queries) < 40


async def test_phones_are_called_before_the_games_exist_and_grace_starts_with_the_game(client, monkeypatch):
    cup = await Cup.create(client, 20)
    live = await client.app[TOURNAMENTS].cache.get(cup.id)
    created = spy_on(monkeypatch, client.games, "create")
    calls = asyncio.gather(*(cup.as_player(each, suffix=f"?after={live.head.seq}") for each in cup.cards))
    async with live.reconciliation.steering:
        starting = asyncio.create_task(cup.do("start_round", round=1))
        seat = max((card.json["seat"] for card in await calls), key=lambda seat: seat["table"])
        assert created == []
        game = cup.game({"running_game": seat["game"], "players": seat["players"]})
        views = await asyncio.gather(game.view(), game.view())
        assert [view["clock"]["started"] for view in views] == [False, False]
        assert [call[2] for call in created] == [game.id]
    await starting
    assert len(created) == 10
    for id in live.state.games:
        held = await client.games.get(id)
        assert held.clock.deadline == held.created_at + 180_000


@pytest.mark.slow
async def test_idle_games_with_clocks_are_not_looked_at(client):
    async def lines_of_a_tick():
        with lines_run() as lines:
            await eventually(partial(has_ticked, lines))
        return lines.total() / ticks(lines)

    def ticks(lines):
        return sum(count for (function, _), count in list(lines.items()) if function.endswith("._start_due"))

    async def has_ticked(lines):
        return ticks(lines) >= 20

    without_games = await lines_of_a_tick()
    await (await Cup.create(client, 200)).start(1)
    await indexed(client)
    await lines_of_a_tick()
    assert await lines_of_a_tick() < without_games + 10


async def test_an_archive_reads_only_what_is_new_and_equals_one_made_whole(client, monkeypatch):
    cup = await Cup.create(client, 8)
    games = await cup.start(1)
    for table in (1, 2, 3):
        await cup.do("stop_games", round=1, table=table)
    await cup.verified()
    packed_to = (await cup.get())["seq"]
    await first_seat_wins(games[3])
    await cup.finished(1)
    await cup.do("announce", note="Обед")

    reads = spy_on(monkeypatch, client.store, "read")
    content = (await cup.call("GET", "/archive", token=None)).content
    # The chain is checked from the last record that was packed.
    assert reads == [(f"tournament/{cup.id}", packed_to - 1), (GAME_STREAMS + games[3].id, 0)]

    assert ZipFile(io.BytesIO(content)).testzip() is None
    whole = ArchiveWriter(ArchiveReader(content).stream())
    for game in games:
        whole.add_game(game.id, read_records((await game.call("GET", "/replay")).content))
    assert content == whole.finish()
    await cup.verified()


async def test_the_organiser_of_a_closed_event_does_not_wait_behind_the_public(tmp_path):
    async with server_here(tmp_path / "db") as client:
        cup = await Cup.create(client, 60, cardboard=True, rounds=1)
        await cup.start(1)
        for table in range(1, 31):
            await cup.do("enter_result", round=1, table=table, places=[1, 2])
        await cup.do("close")
    async with server_here(tmp_path / "db") as cup.client:
        queue, page = cup.client.workers.thread_queue, f"/tournaments/{cup.id}"
        # The arbiters' queue reads the tournament first, among the public's jobs.
        assert (await cup.client.call("GET", "/api/disputes", token=ORGANISER_TOKEN)).status == 200
        await indexed(cup.client)
        await holds(queue, 0)
        async with filled(queue, WAITING_PAGES, 2):
            public = asyncio.gather(
                *(cup.call("GET", each, token=None) for each in ("", "/standings", "/archive"))
            )
            await holds(queue, 5)
            assert (await cup.client.call("GET", page + "/print/diplomas")).status == 200
            diplomas = await cup.client.call("GET", page + "/sheets/diplomas", token=ORGANISER_TOKEN)
            assert "Иванова" in diplomas.content.decode()
            archive = (await cup.call("GET", "/archive")).content
            assert not public.done()
        assert (await public)[2].content == archive


async def test_a_championships_spectators_share_one_table_of_schools(client, monkeypatch):
    championship = await Championship.create(client, cardboard=True)
    await championship.enter(ROSTER)
    calls = spy_on(monkeypatch, championships, "school_table")

    async def schools_points():
        replies = await asyncio.gather(*(championship.call("GET") for _ in range(5)))
        return {sum(row["points"] for row in reply.json["schools"]) for reply in replies}

    assert (await schools_points(), len(calls)) == ({0}, 1)
    await type_round(championship.sections[-1], 1)
    assert (await schools_points(), len(calls)) == ({1}, 2)


async def test_a_crowd_at_a_seasons_table_shares_its_looks_at_the_store(client, monkeypatch):
    histories, calls = (
        client.app[CLUB].read._histories,
        spy_on(monkeypatch, client.app[FOLLOWERS], "catch_up"),
    )
    await asyncio.gather(*(histories.latest() for _ in range(20)))
    # The first caller's, and one for all who came during it.
    assert len(calls) == 2
