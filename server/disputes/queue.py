"""The order of the arbiters' queue."""

from collections import Counter
from collections.abc import Iterable

from projections.read_models.disputes import DISPUTES, Dispute
from server.store.base import Store

FLAGS_OF_A_GAME_IN_FRONT = 3


async def waiting(store: Store) -> list[Dispute]:
    return in_order(await store.select(DISPUTES, "WHERE verdict IS NULL ORDER BY time, game, seq"))


async def settled(store: Store, limit: int) -> list[Dispute]:
    """The newest first."""
    return await store.select(
        DISPUTES, "WHERE verdict IS NOT NULL ORDER BY time DESC, game, seq LIMIT ?", limit
    )


def in_order(oldest_first: Iterable[Dispute]) -> list[Dispute]:
    """Tournaments first, then the oldest. A game's many flags go behind, so that they bury nobody else's."""
    counts: Counter[str] = Counter()
    ranked = []
    for dispute in oldest_first:
        counts[dispute.game] += 1
        ranked.append(((not dispute.in_tournament, counts[dispute.game] > FLAGS_OF_A_GAME_IN_FRONT), dispute))
    return [dispute for _rank, dispute in sorted(ranked, key=lambda pair: pair[0])]
