"""What the tournament API gives. Times are Unix milliseconds."""

from typing import Literal

from msgspec import Struct

from domain.commands import Ask
from domain.scenario import BotName
from domain.tournament.formats.play_off import Stage
from domain.tournament.pairing.knockout import BracketQuestion
from domain.tournament.scoring import Scale
from domain.tournament.settings import Format, Preset, Settings, TieBreak
from domain.tournament.state import Pairing, Phase, Presence, Section
from projections.language import Language
from projections.official_result import Decided, Why
from projections.tournament.standings import ClubRow, Row
from replays.record import Record


class Done(Struct):
    seq: int


class ScoresheetCheck(Struct):
    seq: int
    # What the rules make of the sheet: its places if it is a whole game, or where it goes wrong.
    places: tuple[int, ...] | None
    problem: str | None


class History(Struct):
    records: list[Record]
    # For the organiser: the typed texts that the records' notes point to.
    notes: dict[str, str]


class Summary(Struct):
    id: str
    title: str
    preset: Preset
    format: Format
    phase: Phase
    created: int
    players: int
    round: int
    rounds: int
    # When its first round and its latest one started.
    first_round_at: int | None
    last_round_at: int | None
    section: Section | None


class Summaries(Struct):
    tournaments: list[Summary]


class FormatView(Struct):
    title: dict[Language, str]
    summary: dict[Language, str]
    # What places go by, where that is not points.
    ranking_note: dict[Language, str] | None
    # What follows from not playing.
    absence_notes: list[dict[Language, str]]
    # Its usual ones, and those that would tell nothing.
    tie_breaks: tuple[TieBreak, ...]
    pointless_tie_breaks: tuple[TieBreak, ...]
    # For each setting that only some formats have, whether this one has it.
    settings: dict[str, bool]
    # Each round is paired among whoever is there. Otherwise round 1 fixes who plays.
    open_field: bool
    # There may be room for a player after round 1.
    late_entry: bool
    has_bracket: bool


class PlayOffView(Struct):
    # The top seed first.
    seeds: tuple[int, ...]
    third_place: bool
    # Of the rounds before it.
    format: FormatView


class PlayOffPreview(Struct):
    """Who would go on, the top seed first."""

    seeds: tuple[int, ...]
    # Those who stand high enough, but have left.
    passed_over: tuple[int, ...]
    # All who share the place at the cut. While there are any, `seeds` holds only those above them.
    tied: tuple[int, ...]
    names: dict[int, str]


class Presets(Struct):
    presets: dict[Preset, Settings]
    tie_breaks: dict[Format, tuple[TieBreak, ...]]
    formats: dict[Format, FormatView]


class PlayerView(Struct):
    number: int
    nickname: str
    # What to show: the real name where this viewer may see it and it is not erased, or the nickname.
    name: str
    club: str
    group: str
    status: Presence
    bot: BotName | None
    withdrawn_for_forfeits: bool
    # Withdrawn without ever having had a seat: not counted, ranked or printed.
    removed: bool


class ResultView(Struct):
    # By seat. A void game has no places.
    places: tuple[int, ...]
    points: tuple[float, ...]
    absent: tuple[int, ...]
    void: bool
    source: Literal["game", "ruling", "organiser", "pairing"]
    # In a knockout, the player who goes on.
    advances: int | None
    # The tournament's `why_texts` has the words for these.
    why: tuple[Why, ...]
    # The results that this one replaced, the oldest first.
    earlier: tuple[Decided, ...]


class TableView(Struct):
    number: int
    # In seat order. One player alone has a bye; a knockout's table can be empty.
    players: tuple[int, ...]
    games: tuple[str, ...]
    running_game: str | None
    cardboard: bool
    scoresheet: bool
    shared_device: bool
    stopped: bool
    result: ResultView | None
    stage: Stage | None


class RoundView(Struct):
    number: int
    started: int
    finished: bool
    tables: list[TableView]


class MessageView(Struct):
    number: int
    time: int
    text: str


class AppealView(Struct):
    number: int
    player: int
    round: int
    text: str
    answer: str | None


class RevisionView(Struct):
    number: int
    time: int
    # None once it is erased.
    reason: str | None


class HeldRuling(Struct):
    """A ruling that came after the close, with the result that it would give."""

    game: str
    round: int
    table: int
    text: dict[Language, str]
    reason: str | None


class CardResult(Struct):
    round: int
    # Who won, who decided it, why, and what counted before.
    text: dict[Language, str]
    reason: str | None
    # Set if an arbiter or the organiser changed the result, or set one for a game that was being played.
    changed_at: int | None
    # Whether the table had an earlier result.
    replaced: bool = False


