"""A game at one moment, as one viewer may see it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from domain.annotations import RematchOffered, Ruled
from domain.box import FIRST_RULESET, GolemType
from domain.cards import Bonus, Deck, GolemKind, TokenKind, kind_of
from domain.commands import Answer, Ask
from domain.dungeon import Tile
from domain.geometry import Direction, Place
from domain.rules.programs import program_lengths
from domain.rules.questions import legal_answers
from domain.rules.tiles import drawn_card
from domain.rulesets import ruleset_named
from domain.scenario import Options
from domain.state import Player, State
from domain.value import Value
from projections.clock import ClockView
from projections.official_result import OfficialResult, official_result
from projections.secrets import SeenLine, Viewer, seen_barrel_card, seen_program


class TileView(Value, frozen=True):
    at: Place
    exits: str
    chest: bool


class TokenView(Value, frozen=True):
    """`card` is a Barrel's card, once it is no secret."""

    at: Place
    token: TokenKind
    card: str | UnsetType = UNSET


class PlayerView(Value, frozen=True):
    """`chest_spent` is there only under `chest: "once"`."""

    seat: int
    name: str
    golem: GolemKind | None
    at: Place | None
    facing: Direction | None
    damage: int
    knights_beaten: int
    out: bool
    resigned: bool
    lines: tuple[int, ...]
    program: tuple[SeenLine, ...] | None
    chest_spent: bool | UnsetType = UNSET


class Waiting(Value, frozen=True):
    seat: int
    ask: Ask


class View(Value, frozen=True):
    """`seat` is the viewer's own, during play. A server adds `clock` to the present view of a timed game.

    It also adds the seats of any `bots`, and to the present view any offer of a `rematch`.
    `ruleset` is left out for knights-1. `places` are the board's, and `result` is what counts once the game
    is over. `ruling` is the one in force; a later one that changes nothing is `dismissal`.

    For weighing the odds, a seat that is being asked gets `decks`, the counts of an event or luck deck that
    is not the ruleset's, and `discards`, the event cards that have left the deck since it was shuffled.
    """

    seq: int
    status: Literal["playing", "ended", "void"]
    round: int
    line: int
    turn: int
    bonus: Bonus | None
    arranged: tuple[str, ...]
    drawn_tile: Tile | None
    tiles: list[TileView]
    players: list[PlayerView]
    knights: list[Place]
    knights_in_supply: int
    tokens: list[TokenView]
    waiting: list[Waiting]
    legal: Sequence[Answer]
    places: tuple[int, ...] | None
    options: Options
    golems: dict[GolemKind, GolemType]
    paused: bool
    ruling: Ruled | None
    seat: int | UnsetType = UNSET
    clock: ClockView | UnsetType = UNSET
    ruleset: str | UnsetType = UNSET
    bots: tuple[int, ...] | UnsetType = UNSET
    rematch: RematchOffered | UnsetType = UNSET
    result: OfficialResult | UnsetType = UNSET
    dismissal: Ruled | UnsetType = UNSET
    decks: dict[Deck, dict[str, int]] | UnsetType = UNSET
    discards: list[str] | UnsetType = UNSET


def view_of(state: State, viewer: Viewer = "spectator") -> View:
    return View(
        seq=state.seq,
        status=state.status,
        round=state.round,
        line=state.line,
        turn=state.turn,
        bonus=state.bonus,
        arranged=state.arranged,
        drawn_tile=drawn_card(state) if state.drawn_tile else None,
        tiles=[TileView(at, tile.exits, tile.chest) for at, tile in sorted(state.tiles.items())],
        players=[_player_view(state, player, viewer) for player in state.players],
        knights=sorted(state.knights),
        knights_in_supply=state.supply,
        tokens=[
            TokenView(at, token.kind, seen_barrel_card(state, token, viewer) or UNSET)
            for at, token in sorted(state.tokens.items())
        ],
        waiting=[Waiting(seat, state.ask) for seat in state.waiting if state.ask],
        legal=legal_answers(state, viewer) if isinstance(viewer, int) else [],
        places=state.places,
        options=state.options,
        golems=state.box.golems,
        paused=state.paused and not state.over,
        ruling=state.ruling,
        result=official_result(state) or UNSET,
        dismissal=state.dismissal or UNSET,
        seat=viewer if isinstance(viewer, int) and not state.over else UNSET,
        ruleset=UNSET if state.ruleset == FIRST_RULESET else state.ruleset,
        decks=(viewer in state.waiting and _other_decks(state)) or UNSET,
        discards=(viewer in state.waiting and _discards(state)) or UNSET,
    )


def _other_decks(state: State) -> dict[Deck, dict[str, int]]:
    usual = ruleset_named(state.ruleset).box
    decks: tuple[Deck, ...] = ("event", "luck")
    return {deck: state.box.counts(deck) for deck in decks if state.box.counts(deck) != usual.counts(deck)}


def _discards(state: State) -> list[str]:
    drawn = [*state.discards, *[due.card for due in state.unsettled if due.card]]
    return [kind_of(card) for card in drawn]


def _player_view(state: State, player: Player, viewer: Viewer) -> PlayerView:
    return PlayerView(
        seat=player.seat,
        name=player.name,
        golem=player.golem,
        at=player.at,
        facing=player.facing,
        damage=player.damage,
        knights_beaten=player.knights_beaten,
        out=player.out,
        resigned=player.seat in state.resigned,
        lines=program_lengths(state, player),
        program=seen_program(state, player, viewer),
        chest_spent=player.chest_spent if state.options.chest == "once" else UNSET,
    )
