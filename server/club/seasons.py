"""Making and changing seasons."""

from msgspec.structs import asdict, replace

from domain.limits import MOST_SEASONS
from domain.refusal import Refusal
from domain.value import given
from projections.club.seasons import Season
from server.club.schemas import NewSeason, SeasonPatch
from server.identity.people import new_id
from server.identity.seasons import SEASONS, known_season
from server.runtime.background import now_ms
from server.store.base import Store
from server.tournaments.enrolment import visible


async def create_season(store: Store, wanted: NewSeason) -> Season:
    if len(await SEASONS.list(store)) >= MOST_SEASONS:
        raise Refusal("too_many_seasons", f"A club takes at most {MOST_SEASONS} seasons.")
    return await _put(store, Season(new_id(), now_ms(), **asdict(wanted)))


async def change_season(store: Store, id: str, wanted: SeasonPatch) -> Season:
    return await _put(store, replace(await known_season(store, id), **given(wanted)))


async def _put(store: Store, season: Season) -> Season:
    if list(season.place_points) != sorted(season.place_points, reverse=True):
        raise Refusal("place_points_rise", "A lower place cannot earn more than a higher one.")
    season = replace(season, title=visible(season.title, "title"))
    await SEASONS.put(store, season.id, season)
    return season
