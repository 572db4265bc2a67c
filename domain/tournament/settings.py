"""A tournament's settings, and the two presets that they start from."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from domain import limits
from domain.cards import GolemKind
from domain.limits import (
    MAX_APPEAL_SECONDS,
    MAX_BREAK_SECONDS,
    MAX_FORMAT_NAME_LENGTH,
    MAX_LABEL_LENGTH,
    MAX_SCORING_FOR_A_CLUB,
    MAX_SWISS_ROUNDS,
    MAX_TABLE_SECONDS,
    MOST_IN_PLAY_OFF,
)
from domain.scenario import BoxChanges, Options
from domain.tournament.versions import current_regulations
from domain.value import Value

MOST_PLAYERS = limits.MOST_PLAYERS  # a public name
MOST_IN_ROUND_ROBIN = limits.MOST_IN_ROUND_ROBIN  # a public name
FORFEITS_TO_WITHDRAW = 2
MOST_REPLAYS = 2

Preset = Literal["lesson", "prize"]
# Filled by `formats`, for the API's schema. The regulations refuse any other name.
KNOWN_FORMATS: list[str] = []
Format = Annotated[str, Meta(max_length=MAX_FORMAT_NAME_LENGTH, extra_json_schema={"enum": KNOWN_FORMATS})]
TieBreak = Literal["direct_encounter", "buchholz_cut1", "buchholz", "sonneborn_berger", "wins"]
Seconds = Annotated[int, Meta(ge=1, le=MAX_TABLE_SECONDS)]

USUAL_TIE_BREAKS: tuple[TieBreak, ...] = (
    "buchholz_cut1",
    "buchholz",
    "sonneborn_berger",
    "direct_encounter",
    "wins",
)
SHORT_GAME = Options(rounds=4, setup="quick", tie_break="knights")
# How the room is run, as opposed to how the event is won: these stay open in a prize event.
HOUSEKEEPING = frozenset({"public_names", "sign_up", "round_start", "break_seconds"})
# The pairings made so far depend on these.
STRUCTURE = frozenset({"format", "table_size", "seeding"})
# These mean something only in the formats that name them.
FORMAT_SETTINGS = ("rounds", "table_size", "clubs_apart", "bye_counts_as", "drawn_game")

Top = Annotated[int, Meta(ge=2, le=MOST_IN_PLAY_OFF, description="How many go on to the play-off.")]


class PlayOffPlan(Value, frozen=True):
    """Announces a play-off, so that the event waits for it. The organiser seeds it with `start_play_off`."""

    top: Top
    third_place: bool = False


class Settings(Value, frozen=True):
    title: Annotated[str, Meta(min_length=1, max_length=MAX_LABEL_LENGTH)] = "Parobots"
    preset: Preset = "lesson"
    format: Format = "swiss"
    table_size: Annotated[int, Meta(ge=2, le=4, description="Above 2 in a Swiss only.")] = 2
    rounds: Annotated[
        int, Meta(ge=1, le=MAX_SWISS_ROUNDS, description="Of a Swiss; other formats count theirs.")
    ] = 3
    seeding: Literal["lot", "listed"] = "lot"
    clubs_apart: bool = False
    drawn_game: Annotated[
        Literal["replay", "higher_seed", "lot"], Meta(description="Who goes on in a knockout.")
    ] = "higher_seed"
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=5)] = USUAL_TIE_BREAKS
    bye_counts_as: Literal["win", "draw"] = "win"
    void_counts_as: Literal["draw", "loss"] = "draw"
    club_best: Annotated[
        int, Meta(ge=1, le=MAX_SCORING_FOR_A_CLUB, description="How many players score for a club.")
    ] = 3
    options: Options = SHORT_GAME
    golem: GolemKind | None = None
    question_seconds: Seconds = 30
    program_seconds: Seconds = 120
    grace_seconds: Annotated[Seconds, Meta(description="Then the absent forfeit.")] = 180
    cardboard: Annotated[bool, Meta(description="Every table is played on cardboard.")] = False
    check_in: Annotated[bool, Meta(description="Only those who have checked in are paired.")] = False
    sign_up: bool = False
    public_names: Literal["nicknames", "real"] = "nicknames"
    round_start: Literal["by_hand", "after_previous"] = "by_hand"
    break_seconds: Annotated[int, Meta(ge=0, le=MAX_BREAK_SECONDS)] = 30
    appeal_seconds: Annotated[int, Meta(ge=0, le=MAX_APPEAL_SECONDS)] = 0
    box: BoxChanges | UnsetType = UNSET
    play_off: PlayOffPlan | UnsetType = UNSET

    @property
    def is_prize(self) -> bool:
        return self.preset == "prize"


PRESETS: dict[Preset, Settings] = {
    "lesson": Settings(),
    "prize": Settings(
        preset="prize",
        rounds=5,
        drawn_game="replay",
        options=Options(tie_break="knights"),
        question_seconds=20,
        program_seconds=90,
        grace_seconds=300,
        check_in=True,
        break_seconds=120,
        appeal_seconds=15 * 60,
    ),
}


def changed_fields(old: Settings, new: Settings) -> set[str]:
    return {name for name in Settings.__struct_fields__ if getattr(old, name) != getattr(new, name)}


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """DEFAULT_TIE_BREAKS is gathered from the formats, which import this module."""
        if name != "DEFAULT_TIE_BREAKS":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return {each.name: each.tie_breaks for each in current_regulations().formats.values()}

    def __dir__() -> list[str]:
        return [*globals(), "DEFAULT_TIE_BREAKS"]
