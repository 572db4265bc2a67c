from domain.dungeon import Dungeon, through_passage
from domain.geometry import DIRECTIONS, OPPOSITE, Direction, Place, neighbour, written
from projections.explain.draft import Draft


def why_no_passage(why: Draft, at: Place, toward: Direction) -> None:
    """C9: which of the two tiles is closed. A door on one side alone is the usual cause of a quarrel."""
    _, side, beyond = why.translate, why.words.side, neighbour(at, toward)
    if toward not in why.before.tiles[at].exits:
        text = _("The tile {at} has a wall to the {side}.", at=written(at), side=side(toward))
    elif beyond not in why.before.tiles:
        text = _(
            "The tile {at} has an exit to the {side}, but no tile lies beyond it.",
            at=written(at),
            side=side(toward),
        )
    else:
        why.look_at(beyond)
        text = _(
            "The tile {at} has an exit to the {side}, but {beyond} has none to the {back}. A passage needs "
            "both.",
            at=written(at),
            side=side(toward),
            beyond=written(beyond),
            back=side(OPPOSITE[toward]),
        )
    why.fact(text, "C9")


def walled_off(dungeon: Dungeon, start: Place, end: Place) -> bool:
    """Whether none of the shortest ways between two tiles runs through passages."""
    reached = {start}
    for _ in range(abs(start[0] - end[0]) + abs(start[1] - end[1])):
        steps = (through_passage(dungeon, place, side) for place in reached for side in DIRECTIONS)
        reached = {place for place in steps if place}
    return end not in reached
