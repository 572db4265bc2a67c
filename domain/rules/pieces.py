"""S5–S7 and E2: putting Golems, Knights and tokens on the field."""

from msgspec import UNSET

from domain.cards import TokenKind
from domain.commands import PlaceGolem, PlaceKnight, PlaceToken
from domain.events import GolemPlaced, KnightPlaced, TokenPlaced
from domain.geometry import DIRECTIONS, Place, written
from domain.refusal import illegal
from domain.state import State
from domain.table import Table


def golem_placements(state: State, seat: int) -> list[PlaceGolem]:
    fixed, taken = state.player(seat).golem, state.golem_seats()
    return [
        PlaceGolem(place, facing, kind)
        for place in sorted(state.tiles)
        if place not in taken
        for facing in DIRECTIONS
        for kind in ([fixed] if fixed else state.box.golems)
    ]


def place_golem(table: Table, seat: int, command: PlaceGolem) -> None:
    fixed = table.state.player(seat).golem
    kind = command.golem or fixed
    _check_tile(table.state, command.at, "S5")
    if command.at in table.state.golem_seats():
        raise illegal("S5", f"a Golem already stands at {written(command.at)}")
    if kind is None:
        raise illegal("S5", "say which golem you take: sword, spear or armoured")
    if fixed and kind != fixed:
        raise illegal("S5", f"this game gives seat {seat} the {fixed} Golem")
    table.emit(GolemPlaced("S5", seat, command.at, command.facing, kind))


def knight_placements(state: State) -> list[PlaceKnight]:
    barrels = [place for place, token in state.tokens.items() if token.kind == "barrel"]
    taken = {*state.golem_seats(), *state.knights, *barrels}
    return [PlaceKnight(place) for place in sorted(state.tiles) if place not in taken]


def place_knight(table: Table, seat: int, command: PlaceKnight) -> None:
    rule = "E2" if table.state.round else "S6"
    _check_tile(table.state, command.at, rule)
    if PlaceKnight(command.at) not in knight_placements(table.state):
        raise illegal(rule, f"{written(command.at)} holds a Golem, a Barrel or a Knight")
    table.emit(KnightPlaced(rule, seat, command.at))


def token_placements(state: State) -> list[PlaceToken]:
    kinds = _tokens_in_box(state)
    return [PlaceToken(place, kind) for place in _empty_tiles(state) for kind in kinds]


def place_token(table: Table, seat: int, command: PlaceToken) -> None:
    _check_tile(table.state, command.at, "S7")
    if command.at not in _empty_tiles(table.state):
        raise illegal("S7", f"{written(command.at)} holds a Golem, a Knight or a token")
    if command.token not in _tokens_in_box(table.state):
        raise illegal("C8", f"no {command.token} token is left")
    lay_token(table, seat, command.at, command.token)


def lay_token(table: Table, seat: int | None, at: Place, kind: TokenKind) -> None:
    card = table.face_down("barrel") if kind == "barrel" else None
    table.emit(TokenPlaced("S7", seat, at, kind, card or UNSET))


def _empty_tiles(state: State) -> list[Place]:
    taken = {*state.golem_seats(), *state.knights, *state.tokens}
    return [place for place in sorted(state.tiles) if place not in taken]


def _tokens_in_box(state: State) -> list[TokenKind]:
    laid = [token.kind for token in state.tokens.values()]
    stock: dict[TokenKind, int] = {"barrel": sum(state.box.barrel.values()), "logic": state.box.logic_tokens}
    return [kind for kind, count in stock.items() if laid.count(kind) < count]


def _check_tile(state: State, place: Place, rule: str) -> None:
    if place not in state.tiles:
        raise illegal(rule, f"there is no tile at {written(place)}")
