"""What a game is created from. Fields left out stay UNSET, so that the log holds the scenario as given."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType

from domain.cards import AnyEventCard, Deck, GolemKind, KnightAttack, LuckCard, TokenKind, check_known
from domain.geometry import Direction, Place
from domain.limits import MAX_CLOCK_SECONDS, MAX_NAME_LENGTH, MAX_SEED_LENGTH
from domain.value import Value, given

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Exits = Annotated[str, Meta(pattern=r"^[NESW]{0,4}$(?!\n)")]
Seconds = Annotated[int, Meta(ge=1, le=MAX_CLOCK_SECONDS)]
BotName = Literal["random", "easy", "hunter", "master"]


class Entrant(Value, frozen=True):
    name: Name
    golem: GolemKind | UnsetType = UNSET
    bot: BotName | UnsetType = UNSET


class Reading(NamedTuple):
    """Two ways to read a rule, and the option that picks one. Left unset, it picks the usual."""

    rule: str
    usual: str
    other: str


READINGS = {
    "knights_at_start": Reading("S6", "one_each", "all"),
    "head_on": Reading("M6", "stay", "swap"),
    "chest": Reading("M9", "always", "once"),
    "stun_reach": Reading("F3", "weapon", "adjacent"),
    "repelled_knights": Reading("E1", "supply", "gone"),
}


def without_usual_readings(options: dict[str, Any]) -> dict[str, Any]:
    """So that the same rules are always the same bytes."""
    return {
        name: value
        for name, value in options.items()
        if name not in READINGS or value != READINGS[name].usual
    }


class Options(Value, frozen=True):
    rounds: int = 8
    tokens: int = 1
    setup: Literal["players", "quick"] = "players"
    stunned_knights: Literal["gone", "supply"] = "gone"
    tie_break: Literal["none", "knights"] = "none"
    knights_at_start: Literal["one_each", "all"] | UnsetType = UNSET
    head_on: Literal["stay", "swap"] | UnsetType = UNSET
    chest: Literal["always", "once"] | UnsetType = UNSET
    stun_reach: Literal["weapon", "adjacent"] | UnsetType = UNSET
    repelled_knights: Literal["supply", "gone"] | UnsetType = UNSET


class OptionChanges(Value, frozen=True):
    rounds: int | UnsetType = UNSET
    tokens: int | UnsetType = UNSET
    setup: Literal["players", "quick"] | UnsetType = UNSET
    stunned_knights: Literal["gone", "supply"] | UnsetType = UNSET
    tie_break: Literal["none", "knights"] | UnsetType = UNSET
    knights_at_start: Literal["one_each", "all"] | UnsetType = UNSET
    head_on: Literal["stay", "swap"] | UnsetType = UNSET
    chest: Literal["always", "once"] | UnsetType = UNSET
    stun_reach: Literal["weapon", "adjacent"] | UnsetType = UNSET
    repelled_knights: Literal["supply", "gone"] | UnsetType = UNSET


class TerrainCard(Value, frozen=True):
    exits: Exits
    chest: bool | UnsetType = UNSET


class GolemChanges(Value, frozen=True):
    lives: int | UnsetType = UNSET
    lines: int | UnsetType = UNSET
    strike: int | UnsetType = UNSET
    reach: int | UnsetType = UNSET
    broken_by: tuple[KnightAttack, ...] | UnsetType = UNSET


class BoxChanges(Value, frozen=True):
    golems: dict[GolemKind, GolemChanges] | UnsetType = UNSET
    terrain: dict[Name, TerrainCard] | UnsetType = UNSET
    event: dict[AnyEventCard, int] | UnsetType = UNSET
    luck: dict[LuckCard, int] | UnsetType = UNSET

    def __post_init__(self) -> None:
        check_known(self.event or ())


class PlacedTile(Value, frozen=True):
    at: Place
    exits: Exits
    chest: bool | UnsetType = UNSET


class PlacedGolem(Value, frozen=True):
    at: Place
    facing: Direction
    golem: GolemKind | UnsetType = UNSET
    damage: int | UnsetType = UNSET
    knights_beaten: int | UnsetType = UNSET
    greed: bool | UnsetType = UNSET


class PlacedToken(Value, frozen=True):
    at: Place
    token: TokenKind


class Position(Value, frozen=True):
    """A null Golem is a seat that is already out. It still counts for who starts a round (R5)."""

    tiles: tuple[PlacedTile, ...]
    golems: tuple[PlacedGolem | None, ...]
    knights: tuple[Place, ...] | UnsetType = UNSET
    tokens: tuple[PlacedToken, ...] | UnsetType = UNSET
    round: int | UnsetType = UNSET
    knights_gone: int | UnsetType = UNSET


class TimeControl(Value, frozen=True):
    """Seconds for each answer. The rules never read it: the server says `default` when time is up."""

    question: Seconds = 30
    program: Seconds = 90
    grace: Seconds = 120
    resign_absent: bool = False
    resign_idle: bool = False


class Scenario(Value, frozen=True):
    players: tuple[Entrant, ...]
    seed: Annotated[str, Meta(max_length=MAX_SEED_LENGTH)] | UnsetType = UNSET
    options: OptionChanges | UnsetType = UNSET
    decks: dict[Deck, tuple[str, ...]] | UnsetType = UNSET
    position: Position | UnsetType = UNSET
    box: BoxChanges | UnsetType = UNSET
    clock: TimeControl | UnsetType = UNSET
    private: bool | UnsetType = UNSET
    ruleset: Name | UnsetType = UNSET

    @property
    def arranged(self) -> tuple[str, ...]:
        return tuple(
            part for part in ("seed", "decks", "position", "box") if getattr(self, part) is not UNSET
        )

    def full_options(self) -> Options:
        return Options(**without_usual_readings(given(self.options)))
