import asyncio
from functools import partial

from domain.limits import Rate
from domain.refusal import Refusal
from server.runtime.context import RUNTIME
from server.tournaments import cards
from server.tournaments.personal_data import PersonalData
from server.tournaments.service import TOURNAMENTS
from server.tournaments.sign_in import takes_codes
from tests.server.tournaments.cup import NAMES, Cup, first_seat_wins


async def sign_in(client, code, token=None, **more):
    return await client.call("POST", "/api/card/sign-in", {"code": code, **more}, token)


async def test_a_card_calls_its_player_to_each_game_and_to_no_other(client):
    cup = await Cup.create(client, 4)
    before = (await cup.as_player(1)).json
    assert before["seat"] is None
    waiting = asyncio.create_task(cup.as_player(1, suffix=f"?after={before['seq']}"))
    own, other = await cup.start(1)
    assert (await waiting).json["seat"]["game"] == own.id
    intruding = await client.call("POST", f"{other.path}/commands", {"type": "resign"}, cup.cards[1]["token"])
    assert intruding.refusal == (403, "forbidden")


async def test_a_code_is_read_as_children_type_it(client):
    card = (await Cup.create(client)).cards[2]
    typed = f" {card['code'][:3]}-{card['code'][3:6]} {card['code'][6:]}\n"
    assert (await sign_in(client, typed)).json["token"] == card["token"]


async def test_right_codes_are_not_limited_and_wrong_ones_are(client):
    code = (await Cup.create(client)).cards[1]["code"]
    assert {(await sign_in(client, code)).status for _ in range(30)} == {200}
    replies = await asyncio.gather(*(sign_in(client, str(guess)) for guess in range(60)))
    assert {reply.refusal for reply in replies} == {(409, "wrong_code"), (429, "too_fast")}


async def test_guessing_from_many_addresses_is_stopped_and_locks_out_no_room(client, monkeypatch):
    monkeypatch.setattr(cards, "WRONG_CODES_IN_ALL", Rate(5, 0))
    monkeypatch.setattr(cards, "LOCKOUT_SECONDS", 3600)
    cup = await Cup.create(client)
    desk, code = cards.Cards(client.store, client.people, client.app[RUNTIME]), cup.cards[1]["code"]

    async def outcome(typed, address):
        try:
            await desk.look_up(typed, address, partial(takes_codes, client.app[TOURNAMENTS]))
        except Refusal as refusal:
            return refusal.code
        return "signed in"

    school, stranger = "11.0.1.1", "11.0.2.1"
    assert await outcome(cup.cards[2]["code"], school) == "signed in"
    guesses = [await outcome("1", f"11.0.0.{number}") for number in range(8)]
    assert guesses == ["wrong_code"] * 6 + ["too_fast"] * 2
    assert await outcome(code, stranger) == "too_fast"
    assert await outcome(code, school) == await outcome(code, "192.168.1.7") == "signed in"


async def test_a_lost_card_is_replaced_in_the_middle_of_a_game(client):
    cup = await Cup.create(client)
    (game,) = await cup.start(1)
    lost = cup.cards[1]
    shared = (await sign_in(client, lost["code"], shared=True)).json["token"]
    new = (await cup.call("POST", "/players/1/card")).json
    for token in (lost["token"], shared):
        assert (await client.call("GET", game.path, token=token)).refusal == (401, "bad_token")
    assert (await sign_in(client, lost["code"])).refusal == (409, "wrong_code")
    game.tokens[1] = (await sign_in(client, new["code"])).json["token"]
    assert (await game.give(1, "default")).status == 200
    assert (await cup.get("/cards"))["cards"] == [new, cup.cards[2]]


async def test_a_shared_phone_gives_each_a_full_clock_for_one_round(client):
    cup = await Cup.create(client, program_seconds=100)
    assert (await sign_in(client, cup.cards[2]["code"], shared=True)).refusal == (409, "no_game_now")
    (game,) = await cup.start(1)
    guest, host = cup.cards[2], cup.cards[1]
    alone = await sign_in(client, guest["code"], guest["token"], shared=True)
    assert alone.refusal == (409, "not_your_opponent")
    assert (await sign_in(client, guest["code"], shared=True)).status == 200
    assert not (await cup.tables())[0]["shared_device"]
    game.tokens[2] = token = (await sign_in(client, guest["code"], host["token"], shared=True)).json["token"]
    await game.call("POST", "/clock/start", seat="organiser")
    clock = (await game.view())["clock"]
    assert (clock["total_ms"], list(clock["running"])) == (100_000, ["1"])
    assert (await client.call("POST", "/api/card/withdraw", token=token)).refusal == (403, "forbidden")
    await first_seat_wins(game)
    await cup.finished(1)
    (next_game,) = await cup.start(2)
    assert (await client.call("GET", next_game.path, token=token)).refusal == (403, "forbidden")
    assert (await client.call("GET", "/api/card", token=token)).refusal == (409, "sign_in_expired")
    for used, named in ((token, False), (guest["token"], True)):
        sheet = await client.call("GET", f"/tournaments/{cup.id}/sheets/take-home?player=2", token=used)
        assert (sheet.status, NAMES[1].encode() in sheet.content) == (200, named)