class TournamentBasics(Struct):
    """What does not grow with the field."""

    id: str
    seq: int
    now: int
    phase: Phase
    seed: str
    settings: Settings
    format: FormatView
    # The version of the regulations and the ruleset that it began under.
    regulations: int
    ruleset: str
    # The types of the organiser's commands that this version has.
    commands: list[str]
    # Whether a withdrawal or a disqualification records the loss at a cardboard table.
    resigns_on_cardboard: bool
    frozen: bool
    points: Scale
    paused: bool
    # The number of the last round, as things stand.
    last_round: int
    finish_after: int | None
    # The round that can be previewed and started now, or else the code of the refusal.
    next_round: int | None
    next_round_refusal: str | None
    scheduled: int | None
    # When the server will start the next round, or close, by itself.
    starts_at: int | None
    closes_at: int | None
    estimated_finish: int | None
    appeals_until: int | None
    bracket_questions: list[BracketQuestion]
    held_rulings: list[HeldRuling]
    why_texts: dict[Language, dict[Why, str]]
    section: Section | None
    play_off: PlayOffView | None
    # How many rounds come before the bracket, where there is one.
    bracket_start: int
    # The rounds of a play-off that have a name, by number.
    stages: dict[int, Stage]


class TournamentView(TournamentBasics):
    # Its tables that the organiser chose, which outlast a change of results.
    chosen_tables: Pairing
    players: list[PlayerView]
    rounds: list[RoundView]
    # Those to whom `seat_latecomers` could give a game now.
    idle_players: list[int]
    # Finished games with a dispute that waits for its ruling.
    flagged_games: list[str]
    # For the organiser only.
    messages: list[MessageView]
    appeals: list[AppealView]


class StandingsView(Struct):
    seq: int
    final: bool
    # A lesson's standings are shown without the tie-breaks' figures.
    preset: Preset
    # Of the final standings, the oldest first.
    revisions: list[RevisionView]
    tie_breaks: tuple[TieBreak, ...]
    rows: list[Row]
    clubs: list[ClubRow]
    groups: list[str]
    # Every player's name, as in PlayerView.
    names: dict[int, str]


class SeatState(Struct):
    player: int
    arrived: bool
    # The question that the table is waiting on this player for.
    ask: Ask | None
    # Programs in a row that the clock had to hand in.
    missed_programs: int


class TableState(Struct):
    round: int
    table: int
    state: Literal["arriving", "playing", "paused", "cardboard", "damaged"]
    game: str | None
    game_round: int
    # Since when the table has waited, and when the clock or the grace period runs out.
    since: int
    deadline: int | None
    seats: list[SeatState]
    holding_up: list[int]


class Control(Struct):
    seq: int
    now: int
    # The tables that have no result yet.
    tables: list[TableState]
    # Who has opened their card since the server started. Unknown where several processes serve.
    signed_in: list[int] | None


class PlayerCard(Struct):
    tournament: str
    player: int
    nickname: str
    name: str
    club: str
    group: str
    token: str
    code: str
    # Set if it is this member's card for the year.
    member: str | None = None


class PlayerCards(Struct):
    cards: list[PlayerCard]


class SignedIn(Struct):
    token: str
    # Both are null for a member who has not been entered in any event.
    tournament: str | None
    player: int | None
    nickname: str
    # Set when the token lasts for this round only.
    round: int | None


class Seat(Struct):
    round: int
    table: int
    seat: int
    # None on cardboard.
    game: str | None
    players: tuple[int, ...]
    stage: Stage | None


class CardView(Struct):
    """All that a player's phone shows."""

    tournament: str
    title: str
    seq: int
    now: int
    # The time of the tournament's last record.
    changed_at: int
    phase: Phase
    paused: bool
    player: PlayerView
    round: int
    last_round: int
    starts_at: int | None
    appeals_until: int | None
    # Where to go now, if anywhere.
    seat: Seat | None
    # Out of a knockout.
    eliminated: bool
    play_off: Literal["announced", "seeded"] | None
    # The rounds of a play-off that have a name, by number, as this player has them.
    stages: dict[int, Stage]
    # Its place and tie-breaks are left out while a round is being played.
    standing: Row
    results: list[CardResult]
    revisions: list[RevisionView]
    # The names of this player's opponents.
    names: dict[int, str]
    messages: list[MessageView]
    appeals: list[AppealView]
    # Set on a member's own card.
    member: str | None = None
    # Before round 1: how the event's numbers and readings differ from the standard, if they do.
    other_rules: dict[Language, list[str]] | None = None
