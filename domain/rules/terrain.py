"""S1–S4: where a terrain card may lie."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from domain.geometry import OFFSET, OPPOSITE, Place, half_turned
from domain.limits import MAX_LAYOUTS_TRIED

ORIGIN = (0, 0)

# A set of sides is a bit mask, since the search does little else than compare them.
_BIT = {"N": 1, "E": 2, "S": 4, "W": 8}
_UPRIGHT, _SIDEWAYS = _BIT["N"] | _BIT["S"], _BIT["E"] | _BIT["W"]

Layout = Mapping[Place, str]
# For each empty place, the sides on which a card laid there would have a passage.
Doors = dict[Place, int]


class SearchTooLong(Exception):
    pass


class _Way(NamedTuple):
    turned: bool
    exits: str
    sides: int


@cache
def _sides(exits: str) -> int:
    return sum(_BIT[side] for side in exits)


@cache
def _ways_to_lie(exits: str) -> tuple[_Way, ...]:
    """S2."""
    upright, turned = _Way(False, exits, _sides(exits)), half_turned(exits)
    return (upright,) if turned == exits else (upright, _Way(True, turned, _sides(turned)))


@cache
def _doorways(exits: str) -> tuple[tuple[int, int, int], ...]:
    """The offset of the place beyond each exit, and the side of it that faces back."""
    return tuple((*OFFSET[side], _BIT[OPPOSITE[side]]) for side in exits)


class Masonry:
    """The tiles laid so far, and what can still be built on to them with the cards left."""

    def __init__(self, layout: Layout, cards_left: Sequence[str], limit: int | None = None) -> None:
        self.tried = 0
        self._limit = limit
        self._layout = dict(layout)
        self._failed: set[frozenset[tuple[Place, str]]] = set()
        self._doors: Doors = {}
        for place, exits in layout.items():
            self._open_doors(self._doors, place, exits)
        # A dead end opens no door, so it loses nothing by going last, where counting places it.
        self._cards = tuple(sorted([card for card in cards_left if len(card) != 1], key=len, reverse=True))
        self._dead_ends = [_sides(card) for card in cards_left if len(card) == 1]

    def joins(self, place: Place, exits: str) -> bool:
        """S1 and S3."""
        return bool(self._doors.get(place, 0) & _sides(exits)) if self._layout else place == ORIGIN

    def joining_places(self, card: str) -> Iterator[tuple[Place, bool]]:
        """Each place, and whether the card lies turned there."""
        doors = self._doors if self._layout else {ORIGIN: _UPRIGHT | _SIDEWAYS}
        for place in sorted(doors):
            for way in _ways_to_lie(card):
                if way.sides & doors[place]:
                    yield place, way.turned

    def leaves_room(self, place: Place, exits: str) -> bool:
        """S4: whether some order lays all the cards left, after this one."""
        self._failed.clear()
        return self._try(self._doors, place, exits, self._cards)

    def _open_doors(self, doors: Doors, place: Place, exits: str) -> None:
        x, y = place
        for dx, dy, facing_back in _doorways(exits):
            beyond = x + dx, y + dy
            if beyond not in self._layout:
                doors[beyond] = doors.get(beyond, 0) | facing_back

    def _try(self, doors: Doors, place: Place, exits: str, cards: tuple[str, ...]) -> bool:
        self.tried += 1
        if self._limit is not None and self.tried > self._limit:
            raise SearchTooLong
        doors = doors.copy()
        doors.pop(place, None)
        self._layout[place] = exits
        self._open_doors(doors, place, exits)
        fits = self._rest_fits(doors, cards) if cards else self._dead_ends_fit(doors)
        del self._layout[place]
        return fits

    def _rest_fits(self, doors: Doors, cards: tuple[str, ...]) -> bool:
        if self._failed and frozenset(self._layout.items()) in self._failed:
            return False
        for index, card in enumerate(cards):
            if card in cards[:index]:
                continue
            rest, ways = cards[:index] + cards[index + 1 :], _ways_to_lie(card)
            for place, open_sides in doors.items():
                for _, exits, sides in ways:
                    if sides & open_sides and self._try(doors, place, exits, rest):
                        return True
        self._failed.add(frozenset(self._layout.items()))
        return False

    def _dead_ends_fit(self, doors: Doors) -> bool:
        if len(self._dead_ends) > len(doors):
            return False
        for axis in (_UPRIGHT, _SIDEWAYS):
            needed = len([sides for sides in self._dead_ends if sides & axis])
            if needed and needed > len([sides for sides in doors.values() if sides & axis]):
                return False
        return True


def can_all_be_laid(cards: Sequence[str]) -> bool:
    """For a club's own deck. Turning the first card only turns the whole dungeon, so it is not tried."""
    tries_left = MAX_LAYOUTS_TRIED
    for index, card in enumerate(cards):
        if card not in cards[:index]:
            masonry = Masonry({}, [*cards[:index], *cards[index + 1 :]], tries_left)
            if masonry.leaves_room(ORIGIN, card):
                return True
            tries_left -= masonry.tried
    return False
