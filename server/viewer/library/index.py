"""Questions for the index of games, in SQL that both stores read alike."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from projections.read_models.game_facts import GameFacts
from projections.read_models.library import FACTS, MOMENTS, TAGS, tag
from server.store.base import Store
from server.store.in_batches import VALUES_AT_ONCE, batches, places, select_among
from server.viewer.library.scope import Events

# The `created_at` and the id of a game, by which games are listed.
Place = tuple[int, str]


class Moment(NamedTuple):
    """What one record must have. An empty field takes any. The rarest come first."""

    card: str = ""
    rule: str = ""
    event: str = ""

    def given(self) -> dict[str, str]:
        return {column: value for column, value in self._asdict().items() if value}


@dataclass
class Search:
    """Each of `tags` lists alternatives. `among` are ids, if only some will do.

    The first that is given of `among`, `tags`, `moment` and `common_tags` is walked, as the rarest.
    """

    limit: int
    moment: Moment
    tags: list[Sequence[str]] = field(default_factory=list)
    common_tags: list[str] = field(default_factory=list)
    among: set[str] | None = None
    status: str | None = None
    with_private: bool = False
    events_left_out: Collection[str] = ()
    since: int = 0
    before: Place | None = None

    def keep_only(self, ids: Iterable[str]) -> None:
        self.among = set(ids) if self.among is None else self.among.intersection(ids)

    async def keep_any(self, store: Store, tags: Sequence[str], ids: Collection[str] = ()) -> None:
        """Games with one of the tags, or one of the ids."""
        if ids or not 0 < len(tags) <= VALUES_AT_ONCE:
            self.keep_only([*ids, *await games_tagged(store, tags)])
        else:
            self.tags.append(tags)


class _Part(NamedTuple):
    """A condition on the rows of a table, which it calls `{row}`."""

    table: str
    condition: str
    parameters: Sequence[object]


async def find(store: Store, search: Search) -> list[Place]:
    """The newest first."""
    parts = [_Part(TAGS.name, f"{{row}}.tag IN ({places(each)})", each) for each in search.tags]
    if given := search.moment.given():
        # Joining an empty text keeps the database from walking the index of a commoner column.
        first, *others = given
        condition = " AND ".join([f"{{row}}.{first} = ?", *(f"{{row}}.{each} || '' = ?" for each in others)])
        # The index of cards holds only the rows that have one, and is used only if the query says so.
        condition += " AND {row}.card > ''" if search.moment.card else ""
        parts.append(_Part(MOMENTS.name, condition, list(given.values())))
    parts += [_Part(TAGS.name, "{row}.tag = ?", [each]) for each in search.common_tags]
    if search.among is None:
        return await _page(store, search, parts[0] if parts else None, parts[1:])
    found: list[Place] = []
    for ids in batches(sorted(search.among)):
        found += await _page(store, search, _Part(FACTS.name, f"{{row}}.game IN ({places(ids)})", ids), parts)
    return sorted(found, reverse=True)[: search.limit]


async def _page(store: Store, search: Search, walked: _Part | None, others: Sequence[_Part]) -> list[Place]:
    """Walks one index from the newest game, and looks each game up in the others until the page is full."""
    conditions: list[tuple[str, Sequence[object]]] = []
    time, id, source = "games.created_at", "games.id", "games"
    if walked:
        # SQLite keeps the order of a CROSS JOIN.
        time, id, source = "walked.created_at", "walked.game", f"{walked.table} walked CROSS JOIN games"
        conditions.append((f"games.id = {id} AND {walked.condition.format(row='walked')}", walked.parameters))
    for table, condition, parameters in others:
        same_game = f"other.game = {id} AND other.created_at = {time}"
        where = f"{same_game} AND {condition.format(row='other')}"
        conditions.append((f"EXISTS (SELECT 1 FROM {table} other WHERE {where})", parameters))
    conditions.append((f"{time} >= ?", [search.since]))
    if search.before:
        conditions.append((f"({time}, {id}) < (?, ?)", search.before))
    if search.status:
        conditions.append(("games.status = ?", [search.status]))
    if not search.with_private:
        conditions.append(("NOT games.private", ()))
    if left_out := [f"{each}-" for each in search.events_left_out]:
        # A tournament's id, which has a fixed length, begins those of its games.
        conditions.append((f"substr({id}, 1, {len(left_out[0])}) NOT IN ({places(left_out)})", left_out))
    where = " AND ".join(condition for condition, _ in conditions)
    return await store.query(
        f"SELECT DISTINCT {time}, {id} FROM {source} WHERE {where} ORDER BY {time} DESC, {id} DESC LIMIT ?",
        *(parameter for _, parameters in conditions for parameter in parameters),
        search.limit,
    )


async def moments_in(store: Store, ids: Sequence[str], moment: Moment) -> dict[str, set[int]]:
    given = moment.given()
    where = " AND ".join(f"{column} || '' = ?" for column in given)
    found: dict[str, set[int]] = defaultdict(set)
    for row in await select_among(store, MOMENTS, ids, where, *given.values()):
        found[row.game].update(row.seqs)
    return found


async def moments_tagged(store: Store, ids: Sequence[str], name: str) -> dict[str, set[int]]:
    return {row.game: set(row.seqs) for row in await select_among(store, TAGS, ids, "tag || '' = ?", name)}


async def games_tagged(store: Store, tags: Collection[str]) -> list[str]:
    found: set[str] = set()
    for some in batches(sorted(tags)):
        rows = await store.query(f"SELECT game FROM {TAGS.name} WHERE tag IN ({places(some)})", *some)
        found.update(game for (game,) in rows)
    return sorted(found)


async def finished_games(store: Store, events: Events) -> AsyncIterator[list[GameFacts]]:
    """They come in batches, so that other work is done in between."""
    if events.only is None:
        ids = [game for (game,) in await store.query(f"SELECT game FROM {FACTS.name}")]
    else:
        ids = await games_tagged(store, [tag("tournament", each) for each in events.only])
    for some in batches(ids):
        games = await select_among(store, FACTS, some, "status != 'playing'")
        yield [game for game in games if not (game.tournament and game.tournament.id in events.left_out)]
