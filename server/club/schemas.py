"""What the club's API takes and gives. Times are Unix milliseconds."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.limits import (
    MAX_BEST_EVENTS,
    MAX_LABEL_LENGTH,
    MAX_POINTS_FOR_A_PLACE,
    MOST_PLACES_WITH_POINTS,
    MOST_PLAYERS_AT_ONCE,
)
from domain.tournament.commands import Label, Nickname, Number
from domain.tournament.ranking.scores import Kind
from domain.tournament.state import Phase
from domain.value import Value
from projections.club.seasons import USUAL_PLACE_POINTS, CountedBy, Season, SeasonTerm
from server.tournaments.bodies import Id, RealName

Title = Annotated[str, Meta(min_length=1, max_length=MAX_LABEL_LENGTH)]
Best = Annotated[int, Meta(ge=1, le=MAX_BEST_EVENTS, description="How many events count; null for all.")]
PlacePoints = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_POINTS_FOR_A_PLACE)], ...],
    Meta(min_length=1, max_length=MOST_PLACES_WITH_POINTS, description="The last is for lower places too."),
]


class NewMember(Value, frozen=True):
    name: RealName
    club: Label = ""
    group: Label = ""
    nickname: Annotated[Nickname, Meta(description="For a new member; made up if left out.")] | None = None
    namesake: Annotated[bool, Meta(description="Another child than any member of this name.")] = False
    member: Annotated[Id, Meta(description="The member whom the line stands for, by any name.")] | None = None


class NewMembers(Value, frozen=True):
    members: Annotated[tuple[NewMember, ...], Meta(max_length=MOST_PLAYERS_AT_ONCE)]


class MemberPatch(Value, frozen=True):
    name: RealName | UnsetType = UNSET
    club: Label | UnsetType = UNSET
    group: Label | UnsetType = UNSET
    left: Annotated[bool, Meta(description="Not offered for events, and not printed.")] | UnsetType = UNSET


class Duplicate(Value, frozen=True):
    duplicate: Id


class MemberCard(Struct):
    id: str
    nickname: str
    name: str
    club: str
    group: str
    left: bool
    # Null only if the server stopped while the card was being replaced.
    token: str | None
    code: str | None


class MemberCards(Struct):
    members: list[MemberCard]


class MemberRow(Struct):
    id: str
    nickname: str
    name: str
    club: str
    group: str
    left: bool
    rating: int
    # Closed events, and the games in them that were rated.
    events: int
    games: int


class MemberRows(Struct):
    members: list[MemberRow]


class ListMatch(Struct):
    """The member whom a line of a class list would update, with the club and the group that they have now."""

    member: str
    club: str
    group: str
    changes: bool


class ListMatches(Struct):
    # One for each line; null for a new member.
    matches: list[ListMatch | None]
    # For each new one, the member with a like name whom no line stands for, if any.
    similar: list[str | None]


class MemberEvent(Struct):
    tournament: str
    title: str
    time: int
    place: int | None
    points: float


class MemberView(Struct):
    id: str
    nickname: str
    # Null for a card, unless ratings are shown.
    rating: int | None
    # The closed ones, the oldest first.
    events: list[MemberEvent]


class ProgressRound(Struct):
    round: int
    kind: Kind
    points: float
    place: int | None
    # By their nicknames.
    opponents: list[str]
    play_off: bool
    # Of those who took a place at the table, how many finished behind and ahead of the member.
    behind: int
    ahead: int
    game: str | None


class ProgressEvent(MemberEvent):
    # How many players have a place.
    field: int
    # When it was over.
    rating: int | None
    rounds: list[ProgressRound]


class SeasonRow(Struct):
    member: str
    nickname: str
    # The real name for the organiser, and the nickname for anyone else.
    name: str
    # Empty for anyone but the organiser and that member.
    group: str
    place: int
    points: float
    rating: int | None
    terms: tuple[SeasonTerm, ...]


class Progress(Struct):
    id: str
    nickname: str
    name: str
    group: str
    rating: int | None
    # The seasons in which the member has an event, the latest first, and whether they have one outside any.
    seasons: list[Season]
    has_other_events: bool
    # The one that `standing` and `events` are of.
    season: str | None
    standing: SeasonRow | None
    events: list[ProgressEvent]


class NewSeason(Value, frozen=True):
    title: Title
    best: Best | None = None
    by: CountedBy = "points"
    place_points: PlacePoints = USUAL_PLACE_POINTS


class SeasonPatch(Value, frozen=True):
    title: Title | UnsetType = UNSET
    best: Best | UnsetType | None = UNSET
    by: CountedBy | UnsetType = UNSET
    place_points: PlacePoints | UnsetType = UNSET


class Seasons(Struct):
    seasons: list[Season]


class SeasonChoice(Value, frozen=True):
    season: Id | None


class SeasonEvent(Struct):
    tournament: str
    title: str
    time: int
    field: int


class SeasonStandings(Struct):
    season: Season
    # Those that count, the oldest first.
    events: list[SeasonEvent]
    rows: list[SeasonRow]


class ClubSettings(Value, frozen=True):
    ratings_for: Annotated[
        Literal["organiser", "member", "everyone"],
        Meta(description="With `member`, each also sees their own. With `everyone`, seasons show them all."),
    ] = "organiser"


class ClubEventRow(Struct):
    id: str
    title: str
    time: int
    phase: Phase
    season: str | None
    is_section: bool
    players: int
    # How many of its players are members.
    members: int
    held_rulings: int


class ClubView(Struct):
    settings: ClubSettings
    members: list[MemberRow]
    # Each the latest first.
    seasons: list[Season]
    events: list[ClubEventRow]
    # Whether anyone has been entered in an event as a member, and not only linked afterwards.
    cards_in_use: bool


class PlayerLink(Struct):
    player: int
    name: str
    nickname: str
    club: str
    group: str
    member: str | None
    # Entered as that member, under their name, so the link cannot be changed.
    fixed: bool
    # Members with a like name, the likeliest first. With `sure`, the first alone has just this name.
    suggestions: list[str]
    sure: bool


class PlayerLinks(Struct):
    players: list[PlayerLink]


class NewLink(Value, frozen=True):
    player: Number
    member: Annotated[Id | None, Meta(description="Null ends the player's link.")]


class NewLinks(Value, frozen=True):
    links: Annotated[tuple[NewLink, ...], Meta(max_length=MOST_PLAYERS_AT_ONCE)]
