"""Erasing a tournament's real names leaves none, wherever one was typed."""

from tests.server.tournaments.cup import Cup, first_seat_wins
from tests.support.process import ORGANISER_TOKEN

NAME = "Zvezdochkina"


async def test_an_erased_name_is_in_no_answer_and_no_file(client, tmp_path):
    async def post(game, path, body, token=ORGANISER_TOKEN):
        reply = await client.call("POST", f"/api/games/{game.id}{path}", body, token)
        assert reply.status == 201, reply.content
        return reply.json["seq"]

    async def dispute(game, verdict):
        flag = await post(game, "/flags", {"note": f"{NAME} peeked"}, game.tokens[2])
        await post(game, "/rulings", {"flag": flag, "reason": f"{NAME} did", **verdict})
        return flag

    cup = await Cup.create(client, players=0, preset="prize", appeal_seconds=0, check_in=False)
    await cup.enter({"name": NAME}, {"nickname": "Otter"})
    (taken_back,) = await cup.start(1)
    first_flag = await post(taken_back, "/flags", {"note": f"{NAME} is not here"}, taken_back.tokens[2])
    await cup.do("take_back_round", round=1, note=f"{NAME} came late")
    (game,) = await cup.start(1)
    for seat in (1, 2):
        await client.call("PUT", f"/api/games/{game.id}/seats/{seat}/name", {"name": NAME}, ORGANISER_TOKEN)
    await first_seat_wins(game)
    await cup.finished(1)
    await cup.do("enter_result", round=1, table=1, places=[1, 1], note=f"{NAME} agreed")
    await cup.do("announce", note=f"{NAME}, come to the desk")
    await cup.do("close")
    flag = await dispute(game, {"verdict": "changed", "places": [2, 1]})
    await cup.until(lambda view: view["held_rulings"])
    await cup.do("revise_standings", games=[game.id], note=f"The ruling on {NAME}")
    await cup.do("lodge_appeal", player=1, round=1, note=f"{NAME} objects")
    await cup.do("answer_appeal", appeal=1, note=f"No, {NAME}")
    casual = await client.new_game()
    await post(casual, "/flags", {"note": "Another game's note"}, casual.tokens[1])

    event, api = f"/api/tournaments/{cup.id}", f"/api/games/{game.id}"
    paths = [event + end for end in ("", "/standings", "/events", "/cards", "/export/standings.csv")]
    paths += [api + end for end in ("", "/flags", "/rulings", "/result")]
    paths += [f"/disputes/{game.id}/{flag}", f"/disputes/{taken_back.id}/{first_flag}"]
    asked = [(path, ORGANISER_TOKEN) for path in paths] + [("/api/card", cup.cards[1]["token"])]
    asked += [(api + "/rulings", None), (api + "/result", None), (event + "/standings", None)]

    async def naming():
        replies = {(path, token): await client.call("GET", path, token=token) for path, token in asked}
        assert {reply.status for reply in replies.values()} == {200}
        return [request for request, reply in replies.items() if NAME.encode() in reply.content]

    def is_stored():
        return any(NAME.encode() in file.read_bytes() for file in tmp_path.glob("parobots.db*"))

    assert await naming() == asked
    assert is_stored()
    await cup.call("DELETE", "/names")
    assert await naming() == []
    assert not is_stored()
    assert b"Another game's note" in (await casual.call("GET", "/flags", seat=1)).content
    assert len((await cup.verified()).state.revisions) == 1
