"""What `GET T/screen` takes and gives."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from domain.limits import MAX_SEARCH_LENGTH, MOST_PLAYERS
from domain.tournament.formats.play_off import Stage
from domain.tournament.ranking.order import Remark
from domain.tournament.settings import Preset, TieBreak
from domain.tournament.state import Presence
from domain.value import Value
from projections.tournament.scores import Score
from projections.tournament.standings import ClubRow
from server.tournaments.schemas import (
    AppealView,
    MessageView,
    PlayerView,
    RevisionView,
    TableState,
    TableView,
    TournamentBasics,
)

T = TypeVar("T")

Start = Annotated[
    int, Meta(ge=0, le=10 * MOST_PLAYERS, description="Gives this list from here, counted from 0.")
]
Starts = Annotated[
    str,
    Meta(
        max_length=1000,
        pattern=r"^((last|[0-9]{1,4}):[0-9]{1,6}(,|$))*$",
        description="Rounds, each with its start: `last:0,2:32`.",
    ),
]


class Showing(Value, frozen=True):
    """A list that is not named is not sent."""

    after: Annotated[int, Meta(ge=0, lt=2**53, description="Wait up to 20 s for a later `seq`.")] | None = (
        None
    )
    find: Annotated[str, Meta(max_length=MAX_SEARCH_LENGTH, description="Words, or a table's number.")] = ""
    standings: Start | None = None
    group: str | None = None
    club: str | None = None
    crosstable: Annotated[bool, Meta(description="Each line of the standings has its rounds.")] = False
    ranked: Annotated[bool, Meta(description="Only who has a place; before any points, who is active.")] = (
        False
    )
    clubs: Start | None = None
    labels: Annotated[bool, Meta(description="The names of all groups and clubs.")] = False
    podium: bool = False
    tables: Starts = ""
    short_rounds: Annotated[bool, Meta(description="Also each round that fits on one page.")] = False
    unfinished: Annotated[bool, Meta(description="Of a longer round, only tables with no result.")] = False
    boards: Start | None = None
    all_names: bool = False
    desk: Annotated[
        bool, Meta(description="The part for the organiser and the staff, to which the lists below belong.")
    ] = False
    players: Start | None = None
    removed: Start | None = None
    pairing: Start | None = None
    ties: Start | None = None
    appeals: Start | None = None


class Page(Struct, Generic[T]):
    """A start beyond the end gives the last page."""

    items: list[T]
    start: int
    size: int
    # How many were found, and how many there are without a search.
    total: int
    whole: int


class StandingLine(Struct, omit_defaults=True):
    """A row of the standings, without its sums."""

    player: int
    name: str
    nickname: str
    points: float
    tie_breaks: tuple[float | None, ...]
    club: str = ""
    group: str = ""
    status: Presence = "active"
    place: int | None = None
    prize: int | None = None
    decided_by: Literal["play_off", "lot"] | None = None
    remark: Remark | None = None
    rounds: tuple[Score, ...] | None = None
    seed: int | None = None


class StandingsPage(Struct):
    final: bool
    preset: Preset
    revisions: list[RevisionView]
    tie_breaks: tuple[TieBreak, ...]
    # Someone has points.
    started: bool
    lacks_champion: bool
    lines: Page[StandingLine]


class Labels(Struct):
    groups: list[str]
    clubs: list[str]


class PodiumStep(Struct):
    prize: int
    players: list[int]
    count: int


class RoundSummary(Struct):
    number: int
    started: int
    finished: bool
    # Tables with a player, and with two or more.
    seated: int
    contested: int
    # Tables with no result, and those of them that are on the phones.
    awaited: int
    running: int
    # Its places in a bracket, empty ones too.
    slots: int
    tables: Page[TableView] | None = None


class TablePlace(Struct):
    round: int
    table: int
    players: tuple[int, ...]
    game: str | None
    cardboard: bool


class MissedRound(Struct):
    round: int
    points: float


class PlayerLine(PlayerView):
    has_had_seat: bool
    open_table: TablePlace | None
    # Their table in the latest round, if they won there by forfeit and are not known to have come either.
    won_unseen_at: int | None
    missed: list[MissedRound]


class Arrivals(Struct):
    """Before round 1. The players are named only if few are missing."""

    awaited: int
    missing: int
    players: list[int]


class ProposedTable(Struct):
    number: int
    players: tuple[int, ...]
    points: list[float]
    flaws: list[str]
    chosen: bool
    stage: Stage | None


class PairingPreview(Struct):
    round: int
    by_hand: bool
    has_repeats: bool
    tables: Page[ProposedTable] | None


class Tie(Struct):
    """`players` are the first of `count`."""

    place: int
    decided_by: Literal["play_off", "lot"] | None
    players: list[int]
    count: int
    # Absent finalists can play off even if they are not level, but only the level can draw lots.
    is_final: bool
    is_level: bool


class AppealLine(AppealView):
    game: str | None


class Desk(Struct):
    # How many have not checked in.
    expected: int
    arrivals: Arrivals | None
    # The first few of each kind.
    awaited_tables: list[TablePlace]
    damaged_tables: list[TablePlace]
    idle_players: list[int]
    newcomers: list[PlayerLine]
    flagged: list[TablePlace]
    # Appeals and disputes that keep the standings from becoming final.
    unanswered: int
    # All three are false while a round is played.
    podium_ties: bool
    lacks_champion: bool
    absent_finalists: bool
    # Those whom a later change has lifted above the play-off's cut, and seeds who left before it began.
    missed_play_off: list[int]
    seeds_away: list[int]
    preview: PairingPreview | None
    # Of the unfinished tables that are shown.
    states: list[TableState]
    players: Page[PlayerLine] | None
    removed: Page[PlayerLine] | None
    ties: Page[Tie] | None
    appeals: Page[AppealLine] | None
    # They come with the appeals.
    messages: list[MessageView] | None
    # The reader's role, unless they are the organiser. `commands` then lists only theirs.
    staff: str | None = None
    real_names: bool = True


class Screen(TournamentBasics):
    entrants: int
    # It changes when `labels` does.
    labels_digest: str
    rounds: list[RoundSummary]
    standings: StandingsPage | None
    clubs: Page[ClubRow] | None
    labels: Labels | None
    podium: list[PodiumStep] | None
    boards: Page[TableView] | None
    desk: Desk | None
    # Of the players who appear by number. A namesake has their group and nickname added.
    names: dict[int, str]
