"""What a seat, or an arbiter, can say."""

from typing import Literal

from msgspec import UNSET, UnsetType, field

from domain.cards import Card, Deck, GolemKind, TokenKind
from domain.geometry import Direction, Place
from domain.value import Value

Ask = Literal["tile", "golem", "knight", "token", "program", "chest", "market", "thief"]

Giver = Literal["seat", "clock", "bot", "arbiter", "scoresheet"]


class _Command(Value, frozen=True, kw_only=True, tag_field="type"):
    turn: int | UnsetType = UNSET


class LayTile(_Command, frozen=True, tag="lay_tile"):
    at: Place
    turned: bool = False


class PlaceGolem(_Command, frozen=True, tag="place_golem"):
    at: Place
    facing: Direction
    golem: GolemKind | UnsetType = UNSET


class PlaceKnight(_Command, frozen=True, tag="place_knight"):
    at: Place


class PlaceToken(_Command, frozen=True, tag="place_token"):
    at: Place
    token: TokenKind


class HandIn(_Command, frozen=True, tag="program"):
    lines: tuple[tuple[Card, ...], ...]


class Swap(_Command, frozen=True, tag="swap"):
    line: int
    card: int
    replacement: Card = field(name="with")


class Steal(_Command, frozen=True, tag="steal"):
    victim: int = field(name="from")
    line: int
    card: int


class Pass(_Command, frozen=True, tag="pass"):
    pass


class Default(_Command, frozen=True, tag="default"):
    """What a clock that runs out says (D3)."""


class Resign(_Command, frozen=True, tag="resign"):
    pass


class Stop(_Command, frozen=True, tag="stop"):
    """From an arbiter or the organiser (G5)."""


class Draw(_Command, frozen=True, tag="draw"):
    """A card drawn at a cardboard table. Only a scoresheet says it."""

    deck: Deck
    card: str


Answer = LayTile | PlaceGolem | PlaceKnight | PlaceToken | HandIn | Swap | Steal | Pass
Command = Answer | Default | Resign | Stop

# These answer no question, and may come at any time (G4, G5).
UNASKED = (Resign, Stop)
