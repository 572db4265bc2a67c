"""S1–S4: drawing and laying the terrain cards."""

from collections.abc import Callable, Iterable, Iterator

from domain.cards import kind_of
from domain.commands import LayTile
from domain.dungeon import Tile
from domain.events import TileDrawn, TileLaid, TilePutUnder
from domain.geometry import half_turned, written
from domain.refusal import illegal
from domain.rules.terrain import Masonry
from domain.state import State
from domain.table import Table


def drawn_card(state: State) -> Tile:
    assert state.drawn_tile is not None
    return state.box.terrain[kind_of(state.drawn_tile)]


def draw_tile(table: Table, seat: int) -> None:
    while True:
        name = table.turn_up("terrain")
        card = table.state.box.terrain[name]
        table.emit(TileDrawn("S1", seat, name, card.exits, card.chest))
        if next(tile_placements(table.state), None):
            return
        table.emit(TilePutUnder("S4", seat, name))


def tile_placements(
    state: State, order: Callable[[Iterable[LayTile]], Iterable[LayTile]] = iter
) -> Iterator[LayTile]:
    """The legal ones. S4 costs a search, so it is asked in the given order, and only as far as needed."""
    masonry, card = _masonry(state), drawn_card(state)
    for command in order(LayTile(place, turned) for place, turned in masonry.joining_places(card.exits)):
        if masonry.leaves_room(command.at, _exits(card, command)):
            yield command


def lay_tile(table: Table, seat: int, command: LayTile) -> None:
    state = table.state
    masonry, card = _masonry(state), drawn_card(state)
    exits = _exits(card, command)
    if command.turned and exits == card.exits:
        raise illegal("S2", "this card looks the same both ways, so it is never turned")
    if command.at in state.tiles:
        raise illegal("S3", f"a tile already lies at {written(command.at)}")
    if not masonry.joins(command.at, exits):
        if not state.tiles:
            raise illegal("S1", "the first tile goes to [0, 0]")
        raise illegal("S3", f"at {written(command.at)} the card has no passage to a laid tile")
    if not masonry.leaves_room(command.at, exits):
        raise illegal("S4", f"with the card at {written(command.at)}, the rest could not all be laid")
    table.emit(TileLaid("S3" if state.tiles else "S1", seat, command.at, exits, card.chest, command.turned))


def _exits(card: Tile, command: LayTile) -> str:
    return half_turned(card.exits) if command.turned else card.exits


def _masonry(state: State) -> Masonry:
    cards_left = [state.box.terrain[kind_of(card)].exits for card in state.decks["terrain"]]
    return Masonry({place: tile.exits for place, tile in state.tiles.items()}, cards_left)
