"""Everything that can happen in a game. A class's name, in snake case, is its record's `type`."""

from typing import Literal

from msgspec import UNSET, UnsetType, field

from domain.cards import Action, AnyEventCard, Bonus, Card, Deck, GolemKind, Line, Program, TokenKind
from domain.commands import Ask, Command, Draw, Giver
from domain.geometry import Direction, Place
from domain.scenario import Scenario
from domain.value import Value

FORMAT = 1

Origin = Literal["server", "local", "cardboard", "whatif"]
Obstacle = Literal["wall", "golem", "barrel", "logic", "knight"]
BlockReason = Literal["wall", "logic", "barrel", "contested", "head_on", "golem"]
EndReason = Literal["last_standing", "none_standing", "last_round", "resignation", "stopped"]
NoEffectReason = Literal[
    "golem_out",
    "game_over",
    "knight_gone",
    "no_supply",
    "no_free_tile",
    "no_knights",
    "no_card_to_steal",
    "no_swap",
    "no_event_cards",
    "chest_spent",
    "knight_too_far",
]


class TournamentTable(Value, frozen=True):
    """`sealed` forbids even an arbiter to look at the game's secrets while it runs."""

    id: str
    round: int
    table: int
    sealed: bool = False


class GameCreated(Value, frozen=True):
    """The first record: all that the game follows from, but for its commands."""

    format: int
    ruleset: str
    origin: Origin
    scenario: Scenario
    game: str | UnsetType = UNSET
    seed: str | UnsetType = UNSET
    seed_hash: str | UnsetType = UNSET
    tournament: TournamentTable | UnsetType = UNSET
    salt: str | UnsetType = UNSET


class CommandAccepted(Value, frozen=True):
    """A command as it was given. `ask` is the question that it answers, if any."""

    seat: int | None
    by: Giver
    turn: int
    ask: Ask | None
    command: Command | Draw
    salt: str | UnsetType = UNSET


class Consequence(Value, frozen=True):
    rule: str


class DeckShuffled(Consequence, frozen=True):
    """`cards` are ids from the top down. On cardboard their order means nothing."""

    deck: Deck
    number: int
    cards: tuple[str, ...]
    salt: str | UnsetType = UNSET


class QuestionAsked(Consequence, frozen=True):
    turn: int
    ask: Ask
    seats: tuple[int, ...]


class QuestionLapsed(Consequence, frozen=True):
    seat: int
    ask: Ask


class Passed(Consequence, frozen=True):
    seat: int
    ask: Ask


class TileDrawn(Consequence, frozen=True):
    seat: int
    card: str
    exits: str
    chest: bool


class TilePutUnder(Consequence, frozen=True):
    seat: int
    card: str


class TileLaid(Consequence, frozen=True):
    """`exits` are as the tile lies. Here and below, `seat` is null for a piece of a given position."""

    seat: int | None
    at: Place
    exits: str
    chest: bool
    turned: bool


class GolemPlaced(Consequence, frozen=True):
    seat: int
    at: Place
    facing: Direction
    golem: GolemKind


class KnightPlaced(Consequence, frozen=True):
    seat: int | None
    at: Place


class TokenPlaced(Consequence, frozen=True):
    """`card` is a Barrel's face-down card. On cardboard nobody knows it yet."""

    seat: int | None
    at: Place
    token: TokenKind
    card: str | UnsetType = UNSET
    salt: str | UnsetType = UNSET


class RoundStarted(Consequence, frozen=True):
    round: int
    bonus: Bonus | None


class ProgramHandedIn(Consequence, frozen=True):
    seat: int
    lines: Program
    salt: str | UnsetType = UNSET


class ProgramsLaid(Consequence, frozen=True):
    """For each seat, the number of cards in each line; null for a seat that is out."""

    shapes: tuple[tuple[int, ...] | None, ...]


class LineStarted(Consequence, frozen=True):
    """For each seat, the cards turned up; null for a seat that is out or has no such line."""

    line: int
    cards: tuple[Line | None, ...]


