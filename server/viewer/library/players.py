"""Finds a person's games. The vault's own index of names loses one in the commit that erases it."""

from collections.abc import Iterable, Sequence

from projections.read_models.library import TAGS, tag
from server.games.live_game import SEATINGS
from server.identity.members import entries_of
from server.identity.name_search import plain
from server.identity.players import person_id
from server.store.base import Store
from server.store.vault import VaultKind

_MOST_SEATS = 4


async def tags_of_nickname(store: Store, typed: str) -> list[str]:
    start = tag("player", "")
    tags = await _distinct(store, TAGS.name, "tag", after=start, where="tag < 'player;'")
    return _fitting(typed, {each: each.removeprefix(start) for each in tags})


async def games_of_name(store: Store, typed: str, kinds: Iterable[VaultKind[str]]) -> set[str]:
    people: list[str] = []
    for kind in kinds:
        stored = await _distinct(store, "vault", "value", after="", where=f"kind = '{kind.kind}'")
        fitting = _fitting(typed, kind.decoded({value: value for value in stored}))
        people += await store.vault_keys(kind.kind, fitting) if fitting else []
    return await _games_of(store, people)


async def games_of_member(store: Store, member: str) -> set[str]:
    return await _games_of(store, [person_id(*holder) for holder in await entries_of(store, member)])


def _fitting(typed: str, names: dict[str, str]) -> list[str]:
    """The keys of the names that have every typed word."""
    words = plain(typed).split()
    return [key for key, name in names.items() if all(map(plain(name).__contains__, words))]


async def _games_of(store: Store, people: Sequence[str]) -> set[str]:
    games: set[str] = set()
    for seat in range(_MOST_SEATS) if people else ():
        games.update(await store.vault_keys(SEATINGS.kind, people, seat))
    return games


async def _distinct(store: Store, table: str, column: str, after: str, where: str) -> list[str]:
    """Each value is one step in the column's index, however many rows have it."""
    next_after = f"SELECT min({column}) FROM {table} WHERE {where} AND {column} >"
    query = f"""
        WITH RECURSIVE seen (found) AS (
            {next_after} ? UNION ALL SELECT ({next_after} found) FROM seen WHERE found IS NOT NULL
        )
        SELECT found FROM seen WHERE found IS NOT NULL
    """
    return [found for (found,) in await store.query(query, after)]
