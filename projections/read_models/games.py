"""The list of games. Start-up finds the running clocks and bots in it."""

from collections.abc import Sequence

from projections.listing import LISTED_EVENTS, Listing, listing_of
from projections.read_models.model import Index, News, ReadModel, Table

GAME_LIST = Table(
    "games",
    Listing,
    key=("id",),
    columns=("status", "created_at", "updated_at", "private", "driven"),
    indexes=(
        Index("games_by_age", ("created_at", "id")),
        Index("games_by_status", ("status", "created_at", "id")),
        Index("games_driven", ("created_at", "id"), where="driven"),
    ),
    whole="listing",
)


def fold(rows: Sequence[Listing], news: News) -> list[Listing]:
    return [listing_of(news.created, news.state, news.created_at, news.entries[-1].time)]


MODEL = ReadModel("games", 2, "game", LISTED_EVENTS, (GAME_LIST,), fold, in_commit=True)
