"""What `GET /api/games` may be asked, and the search that it means."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.cards import KNOWN_EVENT_CARDS, GolemKind
from domain.events import EndReason
from domain.limits import MAX_GAMES_LISTED, MAX_INTEGER, MAX_SEARCH_LENGTH
from domain.record_types import EVENT_TYPES, record_type
from domain.refusal import Refusal
from projections.read_models.disputes import DISPUTES
from projections.read_models.library import tag
from projections.rulebook import rules
from server.identity.name_search import plain
from server.identity.people import REAL_NAMES, TYPED_NAMES
from server.store.base import Store
from server.viewer.library import marks, players
from server.viewer.library.index import Moment, Search
from server.viewer.library.scope import Id, Scope, events_in

Text = Annotated[str, Meta(max_length=MAX_SEARCH_LENGTH)]
Time = Annotated[int, Meta(ge=0, le=MAX_INTEGER, description="Unix time in milliseconds.")]

RECORD_TYPES = (*map(record_type, EVENT_TYPES), "annotation")


class ListQuery(Scope):
    status: Literal["playing", "ended", "void"] | None = None
    private: bool = False
    nicknames: bool = False
    limit: Annotated[int, Meta(ge=1, le=MAX_GAMES_LISTED)] = 50
    cursor: Annotated[str, Meta(pattern=r"^[0-9]{1,15}\.[A-Za-z0-9_-]{1,64}$")] | None = None
    card: Text = ""
    rule: Text = ""
    event: Text = ""
    member: Id = ""
    player: Text = ""
    since: Time = 0
    until: Time | None = None
    golem: GolemKind | None = None
    ending: Literal[EndReason, "level"] | None = None
    dispute: Literal["any", "waiting", "ruled"] | None = None
    starred: bool = False
    noted: bool = False
    real_names: bool = False
    details: bool = False

    @property
    def moment(self) -> Moment:
        return Moment(self.card, self.rule, self.event)

    @property
    def is_the_organisers(self) -> bool:
        return self.private or self.real_names or self.starred or self.noted

    @property
    def needs_the_index(self) -> bool:
        whose = (self.tournament, self.season, self.member, plain(self.player).strip())
        what = (*self.moment, self.golem, self.ending, self.dispute, self.starred, self.noted)
        return any((*whose, *what, self.details))

    def check(self) -> None:
        """A slip of the pen would otherwise look like a search that found nothing."""
        if self.card and self.card not in KNOWN_EVENT_CARDS:
            raise Refusal("malformed", f"`card` must be an event card: {', '.join(KNOWN_EVENT_CARDS)}")
        if self.rule and self.rule not in rules("en"):
            raise Refusal("malformed", "`rule` must be a rule's id, such as F3")
        if self.event and self.event not in RECORD_TYPES:
            raise Refusal("malformed", f"`event` must be a record's type: {', '.join(RECORD_TYPES)}")


async def search_for(store: Store, query: ListQuery) -> Search:
    created_at, _, last_id = (query.cursor or "").partition(".")
    ends = [(int(created_at), last_id)] if query.cursor else []
    ends += [] if query.until is None else [(query.until, "")]
    events = await events_in(store, query, with_hidden=query.private)
    search = Search(
        query.limit,
        query.moment,
        status=query.status,
        with_private=query.private,
        events_left_out=events.left_out,
        since=query.since,
        before=min(ends, default=None),
    )
    # From the rarest to the commonest.
    if query.member:
        search.keep_only(await players.games_of_member(store, query.member))
    if plain(query.player).strip():
        # A search must not confirm a name that its answer would not show.
        kinds = [] if query.nicknames else [TYPED_NAMES, *([REAL_NAMES] if query.real_names else [])]
        nicknames = await players.tags_of_nickname(store, query.player)
        await search.keep_any(store, nicknames, await players.games_of_name(store, query.player, kinds))
    if events.only is not None:
        await search.keep_any(store, [tag("tournament", each) for each in events.only])
    if query.starred:
        search.keep_only(await marks.STARS.list(store))
    if query.noted:
        search.keep_only(await marks.notes_by_game(store))
    if query.dispute == "waiting":
        search.keep_only(each.game for each in await store.select(DISPUTES, "WHERE verdict IS NULL"))
    elif query.dispute:
        search.tags.append([tag("dispute", query.dispute)])
    for kind, value in (("ending", query.ending), ("golem", query.golem)):
        if value:
            search.common_tags.append(tag(kind, value))
    return search
