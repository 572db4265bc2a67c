"""What a sheet says, before any rule is applied. `round` is the heading above an entry; 0 is set-up."""

from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from domain.cards import Deck
from domain.commands import Command
from domain.dungeon import Tile
from domain.geometry import Place
from domain.rulesets import FIRST_RULESET, Ruleset, ruleset_named
from domain.scenario import PlacedGolem, PlacedTile, PlacedToken
from replays.scoresheet.errors import START, Source

Thing = TypeVar("Thing")


class Noted(NamedTuple, Generic[Thing]):
    source: Source
    value: Thing


@dataclass(frozen=True, eq=False)
class TerrainCard:
    """A terrain card as it lies. With no `at`, it was drawn and not laid there and then."""

    source: Source
    face: Tile
    name: str | None
    at: Place | None = None


@dataclass(frozen=True)
class Thinking:
    """The open question has no answer yet, so silence is no pass."""


@dataclass(frozen=True)
class Move:
    source: Source
    round: int
    seat: int | None
    command: Command | TerrainCard | Thinking


@dataclass(frozen=True)
class DrawnCard:
    """`seat` and `at`, where given, are checked against the rules' own."""

    source: Source
    round: int
    deck: Deck
    card: str
    seat: int | None = None
    at: Place | None = None


@dataclass
class BoxNotes:
    golems: dict[str, dict[str, Any]] = field(default_factory=dict)
    terrain: list[TerrainCard] = field(default_factory=list)
    decks: dict[str, Noted[dict[str, int]]] = field(default_factory=dict)


@dataclass
class PositionNotes:
    source: Source
    tiles: list[Noted[PlacedTile]] = field(default_factory=list)
    golems: dict[int, Noted[PlacedGolem | None]] = field(default_factory=dict)
    knights: list[Noted[Place]] = field(default_factory=list)
    tokens: list[Noted[PlacedToken]] = field(default_factory=list)
    knights_gone: Noted[int] | None = None


@dataclass
class Sheet:
    names: list[str] = field(default_factory=list)
    named_ruleset: Ruleset | None = None
    options: dict[str, Any] = field(default_factory=dict)
    box: BoxNotes = field(default_factory=BoxNotes)
    position: PositionNotes | None = None
    terrain: list[TerrainCard] = field(default_factory=list)
    luck: list[DrawnCard] = field(default_factory=list)
    cards: list[DrawnCard] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    places: Noted[tuple[int, ...]] | None = None
    last_player: Source = START

    @property
    def ruleset(self) -> Ruleset:
        return self.named_ruleset or ruleset_named(FIRST_RULESET)

    @property
    def round(self) -> int:
        return self.luck[-1].round if self.luck else 0

    @property
    def arranging(self) -> PositionNotes | None:
        """The position, while its pieces are being listed."""
        return None if self.luck else self.position

    def steps(self) -> int:
        given = self.position or PositionNotes(START)
        pieces = len(given.tiles) + len(given.knights) + len(given.tokens)
        return len(self.moves) + len(self.cards) + len(self.terrain) + pieces
