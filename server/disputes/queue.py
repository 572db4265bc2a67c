"""The order of the arbiters' queue."""

from collections import Counter
from collections.abc import Iterable

from projections.read_models.disputes import DISPUTES, Dispute
from server.games.game_list import of_tournaments
from server.identity.people import Person
from server.store.base import Store

FLAGS_OF_A_GAME_IN_FRONT = 3


async def waiting(store: Store, reader: Person) -> list[Dispute]:
    reach, games = _reach_of(reader)
    clauses = f"WHERE verdict IS NULL AND {reach} ORDER BY time, game, seq"
    return in_order(await store.select(DISPUTES, clauses, *games))


async def settled(store: Store, reader: Person, limit: int) -> list[Dispute]:
    """The newest first."""
    reach, games = _reach_of(reader)
    clauses = f"WHERE verdict IS NOT NULL AND {reach} ORDER BY time DESC, game, seq LIMIT ?"
    return await store.select(DISPUTES, clauses, *games, limit)


def _reach_of(arbiter: Person) -> tuple[str, list[str]]:
    return of_tournaments("game", arbiter.events) if arbiter.scope else ("true", [])


def in_order(oldest_first: Iterable[Dispute]) -> list[Dispute]:
    """Tournaments first, then the oldest. A game's many flags go behind, so that they bury nobody else's."""
    counts: Counter[str] = Counter()
    ranked = []
    for dispute in oldest_first:
        counts[dispute.game] += 1
        ranked.append(((not dispute.in_tournament, counts[dispute.game] > FLAGS_OF_A_GAME_IN_FRONT), dispute))
    return [dispute for _rank, dispute in sorted(ranked, key=lambda pair: pair[0])]
