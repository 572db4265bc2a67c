"""Finished games to read, check and store, played by the random bot with the default options."""

import asyncio
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from domain.events import GameCreated, TournamentTable
from domain.evolve import Event
from domain.scenario import Entrant, Scenario
from domain.state import State
from projections.listing import listing_of
from projections.read_models.games import GAME_LIST
from replays.game_records import event_of, seal_game
from replays.record import EMPTY_CHAIN, Record
from server.bots.match import play_out
from server.games.live_game import SEATINGS
from server.identity.nicknames import nickname
from server.identity.people import REAL_NAMES, Person, new_token
from server.identity.players import person_id
from server.store import open_store
from server.store.base import GAME_STREAMS, Rows, Write

DISTINCT_GAMES = 50
GAMES_A_COMMIT = 100
# A stored event has 24 players and 3 rounds, and its players come from a school of 240.
TABLES, GAMES_AN_EVENT, PUPILS = 12, 36, 240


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


def event_id(number: int) -> str:
    return f"{number:012x}"


def pupil(number: int) -> str:
    return f"Ученик {number % PUPILS:03}"


def nickname_of(name: str) -> str:
    return nickname("en", random=Random(name))


def _as_a_server_game(number: int) -> Write:
    """One of the distinct games under a new id, with its own hash chain, listing, tokens and real names."""
    _, (first, *rest), state = played(number % DISTINCT_GAMES)
    assert isinstance(first, GameCreated)
    event, in_event = divmod(number, GAMES_AN_EVENT)
    round, table = divmod(in_event, TABLES)
    game_id, players = f"{event_id(event)}-{in_event + 1}", (2 * table + 1, 2 * table + 2)
    names = {person_id(event_id(event), each): pupil(2 * TABLES * event + each - 1) for each in players}
    where = TournamentTable(event_id(event), round + 1, table + 1)
    entrants = tuple(Entrant(nickname_of(name), bot="random") for name in names.values())
    scenario = replace(first.scenario, players=entrants)
    created = replace(first, origin="server", game=game_id, tournament=where, scenario=scenario)
    return Write(
        GAME_STREAMS + game_id,
        seal_game([created, *rest], EMPTY_CHAIN, number, str(created.seed)),
        rows=[Rows(GAME_LIST, game_id, [listing_of(created, state, number, number)])],
        entries=[
            SEATINGS.entry(game_id, tuple(names)),
            *(new_token(Person(person))[1] for person in names),
            *(REAL_NAMES.entry(person, name) for person, name in names.items()),
        ],
    )
