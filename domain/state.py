from typing import Literal

from domain.annotations import ResultEntered, Ruled
from domain.box import FIRST_RULESET, Box, GolemType
from domain.cards import Bonus, Deck, GolemKind, Program, TokenKind
from domain.commands import Ask
from domain.dungeon import Tile
from domain.geometry import Direction, Place
from domain.scenario import Options
from domain.value import Value


class Player(Value, frozen=True):
    seat: int
    name: str
    golem: GolemKind | None
    at: Place | None = None
    facing: Direction | None = None
    damage: int = 0
    knights_beaten: int = 0
    out: bool = False
    fell_in: tuple[int, int] | None = None  # round and line
    program: Program | None = None
    lines_shown: int = 0
    greed: bool = False
    greed_next_round: bool = False
    chest_spent: bool = False

    @property
    def stance(self) -> tuple[Place, Direction]:
        assert self.at is not None and self.facing is not None, "the Golem is off the field"
        return self.at, self.facing


class Token(Value, frozen=True):
    kind: TokenKind
    card: str | None = None


class Unsettled(Value, frozen=True):
    """An event card's id, or with no `card` the chest, waiting for the end of the line (L5)."""

    seat: int
    at: Place
    card: str | None
    knight_gone: bool = False


class State(Value, frozen=True):
    """A game at one `seq`, secrets included. Its dicts are replaced, never changed."""

    seq: int
    box: Box
    options: Options
    arranged: tuple[str, ...]
    players: tuple[Player, ...]
    supply: int
    tiles: dict[Place, Tile]
    tokens: dict[Place, Token]
    decks: dict[Deck, tuple[str, ...]]
    knights: tuple[Place, ...] = ()
    discards: tuple[str, ...] = ()
    event_shuffles: int = 0
    drawn_tile: str | None = None
    setup_turns: tuple[tuple[Ask, int], ...] = ()
    round: int = 0
    line: int = 0
    bonus: Bonus | None = None
    programs_laid: bool = False
    unsettled: tuple[Unsettled, ...] = ()
    turn: int = 0
    ask: Ask | None = None
    waiting: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    places: tuple[int, ...] | None = None
    paused: bool = False
    # The ruling in force, which is never a dismissal.
    ruling: Ruled | None = None
    void: bool = False
    rematch: str | None = None
    ruleset: str = FIRST_RULESET
    stopped: bool = False
    # The notes that set another result than the board's, or restored it, the latest last.
    overrides: tuple[Ruled | ResultEntered, ...] = ()
    # The latest ruling, if it is a dismissal.
    dismissal: Ruled | None = None

    @property
    def status(self) -> Literal["playing", "ended", "void"]:
        if self.void:
            return "void"
        return "playing" if self.places is None else "ended"

    @property
    def over(self) -> bool:
        return self.void or self.places is not None

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def golem_type(self, player: Player) -> GolemType:
        assert player.golem is not None, "the player has not picked a Golem"
        return self.box.golems[player.golem]

    def standing(self) -> list[Player]:
        return [player for player in self.players if not player.out]

    def in_round_order(self) -> list[Player]:
        """R5: those standing, from the seat whose round it is."""
        first = (self.round - 1) % len(self.players)
        return [player for player in self.players[first:] + self.players[:first] if not player.out]

    def golem_seats(self) -> dict[Place, int]:
        return {player.at: player.seat for player in self.players if player.at is not None}
