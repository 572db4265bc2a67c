"""Finished games to read, check and store, played by the random bot with the default options."""

import asyncio
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from domain.events import GameCreated
from domain.evolve import Event
from domain.scenario import Entrant, Scenario
from domain.state import State
from projections.listing import listing_of
from projections.read_models.games import GAME_LIST
from replays.game_records import event_of, seal_game
from replays.record import EMPTY_CHAIN, Record
from server.bots.match import play_out
from server.games.live_game import SEATINGS
from server.identity.people import Person, new_id, new_token
from server.store import open_store
from server.store.base import GAME_STREAMS, Rows, Write

DISTINCT_GAMES = 50
GAMES_A_COMMIT = 100


class Played(NamedTuple):
    records: list[Record]
    events: list[Event]
    state: State


@cache
def played(number: int) -> Played:
    players = (Entrant("Лиса", bot="random"), Entrant("Otter", bot="random"))
    game = play_out(Scenario(players, f"benchmark {number}"))
    records = game.records()
    return Played(records, [event_of(record) for record in records], game.state)


async def store_games(database: Path, numbers: range) -> None:
    async with open_store(str(database)) as store:
        for start in range(0, len(numbers), GAMES_A_COMMIT):
            batch = numbers[start : start + GAMES_A_COMMIT]
            await asyncio.gather(*(store.write(_as_a_server_game(number)) for number in batch))


def _as_a_server_game(number: int) -> Write:
    """One of the distinct games under a new id, with its own hash chain, listing and tokens."""
    _, (first, *rest), state = played(number % DISTINCT_GAMES)
    assert isinstance(first, GameCreated)
    game_id, persons = new_id(), (new_id(), new_id())
    created = replace(first, origin="server", game=game_id)
    return Write(
        GAME_STREAMS + game_id,
        seal_game([created, *rest], EMPTY_CHAIN, number, str(created.seed)),
        rows=[Rows(GAME_LIST, game_id, [listing_of(created, state, number, number)])],
        entries=[SEATINGS.entry(game_id, persons), *(new_token(Person(person))[1] for person in persons)],
    )
