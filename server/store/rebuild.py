"""Makes the derived tables again from the log."""

from domain.events import GameCreated
from projections.listing import LISTED_EVENTS, Listing, listing_of
from replays.history import moments
from replays.record import Record
from server.store.base import GAME_STREAMS, Store


async def rebuild(store: Store) -> int:
    """Returns the number of games."""
    listings = [_listing(await store.read(stream)) async for stream in store.streams(GAME_STREAMS)]
    await store.replace_listings(listings)
    return len(listings)


def _listing(records: list[Record]) -> Listing:
    first, *_ = listed = [moment for moment in moments(records) if isinstance(moment.event, LISTED_EVENTS)]
    assert isinstance(first.event, GameCreated)
    return listing_of(first.event, listed[-1].state, first.record.time, listed[-1].record.time)
