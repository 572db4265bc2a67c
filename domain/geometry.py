"""Places and directions: x grows east, y grows south."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

Place = tuple[int, int]
Direction = Literal["N", "E", "S", "W"]

DIRECTIONS: tuple[Direction, ...] = ("N", "E", "S", "W")
OFFSET: dict[str, Place] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE: dict[str, Direction] = {"N": "S", "E": "W", "S": "N", "W": "E"}
LEFT_OF: dict[str, Direction] = {"N": "W", "E": "N", "S": "E", "W": "S"}
RIGHT_OF: dict[str, Direction] = {"N": "E", "E": "S", "S": "W", "W": "N"}


def neighbour(place: Place, direction: str) -> Place:
    dx, dy = OFFSET[direction]
    return place[0] + dx, place[1] + dy


def within_one(a: Place, b: Place) -> bool:
    """The same place, or one of the eight around it."""
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1


def in_compass_order(sides: Iterable[str]) -> str:
    given = set(sides)
    return "".join(side for side in DIRECTIONS if side in given)


@cache
def half_turned(exits: str) -> str:
    return in_compass_order(OPPOSITE[side] for side in exits)


def written(place: Place) -> str:
    return f"[{place[0]}, {place[1]}]"
