"""Finds a person's games. Names can be erased, so they are looked up in the vault and never indexed."""

from collections.abc import Iterable, Mapping

from projections.read_models.library import tag
from server.games.live_game import SEATINGS
from server.identity.name_search import plain
from server.store.base import Store
from server.store.vault import VaultKind
from server.viewer.library import index


async def games_of_name(store: Store, typed: str, kinds: Iterable[VaultKind[str]]) -> set[str]:
    """Where every word is in one player's nickname, or in their name of one of the `kinds`."""
    words = plain(typed).split()

    def fits(name: str) -> bool:
        name = plain(name)
        return all(word in name for word in words)

    nicknames = filter(fits, await index.nicknames(store))
    games = set(await index.games_tagged(store, [tag("player", each) for each in nicknames]))
    people = {person for kind in kinds for person, name in (await kind.list(store)).items() if fits(name)}
    return games | _seating(await SEATINGS.list(store), people) if people else games


def _seating(seatings: Mapping[str, tuple[str | None, ...]], people: set[str]) -> set[str]:
    return {game for game, seats in seatings.items() if not people.isdisjoint(seats)}
