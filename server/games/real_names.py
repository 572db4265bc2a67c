"""The real names of a tournament game's players, for the organiser and the event's own arbiters."""

from aiohttp import web
from msgspec import Struct

from server.games.live_game import LiveGame
from server.http.roles import ORGANISER
from server.http.routing import read_query
from server.identity.people import REAL_NAMES, Person, is_official
from server.store.base import Store


class Naming(Struct):
    real_names: bool = False


async def real_names(store: Store, game: LiveGame) -> list[str]:
    """By seat. A player with none keeps the name that everyone sees."""
    known = await REAL_NAMES.get_many(store, list(filter(None, game.persons)))
    return [
        known.get(person or "", shown) for person, shown in zip(game.persons, game.shown_names(), strict=True)
    ]


async def names_for_staff(store: Store, game: LiveGame, reader: Person | None) -> list[str]:
    """By seat. The event's own arbiter gets each real name beside the one that the game goes by."""
    shown = list(game.shown_names())
    if not (reader and reader.scope and is_official(reader, game.event)):
        return shown
    pairs = zip(await real_names(store, game), shown, strict=True)
    return [real if real == public else f"{real} ({public})" for real, public in pairs]


async def wants_real_names(request: web.Request) -> bool:
    """Refuses anyone but the organiser who does."""
    wanted: bool = read_query(request, Naming).real_names
    if wanted:
        await ORGANISER.admit(request)
    return wanted
