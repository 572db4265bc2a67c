"""Whatever happens in a tournament, each game's own result comes to agree with its table."""

import random

import pytest

from tests.server.tournaments.cup import Cup
from tests.support.client import eventually
from tests.support.process import ORGANISER_TOKEN

PLACES = [[1, 2], [2, 1], [1, 1]]


async def games_of(cup):
    return (await cup.client.call("GET", "/api/games", None, ORGANISER_TOKEN)).json["games"]


async def act(cup, rng):
    """Many of these are refused, and that is part of the test."""
    view = await cup.get()
    round = len(view["rounds"])
    table = rng.choice(view["rounds"][-1]["tables"]) if round else {"number": 1, "running_game": None}
    at, games = {"round": round, "table": table["number"]}, sorted(each["id"] for each in await games_of(cup))
    if table["running_game"] and rng.random() < 0.5:
        game = cup.game(table)
        await game.give(1, "default")
        return await game.give(*rng.choice([(2, "default"), (2, "resign"), (1, "resign")]))
    if games and rng.random() < 0.35:
        verdict = rng.choice(["changed", "changed", "stands", "void"])
        body = {
            "verdict": verdict,
            "places": rng.choice(PLACES) if verdict == "changed" else None,
            "reason": "x",
        }
        return await cup.client.call("POST", f"/api/games/{rng.choice(games)}/rulings", body, ORGANISER_TOKEN)
    held = [each["game"] for each in view["held_rulings"]]
    commands = [
        ("start_round", {"round": round + 1, "accept_repeats": True}),
        ("enter_result", at | {"places": rng.choice(PLACES)}),
        ("enter_result", at | {"absent": [2]}),
        ("restart_table", at),
        ("withdraw", {"player": rng.randint(1, 2)}),
        ("return", {"player": rng.randint(1, 2)}),
        (rng.choice(["use_cardboard", "stop_games"]), at),
        ("take_back_round", {"round": round}),
        *[("close", {})] * 3,
        ("reopen", {}),
        *[("revise_standings", {"games": [game], "note": "x"}) for game in held * 4],
        *[("keep_standings", {"game": game, "note": "x"}) for game in held * 4],
    ]
    type, fields = rng.choice(commands if round else commands[:1] + commands[5:6])
    return await cup.ask(type, **fields)


async def disagreements(cup):
    state, found = (await cup.verified()).state, []
    for listing in await games_of(cup):
        game, own = state.games[listing["id"]], listing["result"]
        table = state.table_for(game)
        if own is None:
            agrees = table and table.running_game == game.id
        elif game.id in state.held_rulings:
            agrees = "held" in own["why"]
        elif table is None:
            agrees = (own["places"], own["why"]) == ([], ["set_aside"])
        elif game.id != table.deciding_game:
            agrees = "played_again" in own["why"] and len(set(own["places"])) < 2
        else:
            places = dict(zip(game.players, own["places"], strict=False))
            agrees = (
                table.result
                and places == dict(zip(table.players, table.result.outcome.places, strict=False))
                and {game.players[seat - 1] for seat in own["absent"]}
                == set(filter(table.was_absent, table.players))
                and not {"held", "played_again", "set_aside"}.intersection(own["why"])
            )
        if not agrees:
            found.append((game.id, own, table))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
async def test_once_the_server_is_quiet_every_game_agrees_with_its_table(client, seed):
    rng = random.Random(seed)
    settings = {"format": "knockout", "drawn_game": "replay"} if seed % 2 else {"rounds": 1}
    cup = await Cup.create(client, 2, **settings)

    async def agree():
        return not await disagreements(cup)

    for _ in range(40):
        assert (await act(cup, rng)).status < 500
        await eventually(agree)
    assert await games_of(cup)
