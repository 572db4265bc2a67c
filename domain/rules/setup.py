"""The order of set-up: whose turn it is, and for what."""

from msgspec import UNSET

from domain.cards import Deck
from domain.events import GolemPlaced, KnightPlaced, TileLaid
from domain.geometry import in_compass_order
from domain.rules.pieces import lay_token, token_placements
from domain.rules.programs import start_round
from domain.rules.tiles import draw_tile
from domain.scenario import Position, Scenario
from domain.state import State
from domain.table import Table


def unpack(table: Table, scenario: Scenario) -> None:
    decks: tuple[Deck, ...] = ("terrain", "event", "luck", "barrel")
    for deck in decks if scenario.position is UNSET else decks[1:]:
        table.shuffle("D1", deck, 1, table.state.box.cards(deck))
    if scenario.position is not UNSET:
        _arrange(table, scenario.position)
        start_round(table, scenario.position.round or 1)


def next_setup_turn(table: Table) -> None:
    state = table.state
    seats = [player.seat for player in state.standing()]
    if state.drawn_tile:
        table.ask("G4", "tile", _next_to_lay(state, seats))
    elif state.decks["terrain"]:
        seat = _next_to_lay(state, seats)
        draw_tile(table, seat)
        table.ask("S1", "tile", seat)
    elif golemless := [seat for seat in seats if state.player(seat).at is None]:
        table.ask("S5", "golem", golemless[0])
    elif placer := _next_to_place_a_knight(state, seats):
        table.ask("S6", "knight", placer)
    else:
        turns_had, seat = min((state.setup_turns.count(("token", seat)), seat) for seat in seats)
        if turns_had < state.options.tokens and token_placements(state):
            table.ask("S7", "token", seat)
        else:
            start_round(table, 1)


def _next_to_lay(state: State, seats: list[int]) -> int:
    last = state.setup_turns[-1][1] if state.setup_turns else 0
    return next((seat for seat in seats if seat > last), seats[0])


def _next_to_place_a_knight(state: State, seats: list[int]) -> int | None:
    if state.options.knights_at_start != "all":
        return next((seat for seat in seats if ("knight", seat) not in state.setup_turns), None)
    if not state.supply:
        return None
    return _next_to_lay(state, seats) if state.setup_turns[-1][0] == "knight" else seats[0]


def _arrange(table: Table, position: Position) -> None:
    for tile in position.tiles:
        table.emit(
            TileLaid("S1", None, tile.at, in_compass_order(tile.exits), tile.chest is True, turned=False)
        )
    for player, golem in zip(table.state.players, position.golems, strict=True):
        if golem is not None:
            kind = golem.golem or player.golem
            assert kind is not None
            table.emit(GolemPlaced("S5", player.seat, golem.at, golem.facing, kind))
    for place in position.knights or ():
        table.emit(KnightPlaced("S6", None, place))
    for token in position.tokens or ():
        lay_token(table, None, token.at, token.token)
