"""The events whose games a search or a chart is about."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from projections.read_models.tournaments import TOURNAMENT_LIST
from server.games.hidden_events import hidden_events
from server.identity.seasons import events_of, known_season
from server.store.base import Store

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,64}$(?!\n)")]


class Scope(Struct):
    """`tournament` may be a championship."""

    tournament: Id = ""
    season: Id = ""


class Events(NamedTuple):
    """Tournaments' ids. Without `only`, casual games are meant too."""

    only: frozenset[str] | None
    left_out: frozenset[str]


async def events_in(store: Store, scope: Scope, with_hidden: bool = False) -> Events:
    """A hidden event is left out, unless it is asked for by name."""
    only = None
    if scope.tournament:
        sections = await store.select(TOURNAMENT_LIST, "WHERE championship = ?", scope.tournament)
        only = frozenset([section.id for section in sections] or [scope.tournament])
    if scope.season:
        of_season = frozenset(await events_of(store, (await known_season(store, scope.season)).id))
        only = of_season if only is None else only & of_season
    return Events(only, frozenset(() if scope.tournament or with_hidden else await hidden_events(store)))
