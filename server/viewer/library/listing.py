"""The list of games, and the search in it."""

from collections.abc import Sequence

from aiohttp import web
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.cards import GolemKind
from domain.events import TournamentTable
from domain.value import Value
from projections.listing import Listing
from projections.read_models.game_facts import GameFacts
from projections.read_models.library import FACTS, tag
from projections.read_models.tournaments import TOURNAMENT_LIST
from server.games.game_list import listings_of, with_typed_names
from server.http.callers import caller
from server.http.roles import BY_FIELD, ORGANISER
from server.http.routing import Routes
from server.identity.members import require_reader
from server.store.base import Store
from server.store.in_batches import select_among
from server.store.keys import STORE
from server.viewer.library import index
from server.viewer.library.catching_up import index_is_whole
from server.viewer.library.filters import ListQuery, search_for
from server.viewer.library.marks import Marks, marks_of

routes = Routes("Games")


class RoundStart(Value, frozen=True):
    """The `seq` at which a round starts, and that of each of its lines."""

    round: int
    seq: int
    lines: tuple[int, ...]


class GameDetails(Value, frozen=True):
    """`title` is its tournament's. `marks` are given with `private`."""

    golems: list[GolemKind | None]
    table: TournamentTable | None
    title: str | None
    rounds: list[RoundStart]
    marks: Marks | None


class GameList(Struct):
    """`next` is the `cursor` of the page after this one. With `indexing`, games may be missing: ask again."""

    games: list[Listing]
    next: str | None
    indexing: bool | UnsetType = UNSET
    details: dict[str, GameDetails] | UnsetType = UNSET


@routes("GET", "/api/games", BY_FIELD)
async def list_games(request: web.Request, query: ListQuery) -> GameList:
    """List or search games, the newest first.

    Filters combine. `card` is a drawn event card, `rule` a record's rule and `event` a record's type: one
    record must fit all that are given, and `matches` lists those that do. G3 also matches an ending that it
    decided. `player` is words of a name. With `nicknames`, no name that a player typed is given.

    Only the organiser may ask for `private`, which lists private games too, or for `real_names`, `starred`
    and `noted`. `member` is for the organiser and that member's own card.
    """
    if query.is_the_organisers:
        await ORGANISER.admit(request)
    if query.member:
        await require_reader(request.app[STORE], await caller(request), query.member)
    query.check()
    whole = not query.needs_the_index or await index_is_whole(request)
    store = request.app[STORE]
    found = await index.find(store, await search_for(store, query))
    ids = [id for _, id in found]
    listings = {listing.id: listing for listing in await listings_of(store, ids)}
    page = [listings[id] for id in ids]
    if (matches := await _matches(store, ids, query)) is not None:
        page = [replace(each, matches=tuple(sorted(matches.get(each.id, ())))) for each in page]
    if not query.nicknames:
        page = await with_typed_names(store, page, query.real_names)
    return GameList(
        page,
        "{}.{}".format(*found[-1]) if len(found) == query.limit else None,
        UNSET if whole else True,
        await _details(store, ids, query.private) if query.details else UNSET,
    )


async def _matches(store: Store, ids: Sequence[str], query: ListQuery) -> dict[str, set[int]] | None:
    if any(query.moment):
        return await index.moments_in(store, ids, query.moment)
    if query.dispute:
        shown = "ruled" if query.dispute == "ruled" else "any"
        return await index.moments_tagged(store, ids, tag("dispute", shown))
    if query.ending:
        return await index.moments_tagged(store, ids, tag("ending", query.ending))
    return None


async def _details(store: Store, ids: Sequence[str], with_marks: bool) -> dict[str, GameDetails]:
    games = await select_among(store, FACTS, ids)
    events = sorted({game.tournament.id for game in games if game.tournament})
    titles = {event.id: event.title for event in await select_among(store, TOURNAMENT_LIST, events)}
    marks = await marks_of(store, ids) if with_marks else {}

    def details(game: GameFacts) -> GameDetails:
        return GameDetails(
            [seat.golem for seat in game.seats],
            game.tournament,
            titles.get(game.tournament.id) if game.tournament else None,
            [RoundStart(each.round, each.seq, each.lines) for each in game.rounds],
            marks.get(game.game),
        )

    return {game.game: details(game) for game in sorted(games, key=lambda game: ids.index(game.game))}
