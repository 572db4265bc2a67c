"""Questions for the list of games."""

from collections.abc import Sequence

from msgspec.structs import replace

from projections.listing import Listing
from projections.read_models.disputes import DISPUTES
from projections.read_models.games import GAME_LIST
from server.games.live_game import SEATINGS
from server.identity.people import REAL_NAMES, TYPED_NAMES
from server.store.base import Store
from server.store.in_batches import select_among


async def newest_games(
    store: Store,
    limit: int,
    *,
    status: str | None = None,
    with_private: bool = False,
    only_driven: bool = False,
    before: tuple[int, str] | None = None,
) -> list[Listing]:
    """`before` is the `created_at` and `id` of the last game on the page before."""
    conditions = {
        "status = ?": status,
        "NOT private": not with_private,
        "driven": only_driven,
        "(created_at, id) < (?, ?)": before,
    }
    where = " AND ".join(condition for condition, applies in conditions.items() if applies) or "true"
    parameters = [*([status] if status else ()), *(before or ()), limit]
    return await store.select(
        GAME_LIST, f"WHERE {where} ORDER BY created_at DESC, id DESC LIMIT ?", *parameters
    )


async def newest_games_of(store: Store, tournaments: Sequence[str], limit: int) -> list[Listing]:
    where, bounds = of_tournaments("id", tournaments)
    return await store.select(
        GAME_LIST, f"WHERE {where} ORDER BY created_at DESC, id DESC LIMIT ?", *bounds, limit
    )


def of_tournaments(column: str, tournaments: Sequence[str]) -> tuple[str, list[str]]:
    """A condition on a column of games' ids, and its parameters. Such an id begins with its tournament's."""
    where = " OR ".join([f"{column} LIKE ?"] * len(tournaments)) or "false"
    return f"({where})", [f"{each}-%" for each in tournaments]


async def ended_games(store: Store) -> list[str]:
    """Their ids, the newest first."""
    rows = await store.query("SELECT id FROM games WHERE status = 'ended' ORDER BY created_at DESC, id DESC")
    return [str(id) for (id,) in rows]


async def count_open_games(store: Store, updated_since: int) -> int:
    query = "SELECT count(*) FROM games WHERE status = 'playing' AND updated_at >= ?"
    [(count,)] = await store.query(query, updated_since)
    return int(count)


async def listings_of(store: Store, ids: Sequence[str]) -> list[Listing]:
    return await select_among(store, GAME_LIST, ids)


async def flagged_among(store: Store, ids: Sequence[str]) -> set[str]:
    return {dispute.game for dispute in await select_among(store, DISPUTES, ids)}


async def with_typed_names(store: Store, listings: list[Listing], real_names: bool = False) -> list[Listing]:
    """`real_names` are for the organiser and the event's own arbiters."""
    seatings = await SEATINGS.get_many(store, [listing.id for listing in listings])
    people = [person for seats in seatings.values() for person in seats if person]
    names = await TYPED_NAMES.get_many(store, people)
    if real_names:
        names |= await REAL_NAMES.get_many(store, people)

    def shown(listing: Listing) -> tuple[str, ...]:
        seats = zip(seatings[listing.id], listing.players, strict=True)
        return tuple(names.get(person or "", nickname) for person, nickname in seats)

    return [replace(listing, players=shown(listing)) for listing in listings]
