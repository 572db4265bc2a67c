from collections.abc import Iterator, Mapping

from domain.geometry import OPPOSITE, Direction, Place, neighbour
from domain.value import Value


class Tile(Value, frozen=True):
    exits: str
    chest: bool = False


Dungeon = Mapping[Place, Tile]


def through_passage(dungeon: Dungeon, place: Place, direction: Direction) -> Place | None:
    """C9: the next tile, if both are open on the shared side."""
    if direction not in dungeon[place].exits:
        return None
    beyond = neighbour(place, direction)
    tile = dungeon.get(beyond)
    return beyond if tile and OPPOSITE[direction] in tile.exits else None


def walk(dungeon: Dungeon, start: Place, direction: Direction) -> Iterator[Place]:
    """The tiles straight ahead, as far as the first wall."""
    place = through_passage(dungeon, start, direction)
    while place:
        yield place
        place = through_passage(dungeon, place, direction)
