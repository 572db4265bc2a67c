"""Finds a person's games. Names can be erased, so they are looked up in the vault and never indexed."""

from collections.abc import Iterable

from server.games.live_game import SEATINGS
from server.identity.members import entries_of
from server.identity.name_search import plain
from server.identity.players import person_id
from server.store.base import Store
from server.store.vault import VaultKind
from server.viewer.library import index


async def nicknames_like(store: Store, typed: str) -> list[str]:
    return list(_fitting(typed, await index.nicknames(store)))


async def games_of_name(store: Store, typed: str, kinds: Iterable[VaultKind[str]]) -> set[str]:
    people: set[str] = set()
    for kind in kinds:
        names = await kind.list(store)
        fitting = _fitting(typed, set(names.values()))
        people.update(person for person, name in names.items() if name in fitting)
    return await _games_of(store, people)


async def games_of_member(store: Store, member: str) -> set[str]:
    return await _games_of(store, {person_id(*holder) for holder in await entries_of(store, member)})


def _fitting(typed: str, names: Iterable[str]) -> set[str]:
    words = plain(typed).split()
    return {name for name in names if all(map(plain(name).__contains__, words))}


async def _games_of(store: Store, people: set[str]) -> set[str]:
    """The ids of a tournament's players and games begin alike. A casual player may be in any game."""
    prefixes = {person[: person.find("-p") + 1] for person in people}
    games: set[str] = set()
    for prefix in [""] if "" in prefixes else prefixes:
        seatings = await SEATINGS.list(store, prefix)
        games.update(game for game, seats in seatings.items() if not people.isdisjoint(seats))
    return games
