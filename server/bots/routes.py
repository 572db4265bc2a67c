"""Finding the way: how many cards a Golem needs to get a tile within its strike."""

from collections.abc import Collection
from itertools import islice

from domain.cards import Action
from domain.dungeon import Tile, through_passage, walk
from domain.geometry import DIRECTIONS, LEFT_OF, OPPOSITE, RIGHT_OF, Direction, Place
from projections.view import View

Stance = tuple[Place, Direction]

FAR = 30


class Routes:
    """A map of the walls, and of any tiles to `avoid`. It only points the way: the rules say what happens."""

    def __init__(self, view: View, avoid: Collection[Place] = ()) -> None:
        self._avoid = avoid
        self._dungeon = {tile.at: Tile(tile.exits) for tile in view.tiles}
        self._distances: dict[tuple[Place, int], dict[Stance, int]] = {}
        self.steps = {(at, facing): self._steps(at, facing) for at in self._dungeon for facing in DIRECTIONS}

    def distance(self, stance: Stance, target: Place, reach: int) -> int:
        """FAR when there is no way."""
        if (target, reach) not in self._distances:
            self._distances[target, reach] = self._measure(target, reach)
        return self._distances[target, reach].get(stance, FAR)

    def _steps(self, at: Place, facing: Direction) -> dict[Action, Stance]:
        steps: dict[Action, Stance] = {"left": (at, LEFT_OF[facing]), "right": (at, RIGHT_OF[facing])}
        if ahead := through_passage(self._dungeon, at, facing):
            steps["forward"] = ahead, facing
        if behind := through_passage(self._dungeon, at, OPPOSITE[facing]):
            steps["back"] = behind, facing
        return {card: stance for card, stance in steps.items() if stance[0] not in self._avoid}

    def _measure(self, target: Place, reach: int) -> dict[Stance, int]:
        """Outwards from where the target can be struck, since every step can be taken back."""
        queue = [
            (place, OPPOSITE[side])
            for side in DIRECTIONS
            for place in islice(walk(self._dungeon, target, side), reach)
            if place not in self._avoid
        ]
        distances = dict.fromkeys(queue, 0)
        for stance in queue:
            for near in self.steps[stance].values():
                if near not in distances:
                    distances[near] = distances[stance] + 1
                    queue.append(near)
        return distances
