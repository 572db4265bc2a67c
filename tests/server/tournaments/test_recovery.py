"""The log of the tournament and the logs of its games are written apart. A crash can fall between them."""

import random

import pytest

from domain.commands import Resign
from domain.tournament import commands as do
from replays.archive.verify import verify_archive
from server.store.base import Unavailable
from server.tournaments.commands import Change
from server.tournaments.reconciler import TOURNAMENT
from server.tournaments.service import TOURNAMENTS
from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.client import eventually, server_here
from tests.support.process import ORGANISER_TOKEN, wait_until


async def commit_and_tell_nobody(client, cup, command):
    commands = client.app[TOURNAMENTS].commands
    commands.cache.listeners.clear()
    await commands.append(await commands.cache.get(cup.id), lambda _: Change(command), "organiser")


async def test_a_round_that_started_just_before_a_crash_gets_its_games(tmp_path):
    async with server_here(tmp_path / "db") as client:
        cup = await Cup.create(client, 4)
        await commit_and_tell_nobody(client, cup, do.StartRound(1))
        assert await client.store.streams_page("game/", "") == []
    async with server_here(tmp_path / "db") as cup.client:
        await first_seat_wins(cup.game((await cup.tables())[1]))


async def test_a_game_that_ended_just_before_a_crash_counts(tmp_path):
    async with server_here(tmp_path / "db") as client:
        cup = await Cup.create(client)
        (game,) = await cup.start(1)
        client.games.listeners.clear()
        await client.commands.give(await client.games.get(game.id), 1, Resign())
        assert await cup.points() == {1: 0, 2: 0}
    async with server_here(tmp_path / "db") as cup.client:
        await cup.finished(1)
        assert await cup.points() == {1: 0, 2: 1}


async def test_a_result_waits_while_the_tournament_cannot_be_written(client, monkeypatch):
    cup = await Cup.create(client)
    (game,) = await cup.start(1)
    write = client.store.write

    async def failing(change):
        if change.stream.startswith("tournament/"):
            raise Unavailable("the disk is full")
        await write(change)

    with monkeypatch.context() as patch:
        patch.setattr(client.store, "write", failing)
        await first_seat_wins(game)
        assert (await cup.ask("pause")).refusal == (503, "unavailable")
        assert not (await cup.get())["rounds"][0]["finished"]
    await cup.finished(1)
    assert await cup.points() == {1: 1, 2: 0}


@pytest.mark.slow
def test_a_tournament_killed_again_and_again_ends_in_an_archive_that_verifies(server):
    def call(method, path, body=None):
        return server.call(method, f"/api/tournaments{path}", body, ORGANISER_TOKEN)[1]

    settings = {"rounds": 4, "options": {"rounds": 2}, "round_start": "after_previous", "break_seconds": 0}
    cup = "/" + call("POST", "", {"settings": settings})["id"]
    call("POST", f"{cup}/players", {"players": [{"bot": "random"}] * 8})
    seq = call("POST", f"{cup}/commands", {"type": "start_round", "round": 1})["seq"]
    for step in random.Random(1).sample(range(1, 20), 2):
        wait_until(
            lambda later=seq + step: (view := call("GET", cup))["seq"] >= later or view["phase"] == "closed"
        )
        seq = call("GET", cup)["seq"]
        server.restart()
        assert call("GET", cup)["seq"] >= seq
    wait_until(lambda: call("GET", cup)["phase"] == "closed")
    assert verify_archive(call("GET", f"{cup}/archive")).games == 16


async def test_a_pause_that_a_dead_process_left_behind_is_lifted(client):
    cup = await Cup.create(client)
    (game,) = await cup.start(1)
    live = await client.games.get(game.id)
    await client.commands.pause(live, TOURNAMENT)
    for notice in client.cluster.on_change:
        notice()

    async def resumed():
        return not live.state.paused

    await eventually(resumed)
