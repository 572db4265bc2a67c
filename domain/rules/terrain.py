"""S1–S4: where a terrain card may lie."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from domain.geometry import OPPOSITE, Place, half_turned, neighbour

MAX_LAYOUTS_TRIED = 50_000
ORIGIN = (0, 0)

Layout = Mapping[Place, str]
# For each empty place, the sides on which a card laid there would have a passage.
Doors = dict[Place, str]


class SearchTooLong(Exception):
    pass


@cache
def ways_to_lie(exits: str) -> tuple[tuple[bool, str], ...]:
    """S2: `turned`, and the exits that way."""
    turned = half_turned(exits)
    return ((False, exits),) if turned == exits else ((False, exits), (True, turned))


class Masonry:
    """The tiles laid so far, and what can still be built on to them."""

    def __init__(self, layout: Layout, limit: int | None = None) -> None:
        self._layout = dict(layout)
        self._limit = limit
        self._tried = 0
        self._dead_ends = (0, 0)
        self._failed: set[frozenset[tuple[Place, str]]] = set()
        self._doors: Doors = {}
        for place, exits in layout.items():
            self._open_doors(self._doors, place, exits)

    def joins(self, place: Place, exits: str) -> bool:
        """S1 and S3."""
        if not self._layout:
            return place == ORIGIN
        return any(side in exits for side in self._doors.get(place, ""))

    def joining_places(self, card: str) -> Iterator[tuple[Place, bool, str]]:
        for place in sorted(self._doors) if self._layout else [ORIGIN]:
            for turned, exits in ways_to_lie(card):
                if self.joins(place, exits):
                    yield place, turned, exits

    def leaves_room(self, place: Place, exits: str, cards_left: Sequence[str]) -> bool:
        """S4: whether some order lays all the cards left, after this one."""
        # A dead end opens no door, so it loses nothing by going last, where counting places it.
        dead_ends = [card for card in cards_left if len(card) == 1]
        others = sorted((card for card in cards_left if len(card) != 1), key=len, reverse=True)
        upright = sum(card in "NS" for card in dead_ends)
        self._dead_ends = upright, len(dead_ends) - upright
        self._failed.clear()
        return self._try(self._doors, place, exits, tuple(others))

    def _open_doors(self, doors: Doors, place: Place, exits: str) -> None:
        for side in exits:
            beyond = neighbour(place, side)
            if beyond not in self._layout:
                doors[beyond] = doors.get(beyond, "") + OPPOSITE[side]

    def _try(self, doors: Doors, place: Place, exits: str, cards: tuple[str, ...]) -> bool:
        self._tried += 1
        if self._limit is not None and self._tried > self._limit:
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
            rest = cards[:index] + cards[index + 1 :]
            for place, sides in doors.items():
                for _, exits in ways_to_lie(card):
                    if any(side in exits for side in sides) and self._try(doors, place, exits, rest):
                        return True
        self._failed.add(frozenset(self._layout.items()))
        return False

    def _dead_ends_fit(self, doors: Doors) -> bool:
        upright, sideways = self._dead_ends
        return (
            upright + sideways <= len(doors)
            and upright <= sum("N" in sides or "S" in sides for sides in doors.values())
            and sideways <= sum("E" in sides or "W" in sides for sides in doors.values())
        )


def can_all_be_laid(cards: Sequence[str]) -> bool:
    """For a club's own deck. Turning the first card only turns the whole dungeon, so it is not tried."""
    masonry = Masonry({}, MAX_LAYOUTS_TRIED)
    return any(
        masonry.leaves_room(ORIGIN, card, [*cards[:index], *cards[index + 1 :]])
        for index, card in enumerate(cards)
        if card not in cards[:index]
    )