class ConditionDecided(Consequence, frozen=True):
    seat: int
    obstacle: Obstacle | None
    card: Card | None


class GolemTurned(Consequence, frozen=True):
    seat: int
    step: int
    card: Action
    facing: Direction


class GolemBlocked(Consequence, frozen=True):
    """`others` are the seats whose Golems were in the way."""

    seat: int
    step: int
    card: Action
    at: Place
    toward: Direction
    reason: BlockReason
    others: tuple[int, ...]


class BarrelPushed(Consequence, frozen=True):
    seat: int
    step: int
    origin: Place = field(name="from")
    to: Place


class GolemMoved(Consequence, frozen=True):
    """`swapped_with` is the seat whose Golem came the other way, under `head_on: "swap"`."""

    seat: int
    step: int
    card: Action
    origin: Place = field(name="from")
    to: Place
    swapped_with: int | UnsetType = UNSET


class ChestEntered(Consequence, frozen=True):
    """`spent` is true under `chest: "once"`: no chest gives this Golem anything again."""

    seat: int
    at: Place
    spent: bool | UnsetType = UNSET


class CardDrawn(Consequence, frozen=True):
    seat: int
    card: AnyEventCard
    at: Place


class GolemStruck(Consequence, frozen=True):
    """`path` holds the tiles hit, and `ended_by` says why there are no more."""

    seat: int
    at: Place
    facing: Direction
    times: int
    path: tuple[Place, ...]
    ended_by: Literal["wall", "golem", "reach"]


class GolemDefended(Consequence, frozen=True):
    seat: int
    times: int


class KnightStunned(Consequence, frozen=True):
    at: Place
    by: tuple[int, ...]
    to_supply: bool


class BarrelBroken(Consequence, frozen=True):
    """Here and for a Logic token, `by` is empty when a bomb did it."""

    at: Place
    card: str
    by: tuple[int, ...]


class LogicRemoved(Consequence, frozen=True):
    at: Place
    by: tuple[int, ...]


class DamageSummed(Consequence, frozen=True):
    """What one fight did to one Golem: `hits` less `defended`, plus `bombs`, less `repairs`."""

    seat: int
    by: tuple[int, ...]
    hits: int
    defended: int
    bombs: int
    repairs: int
    before: int
    damage: int


class GolemFell(Consequence, frozen=True):
    seat: int
    at: Place


class ChestOpened(Consequence, frozen=True):
    """The chest's turn to be settled has come. Its effect follows."""

    seat: int


class CardSettled(Consequence, frozen=True):
    """An event card's turn has come, and it goes to the discards. Its effect follows."""

    seat: int
    card: AnyEventCard


class NothingHappened(Consequence, frozen=True):
    seat: int
    reason: NoEffectReason


class KnightAttacked(Consequence, frozen=True):
    """The Knight broke through. `damage` is the Golem's new total."""

    seat: int
    at: Place
    card: AnyEventCard
    damage: int


class KnightRepelled(Consequence, frozen=True):
    """`gone` is true under `repelled_knights: "gone"`. Otherwise the Knight returns to the supply."""

    seat: int
    at: Place
    card: AnyEventCard
    gone: bool | UnsetType = UNSET


class KnightsScattered(Consequence, frozen=True):
    seat: int
    places: tuple[Place, ...]


class GreedGranted(Consequence, frozen=True):
    seat: int


class CardStolen(Consequence, frozen=True):
    """`removed` is what lay at place `card` of the line; for a Bonus, the whole line."""

    seat: int
    victim: int
    line: int
    card: int
    removed: Line


class CardSwapped(Consequence, frozen=True):
    seat: int
    line: int
    card: int
    old: Card
    new: Card
    salt: str | UnsetType = UNSET


class RoundEnded(Consequence, frozen=True):
    round: int


class PlayerResigned(Consequence, frozen=True):
    seat: int


class GameEnded(Consequence, frozen=True):
    """The last record of play."""

    places: tuple[int, ...]
    reason: EndReason
