"""A club's seasons, and the events that each counts. They lie in the vault, as members do."""

from domain.refusal import Refusal
from projections.club.seasons import Season
from server.identity.members import new_links_version
from server.store.base import Store, Write
from server.store.stream_cache import STREAM_ID
from server.store.vault import VaultKind

SEASONS = VaultKind("season", Season)
# By tournament, so that an event is in one season at most.
SEASON_OF = VaultKind("season_of", str)


async def known_season(store: Store, id: str) -> Season:
    season = await SEASONS.get(store, id) if STREAM_ID.fullmatch(id) else None
    if season is None:
        raise Refusal("not_found", "There is no such season.")
    return season


async def all_seasons(store: Store) -> list[Season]:
    """The latest first."""
    return sorted((await SEASONS.list(store)).values(), key=lambda each: (-each.created, each.id))


async def events_of(store: Store, season: str) -> list[str]:
    return [tournament for tournament, its in (await SEASON_OF.list(store)).items() if its == season]


async def season_by_event(store: Store) -> dict[str, str]:
    """An event that was put into a season just as that was deleted is in none."""
    found, seasons = await SEASON_OF.list(store), await SEASONS.list(store)
    return {tournament: season for tournament, season in found.items() if season in seasons}


async def move_to_season(store: Store, tournament: str, season: str | None) -> None:
    if season:
        await store.write(Write(entries=[SEASON_OF.entry(tournament, season), new_links_version()]))
    else:
        await store.write(Write(entries=[new_links_version()], erasures=[(SEASON_OF.kind, tournament)]))


async def delete_season(store: Store, id: str) -> None:
    events = [(SEASON_OF.kind, tournament) for tournament in await events_of(store, id)]
    await store.write(Write(entries=[new_links_version()], erasures=[(SEASONS.kind, id), *events]))
