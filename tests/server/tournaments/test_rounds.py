import asyncio

from domain.annotations import Official, Ruled, VaultRef
from server.runtime.background import now_ms
from tests.server.tournaments.cup import Cup, first_seat_wins


async def test_a_lesson_from_the_roster_to_the_archive(client):
    cup = await Cup.create(client, 5, rounds=2)
    preview = await cup.get("/pairing")
    for game in await cup.start(1):
        await game.play_out()
    assert [table["players"] for table in await cup.finished(1)] == preview["tables"]
    await cup.enter({"name": "Опоздавший"})
    await cup.do("enter_result", round=1, table=1, places=[2, 1], note="Typed wrong")
    games = await cup.start(2)
    assert len(games) == 3
    assert (await cup.ask("close")).refusal == (409, "games_running")
    for game in games:
        await first_seat_wins(game)
    await cup.do("close")
    assert (await cup.get("/standings"))["final"]
    assert sum((await cup.points()).values()) == 6
    assert "6 players, 2 rounds, 5 games; the standings are final" in (await cup.verified()).describe()


async def test_many_presses_at_once_start_the_round_once(client):
    cup = await Cup.create(client, 4)
    await asyncio.gather(*(cup.do("start_round", round=1) for _ in range(5)))
    assert len((await client.call("GET", "/api/games")).json["games"]) == 2


async def test_a_round_taken_back_stops_its_games_and_counts_for_nothing(client):
    cup = await Cup.create(client, 4)
    won, running = await cup.start(1)
    await first_seat_wins(won)
    await cup.do("take_back_round", round=1)
    assert (await running.view())["status"] == "ended"
    assert {game.id for game in await cup.start(1)}.isdisjoint({won.id, running.id})
    assert not any((await cup.points()).values())
    assert (await cup.verified()).games == 2


async def test_the_absent_forfeit_after_the_grace_period(client):
    cup = await Cup.create(client, 3, grace_seconds=1)
    # A bot is always in time, however slow the machine.
    await cup.enter({"bot": "random"})
    await cup.do("set_pairing", round=1, tables=[[1, 4], [2, 3]])
    await cup.do("start_round", round=1)
    assert [table["result"]["absent"] for table in await cup.finished(1)] == [[1], [1, 2]]
    assert await cup.points() == {1: 0, 2: 0, 3: 0, 4: 1}
    assert (await cup.verified()).games == 2


async def test_the_control_page_names_who_holds_a_table_up(client):
    cup = await Cup.create(client, 4)
    game, _ = await cup.start(1)
    await cup.do("use_cardboard", round=1, table=2)
    await game.give(1, "default")
    first, second = (await cup.get("/control"))["tables"]
    assert (first["state"], first["holding_up"]) == ("arriving", [3])
    assert second["state"] == "cardboard"


async def test_one_who_leaves_loses_the_game_in_progress(client):
    cup = await Cup.create(client)
    await cup.start(1)
    await cup.do("disqualify", player=1)
    assert await cup.points() == {1: 0, 2: 1}


async def test_the_bell_stops_every_game_and_starts_no_round(client):
    cup = await Cup.create(client, 4, round_start="after_previous", break_seconds=0)
    games = await cup.start(1)
    await cup.do("stop_games", round=1)
    assert [(await game.view())["status"] for game in games] == ["ended", "ended"]
    view = await cup.get()
    assert (view["next_round"], view["starts_at"]) == (2, None)


async def test_the_pause_for_all_leaves_an_arbiters_own_pause_alone(client):
    cup = await Cup.create(client, 4)
    disputed, other = await cup.start(1)
    await disputed.call("POST", "/pause", seat="organiser")
    await cup.do("pause")
    assert (await other.give(1, "default")).refusal == (409, "paused")
    await cup.do("resume")
    assert [(await game.view())["paused"] for game in (disputed, other)] == [True, False]


async def test_rounds_start_at_their_time_and_after_each_other_up_to_the_close(client):
    cup = await Cup.create(client, 0, rounds=2, round_start="after_previous", break_seconds=0)
    await cup.enter(*[{"bot": "random"}] * 4)
    await cup.do("schedule_round", round=1, at=(at := now_ms() + 300))
    view = await cup.until(lambda view: view["phase"] == "closed")
    assert view["rounds"][0]["started"] >= at
    assert (await cup.verified()).games == 4


async def test_a_ruling_reaches_the_bracket_and_the_organiser_is_asked(client):
    cup = await Cup.create(client, 4, format="knockout")
    semi_finals = await cup.start(1)
    for game in semi_finals:
        await first_seat_wins(game)
    await cup.finished(1)
    assert [(await cup.as_player(player)).json["eliminated"] for player in (1, 4)] == [False, True]
    (final,) = await cup.start(2)
    ruling = Ruled(Official("a", "Owl"), "changed", VaultRef("r", "00"), places=(2, 1))
    await client.games.annotate(await client.games.get(semi_finals[0].id), lambda: ruling)
    view = await cup.until(lambda view: view["bracket_questions"])
    assert view["bracket_questions"] == [{"round": 1, "table": 1, "winner": 4, "advanced": 1}]
    await cup.do("settle_bracket", round=1, table=1, choice="seat_again")
    assert (await final.view())["status"] == "ended"
    assert (await cup.as_player(4)).json["seat"]["players"] == [4, 2]
    assert (await cup.verified()).games == 3


async def test_a_prize_event_is_sealed_and_becomes_final_after_its_appeals(client):
    cup = await Cup.create(client, 2, "prize", rounds=1, appeal_seconds=1)
    for player in (1, 2):
        await cup.as_player(player, "POST", "/check-in")
    (game,) = await cup.start(1)
    assert (await game.records())[0]["data"]["tournament"]["sealed"]
    frozen = await cup.call("PATCH", "/settings", {"settings": {"rounds": 2}})
    assert frozen.refusal == (409, "regulations_frozen")
    await first_seat_wins(game)
    await cup.as_player(2, "POST", "/appeals", {"round": 1, "note": "I tapped by mistake"})
    await cup.do("close")
    view = await cup.until(lambda view: view["now"] > view["appeals_until"])
    assert (view["phase"], view["appeals"][0]["text"]) == ("appeals", "I tapped by mistake")
    await cup.do("answer_appeal", appeal=1, note="The result stands")
    await cup.until(lambda view: view["phase"] == "closed")
    assert (await cup.as_player(2)).json["appeals"][0]["answer"] == "The result stands"


async def test_a_cardboard_table_takes_a_result_and_a_scoresheet(client):
    cup = await Cup.create(client, 2, cardboard=True)
    assert await cup.start(1) == []
    attached = await cup.call("PUT", "/rounds/1/tables/1/scoresheet", {"text": "Аня выиграла"})
    assert attached.json["problem"]
    assert await cup.get("/rounds/1/tables/1/scoresheet") == {"text": "Аня выиграла"}
    await cup.do("enter_result", round=1, table=1, places=[1, 1])
    assert (await cup.ask("break_tie", players=[2], method="lot")).refusal == (409, "not_level")
    await cup.do("break_tie", players=[2, 1], method="play_off")
    assert [row["player"] for row in (await cup.get("/standings"))["rows"]] == [2, 1]


async def test_a_large_field_is_paired_in_another_process_as_the_check_pairs_it(client):
    cup = await Cup.create(client, 45, cardboard=True)
    await cup.start(1)
    assert len((await cup.verified()).state.rounds[0].tables) == 23