async def test_a_phone_sleeps_through_other_tables_results(client):
    cup = await Cup.create(client, 6)
    own, other, _ = await cup.start(1)
    after = f"?after={(await cup.as_player(1)).json['seq']}"
    await first_seat_wins(other)
    await cup.until(lambda view: view["rounds"][0]["tables"][1]["result"])
    waiting = asyncio.create_task(cup.as_player(1, suffix=after))
    await first_seat_wins(own)
    assert (await waiting).json["standing"]["rounds"][0]["kind"] == "played"


async def test_the_organiser_sees_who_has_signed_in(client):
    cup = await Cup.create(client, 3)
    for player in (1, 3):
        await cup.as_player(player)
    await cup.call("POST", "/players/1/card")
    assert (await cup.get("/control"))["signed_in"] == [3]


async def test_codes_stop_working_some_time_after_the_close(client, monkeypatch):
    cup = await Cup.create(client)
    await cup.do("close")
    assert (await sign_in(client, cup.cards[1]["code"])).status == 200
    monkeypatch.setattr("server.tournaments.sign_in.CODES_OUTLIVE_THE_CLOSE_MS", -1000)
    assert (await sign_in(client, cup.cards[1]["code"])).refusal == (409, "wrong_code")


async def test_a_latecomer_joins_the_class_and_the_club_as_they_are_spelt(client):
    cup = await Cup.create(client, 0)
    await cup.enter({"group": "5А", "club": "Школа 5"}, {"group": "10+"})
    await cup.enter({"group": "5 a", "club": "школа №5"}, {"group": "10"})
    standings = await cup.get("/standings")
    assert standings["groups"] == ["10", "10+", "5А"]
    assert {row["club"] for row in standings["rows"]} == {"Школа 5", ""}


async def test_a_name_entered_while_real_names_are_being_hidden_is_hidden_too(client, monkeypatch):
    cup = await Cup.create(client, 1, public_names="real")
    sweep = PersonalData.show_in_games

    async def sweep_then_enter(*arguments, **options):
        await sweep(*arguments, **options)
        if len(cup.cards) == 1:
            await cup.enter({"name": "Late Child"})

    monkeypatch.setattr(PersonalData, "show_in_games", sweep_then_enter)
    await cup.call("PATCH", "/settings", {"settings": {"public_names": "nicknames"}})
    (game,) = await cup.start(1)
    assert "Late Child" not in [player["name"] for player in (await game.view())["players"]]


async def test_signing_up_twice_with_one_key_enters_once(client):
    cup = await Cup.create(client, 0)

    def sign_up(name):
        return cup.call("POST", "/sign-up", {"name": name}, token=None, key="tap")

    assert (await sign_up("Зоя")).refusal == (409, "sign_up_closed")
    await cup.call("PATCH", "/settings", {"settings": {"sign_up": True}})
    first, second = await asyncio.gather(sign_up(" Зоя\u00a0К. "), sign_up("Зоя К."))
    assert first.json == second.json
    assert (await sign_up("Ия")).refusal == (409, "key_reused")
    assert [player["name"] for player in (await cup.get())["players"]] == ["Зоя К."]


async def test_a_message_reaches_the_phones_once(client):
    cup = await Cup.create(client)
    for _ in range(2):
        await cup.call("POST", "/commands", {"type": "announce", "note": "Перерыв!"}, key="once")
    assert [message["text"] for message in (await cup.as_player(2)).json["messages"]] == ["Перерыв!"]


async def test_no_real_name_reaches_the_public_or_the_log(client):
    cup = await Cup.create(client)
    (game,) = await cup.start(1)
    await cup.do("announce", note=f"{NAMES[0]}, come here")
    await cup.do("disqualify", player=1, note=f"{NAMES[0]} cheated")
    public = [(await cup.call("GET", path, token=None)).content for path in ("", "/standings", "/events")]
    public += [(await game.call("GET", path)).content for path in ("", "/replay")]
    assert not any(NAMES[0].encode() in content for content in public)
    assert NAMES[0] not in (await cup.as_player(2)).json["names"].values()
    assert (await cup.get("/standings"))["names"]["1"] == NAMES[0]
    assert f"{NAMES[0]} cheated" in (await cup.get("/events"))["notes"].values()


async def test_real_names_can_be_shown_corrected_hidden_and_erased(client, tmp_path):
    cup = await Cup.create(client, public_names="real")
    (game,) = await cup.start(1)

    async def shown():
        return (await cup.get(token=None))["players"][0]["name"], (await game.view())["players"][0]["name"]

    await cup.call("PUT", "/players/1/name", {"name": "Иванова Анна"})
    assert await shown() == ("Иванова Анна",) * 2
    await cup.call("PATCH", "/settings", {"settings": {"public_names": "nicknames"}})
    assert await shown() == (cup.cards[1]["nickname"],) * 2
    await cup.do("announce", note="Иванова, к доске")
    await cup.call("DELETE", "/names")
    assert (await cup.get())["players"][0]["name"] == cup.cards[1]["nickname"]
    assert not any("Иванова".encode() in file.read_bytes() for file in tmp_path.glob("parobots.db*"))
    assert len((await cup.verified()).state.players) == 2
