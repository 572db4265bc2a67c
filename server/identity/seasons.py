"""A club's seasons, and the events that each counts. They lie in the vault, as members do."""

from domain.refusal import Refusal
from projections.club.seasons import Season
from server.identity.members import new_links_version
from server.store.base import Store, VaultEntry, Write
from server.store.stream_cache import STREAM_ID
from server.store.vault import VaultKind

SEASONS = VaultKind("season", Season)
# By "{season}/{tournament}".
_EVENTS = VaultKind("season_event", bool)


async def known_season(store: Store, id: str) -> Season:
    season = await SEASONS.get(store, id) if STREAM_ID.fullmatch(id) else None
    if season is None:
        raise Refusal("not_found", "There is no such season.")
    return season


async def all_seasons(store: Store) -> list[Season]:
    """The latest first."""
    return sorted((await SEASONS.list(store)).values(), key=lambda each: (-each.created, each.id))


async def events_of(store: Store, season: str) -> list[str]:
    return [key.partition("/")[2] for key in await _EVENTS.list(store, f"{season}/")]


async def season_by_event(store: Store) -> dict[str, str]:
    keys = (key.partition("/") for key in await _EVENTS.list(store))
    return {tournament: season for season, _, tournament in keys}


def in_season(season: str, tournament: str) -> VaultEntry:
    return _EVENTS.entry(f"{season}/{tournament}", True)


async def move_to_season(store: Store, tournament: str, season: str | None) -> None:
    """An event is in one season, or in none."""
    before = (await season_by_event(store)).get(tournament)
    if before != season:
        erasures = [in_season(before, tournament)[:2]] if before else []
        entries = [in_season(season, tournament)] if season else []
        await store.write(Write(entries=[*entries, new_links_version()], erasures=erasures))


async def delete_season(store: Store, id: str) -> None:
    events = [in_season(id, tournament)[:2] for tournament in await events_of(store, id)]
    await store.write(Write(entries=[new_links_version()], erasures=[(SEASONS.kind, id), *events]))
